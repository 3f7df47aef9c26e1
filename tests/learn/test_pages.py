import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from experiments.models import Lesson, Reveal, SchoolClass
from nimclass.learn import methods, problem_cards

pytestmark = pytest.mark.django_db

PAGES = [
    *(reverse(name) for name in ("learn", "learn-compare", "learn-mistakes", "learn-program")),
    *(reverse("learn-method", args=[key]) for key in methods()),
]


def answer(client, **fields):
    url = reverse("learn-method", args=["complement"])
    return client.get(url, {"problem": "problem-cherries", **fields}).text


@pytest.mark.parametrize("url", PAGES)
def test_a_page_is_closed_during_a_lesson_until_the_method_is_revealed(client, url):
    school_class = SchoolClass.objects.create(teacher=User.objects.create(), name="7B")
    Lesson.objects.create(school_class=school_class, code="123456", reveal=Reveal.RESULTS)
    assert client.get(url).status_code == 403
    Lesson.objects.update(reveal=Reveal.METHOD)
    assert client.get(url).status_code == 200


def test_an_unknown_method_is_not_found(client):
    assert client.get(reverse("learn-method", args=["magic"])).status_code == 404


def test_answers_are_checked_without_any_script(client):
    assert "Right: that move wins." in answer(client, winner="first", leaves="30")
    assert "Not so." in answer(client, winner="second")
    assert "First choose who wins." in answer(client)
    assert "<u>" not in answer(client, winner="first", leaves="<u>30")
    assert "at most 100" in answer(client, winner="first", leaves="1 " * 200)


def test_every_problem_can_be_played(client):
    for slug in problem_cards():
        assert client.get(reverse("practice", args=[slug])).status_code == 200, slug


def test_each_of_the_three_proofs_has_one_mistake(client):
    page = client.get(reverse("learn-mistakes"), headers={"accept-language": "ru"}).text
    proofs = page.split("<h2>")[1:]
    assert [proof.count("Вот она, ошибка!") for proof in proofs] == [1, 1, 1]
    assert "Число 42 чётное" in proofs[0]
    assert "единственный ход: 2 → 1" in proofs[2]
