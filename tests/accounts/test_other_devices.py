import re
from datetime import timedelta
from http.client import HTTPConnection

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db.models import F
from django.test import Client
from django.urls import reverse

from benchmarks.installation import ROOT, Installation
from experiments.accounts import links
from experiments.accounts import services as accounts
from tests.classroom import signed_in

pytestmark = pytest.mark.django_db

PASSWORD, ANOTHER = "three heaps of stones", "a better secret"
FIELD = 'type="password"'
CREDENTIALS = {"username": "teacher", "password": PASSWORD}


@pytest.fixture
def teacher(teacher):
    accounts.set_password(teacher, PASSWORD)
    return teacher


def elsewhere():
    return Client(REMOTE_ADDR="192.168.1.9", headers={"Host": "localhost"})


def link_on(page):
    return re.search(r"/sign-in/[\w-]+/", page.text)[0]


@pytest.mark.parametrize(
    ("origin", "is_taken"),
    [
        ({"REMOTE_ADDR": "127.0.0.1"}, True),
        ({"REMOTE_ADDR": "::1"}, True),
        ({"REMOTE_ADDR": "192.168.1.5"}, True),
        ({"REMOTE_ADDR": "192.168.1.9"}, False),
        ({"REMOTE_ADDR": "192.168.1.9", "HTTP_X_FORWARDED_FOR": "127.0.0.1"}, False),
        ({"REMOTE_ADDR": "127.0.0.1", "HTTP_X_FORWARDED_FOR": "192.168.1.9"}, False),
    ],
)
@pytest.mark.parametrize("public_url", ["", "https://nim.school.example"])
def test_who_is_asked_for_a_password(teacher, settings, origin, is_taken, public_url):
    settings.PUBLIC_URL = public_url
    client = Client(SERVER_NAME="192.168.1.5", **origin)
    is_taken = is_taken or bool(public_url)
    pages = [client.get(reverse("sign-in")), client.post(reverse("sign-in"), CREDENTIALS)]
    assert (FIELD in pages[0].text, get_user(client) == teacher) == (is_taken, is_taken)
    assert all("gets in by a link" in page.text for page in pages) != is_taken


def test_a_link_outlives_a_preview_and_signs_one_device_in_for_the_day(desk, teacher):
    link, phone = link_on(desk.post(reverse("account-link"))), elsewhere()
    for visit in (elsewhere().get, elsewhere().head, phone.get):
        assert visit(link).status_code == 200
    assert get_user(phone).is_anonymous
    phone.post(link)
    assert get_user(phone) == teacher
    assert 11 * 3600 < phone.session.get_expiry_age() <= 12 * 3600
    assert elsewhere().post(link).status_code == 404


def test_another_device_changes_no_password_and_makes_no_link(teacher):
    (phone := elsewhere()).force_login(teacher)
    form = {"old_password": PASSWORD, "new_password1": ANOTHER, "new_password2": ANOTHER}
    assert FIELD not in phone.post(reverse("account"), form).text
    assert User.objects.get().check_password(PASSWORD)
    assert phone.post(reverse("account-link")).status_code == 403


def test_a_link_dies_after_an_hour_or_with_the_password(teacher):
    old = links.new_link(teacher)
    Session.objects.update(expire_date=F("expire_date") - timedelta(hours=1))
    assert links.teacher_for(old) is None
    new = links.new_link(teacher)
    assert links.teacher_for(new) == teacher
    accounts.set_password(teacher, ANOTHER)
    assert links.teacher_for(new) is None


def test_a_link_for_another_account_needs_its_password(teacher):
    laptop = signed_in(other := User.objects.create_user("other", password=ANOTHER))
    form = {**CREDENTIALS, "for_device": ""}
    assert "is wrong" in laptop.post(reverse("sign-in"), form | {"password": ANOTHER}).text
    (phone := elsewhere()).post(link_on(laptop.post(reverse("sign-in"), form)))
    assert (get_user(laptop), get_user(phone)) == (other, teacher)


@pytest.mark.parametrize("is_first", [True, False])
def test_an_invitation_takes_no_password_from_another_device(client, is_first):
    inviter = None if is_first else User.objects.create_user("teacher", password=PASSWORD)
    invitation = accounts.invite(inviter) if inviter else accounts.first_invitation()
    url, phone = reverse("welcome", args=[invitation.token]), elsewhere()
    assert FIELD not in phone.get(url).text
    form = {"username": "Vera", "password1": ANOTHER, "password2": ANOTHER}
    page = phone.post(url, form, follow=True)
    assert FIELD not in page.text
    assert phone.session.get_expiry_age() <= 12 * 3600
    assert not client.login(username="Vera", password=ANOTHER)
    assert client.login(username="Vera", password=re.search("<code>(.+)</code>", page.text)[1])


@pytest.mark.linux
def test_a_server_with_no_screen_lets_a_device_in_by_a_command(tmp_path):
    def get(path, source):
        connection = HTTPConnection("127.0.0.1", server.port, source_address=(source, 0))
        connection.request("GET", path)
        with connection.getresponse() as response:
            text = response.read().decode()
        connection.close()
        return text

    with Installation(tmp_path / "data") as installation:
        server = installation.serve()
        welcome = server.link("welcome")
        assert [FIELD in get(welcome, f"127.0.0.{each}") for each in (1, 2)] == [True, False]
        code = f"User.objects.create_user('Vera', password={PASSWORD!r})"
        installation.python(ROOT / "manage.py", "shell", "-c", code)
        link = re.search(r"/sign-in/\S+", installation.run("link").stdout)[0]
        assert "<h1>Vera</h1>" in get(link, "127.0.0.2")
