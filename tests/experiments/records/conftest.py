import pytest
from django.test import Client

from experiments.access import DEVICE_COOKIE
from experiments.services.joining import join
from experiments.services.lessons import add_round, create_lesson
from nimclass.rules import builtin_cards


@pytest.fixture
def school_class(client, django_user_model):
    teacher = django_user_model.objects.create_user("owner")
    client.force_login(teacher)
    return teacher.classes.create(name="9A")


@pytest.fixture
def lesson(school_class):
    return create_lesson(school_class, "On paper")


@pytest.fixture
def round_(lesson):
    return add_round(lesson, builtin_cards()["twin-heaps"], [(3, 3)], state="ended")


@pytest.fixture
def phone(lesson):
    """A pupil's device in the lesson, by name."""

    def joined(name):
        device = Client()
        device.cookies[DEVICE_COOKIE] = join(lesson, name).token
        return device

    return joined
