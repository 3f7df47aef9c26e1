"""The cast that all tests share. Browser tests add tests/browser/fixtures.py."""

import random

import pytest
from django.db import connection
from django.db.backends.base.creation import TEST_DATABASE_PREFIX
from django.utils import translation

from experiments.classes.services.classes import class_called
from experiments.joining.services import join
from experiments.lessons.services.lessons import add_round, create_lesson
from experiments.play.services import computer, matchmaking
from experiments.practice import against_computer
from experiments.simulation.services import pupils
from nimclass.rules import builtin_cards
from tests.classroom import (
    join_all,
    match_of,
    open_lesson,
    pupil_client,
    seated,
    signed_in,
    start_round,
)
from tests.threads import PATIENCE_SECONDS

pytest_plugins = ["tests.browser.fixtures", "tests.speed"]


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """The server's threads keep their connections, and PostgreSQL drops no database in use."""
    yield
    name = connection.settings_dict["NAME"]
    if connection.vendor == "postgresql" and name.startswith(TEST_DATABASE_PREFIX):
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                " WHERE datname = %s AND pid <> pg_backend_pid()",
                [name],
            )


@pytest.fixture(autouse=True)
def default_language():
    """A request through the test client leaves its language active for the tests after it."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def same_luck(request, monkeypatch):
    """A test gets the same dice, lesson codes and CSRF tokens in every run, and in any order."""
    for module in (against_computer, computer, matchmaking, pupils):
        module.dice.seed(request.node.nodeid)
    bits = random.Random(request.node.nodeid).getrandbits
    monkeypatch.setattr(random.SystemRandom, "getrandbits", staticmethod(bits))


@pytest.fixture(autouse=True)
def hints_are_waited_for(monkeypatch):
    """However busy the machine is."""
    monkeypatch.setattr("experiments.play.solving.WAIT_FOR_HINT_SECONDS", PATIENCE_SECONDS)


@pytest.fixture(autouse=True)
def automatic_backups(monkeypatch):
    """Only tests/backups makes them: each takes a while."""
    monkeypatch.setattr("experiments.web.backing_up.MOST_UNFINISHED", 0)


@pytest.fixture
def teacher(db, django_user_model):
    return django_user_model.objects.create_user("teacher")


@pytest.fixture
def desk(teacher):
    """The teacher's browser. `client` is a visitor's."""
    return signed_in(teacher)


@pytest.fixture
def colleague(db, django_user_model):
    """Another teacher's browser."""
    return signed_in(django_user_model.objects.create_user("colleague"))


@pytest.fixture
def school_class(teacher):
    return class_called(teacher, "7B")


@pytest.fixture
def empty_lesson(school_class):
    return create_lesson(school_class, "Monday")


@pytest.fixture
def ended_round(empty_lesson):
    """Twin heaps from (3, 3), ready for games from paper."""
    return add_round(empty_lesson, builtin_cards()["twin-heaps"], [(3, 3)], state="ended")


@pytest.fixture
def phone(empty_lesson):
    """`phone(name)` joins `empty_lesson`, and gives that pupil's browser."""
    return lambda name: pupil_client(join(empty_lesson, name))


@pytest.fixture
def lesson(teacher):
    return open_lesson(teacher, "three-two-one", "take-five")


@pytest.fixture
def pair(lesson):
    """The first and the second player of a game that has just begun."""
    anna, _boris = join_all(lesson, "Anna", "Boris")
    start_round(lesson)
    return seated(match_of(anna))
