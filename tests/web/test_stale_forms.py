"""No form on any page overwrites work that is newer than the page."""

from urllib.parse import urlsplit

import pytest
from django.db import transaction
from django.urls import resolve, reverse

from experiments.lessons.services import lessons, steps
from experiments.models import Step
from experiments.plans.selectors.plans import stored_plan
from experiments.questions.services import set_questions
from nimclass.rules import builtin_cards
from tests.forms import form_with, forms_in
from tests.questions.asked import TWO
from tests.web.test_who_may_go_where import (
    OWNER,
    PLAYER,
    all_patterns,
    client_of,
    school,  # noqa: F401
    stored,
)

# Where forms lead that have fields, and only add, choose or ask. Any other needs the guard.
OVERWRITE_NOTHING = """
    lesson-new game-new round-new problem-set-new games-import plan-import problem-set-import
    class-pupils class-list-add class-sharing paper-upload analytics-word backups
    plan lesson-rehearse plan-rehearse demo lesson-command
    sign-in account join-lesson play-share enter-game answer
"""
# By where the form leads: its page, who opens it, and what two tabs type.
EDITS = {
    "class": ("class", OWNER, "name", "8A", "9C"),
    "class-pupil": ("class-pupil", OWNER, "name", "Ada", "Eve"),
    "class-pupils": ("class-pupils", OWNER, "group-{pupil_id}", "club", "choir"),
    "lesson-pupil": ("lesson", OWNER, "name", "Ada", "Eve"),
    "lesson-rounds": ("lesson-rounds", OWNER, "title", "One", "Two"),
    "round-edit": ("round-edit", OWNER, "games_per_pair", "5", "6"),
    "game-edit": ("game-edit", OWNER, "heaps", "5", "6"),
    "plan-edit": ("plan-edit", OWNER, "exit_set", "exam", "binary"),
    "plan-round": ("plan-round", OWNER, "games_per_pair", "5", "6"),
    "problem-set-edit": ("problem-set-edit", OWNER, "title", "One", "Two"),
    "problem-edit": ("problem-edit", OWNER, "hint", "One", "Two"),
    "paper-game": ("paper-game", OWNER, "winner", "first", "second"),
    "questions-choose": ("lesson-questions", OWNER, "exit_set", "exam", "binary"),
    "lesson-questions": ("lesson-questions", OWNER, "marks-{pupil_id}", "++", "--"),
    "wall-hands": ("projector", OWNER, "luck", "5", "6"),
    "conjecture": ("conjecture", PLAYER, "text", "One", "Two"),
}
BUTTONS = {"class-pupil": {"action": "rename"}, "lesson-pupil": {"do": "rename"}}
# Its field ticks a box for a merge, which names both pupils.
MERGE = "double"


@pytest.fixture
def everything(school):  # noqa: F811
    set_questions(school.lesson, Step.EXIT, TWO)
    school.unplayed = lessons.add_round(school.lesson, builtin_cards()["nim"], vote=True)
    return school


def open_page(school, route, role):  # noqa: F811
    known = {**school.arguments, "key": school.plan.pk}
    if route == "round-edit":
        known["round_id"] = school.unplayed.pk
    if route == "analytics-question":
        known["key"] = "strategies"
    if route == "projector":
        steps.set_no_phones(school.lesson, True)
        steps.go_to(school.lesson, Step.VOTE, school.unplayed)
    names = next(each for each in all_patterns() if each.name == route).pattern.converters
    return client_of(school, role).get(reverse(route, kwargs={n: known[n] for n in names}))


def route_of(form):
    return resolve(urlsplit(form.action).path).url_name


