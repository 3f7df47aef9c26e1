import re

import pytest
from django.urls import reverse

from experiments.classes.services.classes import class_called
from experiments.models import Lesson, SchoolClass
from tests.forms import form_with


@pytest.mark.parametrize("spelling", ["8a", "8А", "8 А", "8-а", "8 «А»"])
def test_one_class_however_it_is_spelled(teacher, spelling):
    assert class_called(teacher, "8A") == class_called(teacher, spelling)


@pytest.mark.parametrize(("one", "other"), [("7Б", "7B"), ("1-1", "11"), ("8A", "8A+")])
def test_other_names_are_other_classes(teacher, one, other):
    assert class_called(teacher, one) != class_called(teacher, other)


def test_a_class_cannot_take_anothers_name(desk, teacher, school_class):
    url = reverse("class", args=[class_called(teacher, "8A").pk])
    assert "already have a class called “7B”" in desk.post(url, {"name": "7 в"}).text
    desk.post(url, {"name": "8 a"})
    assert [each.name for each in teacher.classes.all()] == ["7B", "8 a"]


def test_a_lesson_starts_in_the_very_class_whose_page_it_came_from(desk, teacher, school_class):
    twin = teacher.classes.create(name=school_class.name)
    page = desk.get(reverse("class", args=[twin.pk])).text
    link = re.search(r'href="([^"]*class_id=[^"]*)"', page)[1]
    form_with(desk.get(link), "plan").send()
    assert Lesson.objects.get().school_class == twin


@pytest.fixture
def shared(school_class, teacher, django_user_model):
    """A colleague's class that is called as the teacher's own is."""
    theirs = class_called(django_user_model.objects.create_user("maria"), school_class.name)
    theirs.shares.create(assistant=teacher)
    return theirs


def test_a_shared_class_is_told_from_ones_own_of_that_name(desk, school_class, shared):
    page = desk.get(reverse("lesson-new"))
    assert "Owner: maria" in page.text
    for chosen, expected in (
        ({"class_id": shared.pk}, shared),
        ({"school_class": "7b"}, school_class),
    ):
        form_with(page, "plan").send(chosen)
        assert Lesson.objects.first().school_class == expected


def test_a_class_that_is_no_longer_shared_starts_nothing(desk, shared):
    form = form_with(desk.get(reverse("lesson-new"), {"class_id": shared.pk}), "plan")
    shared.shares.all().delete()
    assert "no longer shared with you" in form.send({"school_class": "7B"}).text
    assert (Lesson.objects.count(), SchoolClass.objects.count()) == (0, 2)
