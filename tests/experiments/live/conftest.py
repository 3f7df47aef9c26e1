import pytest
from django.test import Client

from tests.classroom import join_all, match_of, open_lesson, seated, start_round


@pytest.fixture
def teacher(db, django_user_model):
    return django_user_model.objects.create_user("teacher")


@pytest.fixture
def lesson(teacher):
    return open_lesson(teacher, "three-two-one", "take-five")


@pytest.fixture
def pair(lesson):
    """The first and the second player of a game of (3, 2, 1) that has just begun."""
    anna, _boris = join_all(lesson, "Anna", "Boris")
    start_round(lesson)
    return seated(match_of(anna))


@pytest.fixture
def desk(teacher):
    """The teacher's browser."""
    client = Client()
    client.force_login(teacher)
    return client