def test_every_form_with_fields_has_the_guard_or_overwrites_nothing(everything):
    guarded, unguarded = set(), set()
    routes = {each.name for each in all_patterns()} - {"demo", "backup-download", "plotly-js"}
    for route, role in [(route, role) for route in sorted(routes) for role in (OWNER, PLAYER)]:
        with transaction.atomic():
            page = open_page(everything, route, role)
            transaction.set_rollback(True)
        if page.status_code != 200 or "text/html" not in page["Content-Type"]:
            continue
        for form in forms_in(page):
            if form.element.xpath(".//*[@name='seen'][@value!='']") and form.has_controls:
                guarded.add(route_of(form))
                assert "no-store" in page["Cache-Control"], f"Back would show an old {route}"
            elif form.has_controls and MERGE not in form.names and "seen" not in form.names:
                unguarded.add(route_of(form))
    assert unguarded - set(OVERWRITE_NOTHING.split()) == set()
    # These two have seen nothing so far.
    assert guarded | {"wall-hands", "conjecture"} == set(EDITS)


@pytest.mark.parametrize("target", EDITS)
def test_a_stale_form_stores_nothing_until_it_is_sent_again(everything, target):
    route, role, field, first, second = EDITS[target]
    field, button = field.format(**everything.arguments), BUTTONS.get(target, {})
    one, other = (form_with(open_page(everything, route, role), field) for _tab in range(2))
    assert route_of(one) == target
    before = stored()
    one.send({field: first, **button})
    newer = stored()
    refused = other.send({field: second, **button})
    assert before != newer == stored()
    assert any(words in refused.text for words in ("you opened", "on another page"))
    form_with(refused, field).send({field: second, **button})
    assert stored() != newer


def test_saving_a_plans_name_keeps_the_questions_that_another_tab_chose(everything):
    one, other = (form_with(open_page(everything, "plan-edit", OWNER), "title") for _tab in "12")
    one.send({"exit_set": "exam", "summary": "Exam"})
    other.send({"title": "Renamed"})
    everything.plan.refresh_from_db()
    plan = stored_plan(everything.plan)
    assert (plan.title, plan.summary, len(plan.exit_set.problems)) == ("Renamed", "Exam", 3)


def test_a_round_that_another_tab_has_changed_is_not_deleted(everything):
    listed = forms_in(open_page(everything, "lesson-rounds", OWNER))
    stale = next(form for form in listed if {"seen", "do"} <= form.names)
    form_with(open_page(everything, "round-edit", OWNER), "starts").send({"starts": "2, 2"})
    assert "so it is not removed" in stale.send({"do": "delete"}).text
    assert everything.lesson.rounds.count() == 2


@pytest.mark.parametrize(
    ("route", "theirs", "mine"),
    [
        ("problem-edit", {"solution": "Take\r\none", "own_numbers": "on"}, {"title": "Mine"}),
        ("plan-round", {"play-note": "Swap seats"}, {"games_per_pair": "7"}),
        ("round-edit", {"games_per_pair": "6"}, {"starts": "2, 2"}),
        ("game-edit", {"moves-0-listed": "1, 3"}, {"heaps": "8"}),
        ("game-edit", {"heaps": "8"}, {"moves-0-listed": "1, 3"}),
        ("paper-game", {"winner": "second"}, {"positions": "2, 2"}),
    ],
)
def test_saving_again_keeps_what_the_other_tab_changed(everything, route, theirs, mine):
    def opened():
        return form_with(open_page(everything, route, OWNER), *mine)

    one, other = opened(), opened()
    one.send(theirs)
    refused = other.send(mine)
    assert "It is now “" in refused.text
    assert "“…”" not in refused.text
    form_with(refused, *mine).send()
    shown = dict(opened().element.form_values())
    for name, value in (theirs | mine).items():
        assert shown[name].replace(",", "").split() == value.replace(",", "").split()


def test_saving_a_plans_name_keeps_its_copy_of_a_set_that_has_changed(everything):
    own = everything.teachers[OWNER].sets.get()
    form_with(open_page(everything, "plan-edit", OWNER), "title").send({"exit_set": own.pk})
    stale = form_with(open_page(everything, "plan-edit", OWNER), "title")
    form_with(open_page(everything, "problem-edit", OWNER), "hint").send({"hint": "New"})
    stale.send({"title": "Renamed"})
    everything.plan.refresh_from_db()
    assert (everything.plan.title, everything.plan.exit_set_json) == ("Renamed", own.set_json)
