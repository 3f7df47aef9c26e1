"""Headers, static files and error pages."""

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse

pytestmark = pytest.mark.django_db


def test_pages_forbid_foreign_and_inline_scripts(client):
    response = client.get(reverse("sign-in"))
    policy = dict(part.split(" ", 1) for part in response["Content-Security-Policy"].split("; "))
    assert policy.get("script-src", policy["default-src"]) == "'self'"
    assert policy["connect-src"] == "'self' ws://testserver"
    assert policy["frame-ancestors"] == "'none'"


def test_the_language_follows_the_browser_until_one_is_chosen(client):
    russian = {"Accept-Language": "ru-RU,ru;q=0.9"}
    assert "Такой страницы нет" in client.get("/nowhere/", headers=russian).text
    client.post(reverse("set_language"), {"language": "en"})
    response = client.get("/nowhere/", headers=russian)
    assert response.status_code == 404
    assert "There is no such page" in response.text


def test_a_stale_form_says_what_to_do():
    response = Client(enforce_csrf_checks=True).post(reverse("sign-in"))
    assert response.status_code == 403
    assert "reload the page" in response.text


def test_a_host_that_is_not_ours_is_refused(client, settings):
    settings.ALLOWED_HOSTS = ["nim.school.example"]
    response = client.get(reverse("sign-in"))
    assert response.status_code == 400
    assert "Check the address" in response.text


@pytest.mark.parametrize(
    ("error", "status", "text"),
    [
        (OperationalError("database or disk is full"), 503, "Not saved, try again"),
        (ZeroDivisionError("a secret detail"), 500, "Something went wrong"),
    ],
)
def test_a_failure_is_told_in_words_and_without_the_database(admin_user, error, status, text):
    def fail(*query):
        raise error

    client = Client(raise_request_exception=False)
    client.force_login(admin_user)
    with connection.execute_wrapper(fail):
        response = client.post(reverse("invite"))
    assert response.status_code == status
    assert text in response.text
    assert str(error) not in response.text


def test_healthz_follows_the_database(client):
    def fail(*query):
        raise OperationalError

    assert client.get("/healthz").status_code == 200
    with connection.execute_wrapper(fail):
        assert client.get("/healthz").status_code == 503
