"""What a lesson with matches stores."""

import json

import pytest
from django.urls import reverse

from experiments.classes.services.classes import class_called
from experiments.home.services import open_lesson
from experiments.lessons.selectors.votes import votes_of
from experiments.lessons.services import steps
from experiments.lessons.services.lessons import create_lesson
from experiments.lessons.services.switching import switch
from experiments.models import Lesson, Match, Step
from experiments.play.services import votes
from nimclass.plans import ready_plans, with_matches
from nimclass.records import read_records, records_csv
from nimclass.rules import Seat, builtin_cards
from nimclass.stats import analyse
from tests.classroom import fresh, join_all, lesson_records, pupil_client
from tests.paper.entering import enter
from tests.paper.test_upload import import_file
from tests.sure_games import SURE_CARDS

PLAN = ready_plans()["is-it-chance"]
GAME = "g0123456789abcdef"


@pytest.fixture
def lesson(teacher):
    return open_lesson(teacher, "7B", PLAN, True, 14)


def post(desk, route, round_, query="", **form):
    return desk.post(reverse(route, args=[round_.lesson_id, round_.pk]) + query, form, follow=True)


def winners():
    counted = list(Match.objects.filter(excluded=False).values_list("winner", flat=True))
    return counted.count("first"), counted.count("second")


def outline(rounds):
    return [(each.kind, list(each.starts), each.notes) for each in rounds]


def test_the_form_asks_how_many_and_remembers_matches(desk):
    form = {"school_class": "7B", "plan": "is-it-chance", "no_phones": "true"}
    assert "Say how many" in desk.post(reverse("lesson-new"), form).text
    page = desk.post(reverse("lesson-new"), form | {"pupils": 15}, follow=True).text
    assert ("18 matches, a die" in page, "Names appear here" in page) == (True, False)
    assert Lesson.objects.get().pairs == 7
    again = desk.get(reverse("lesson-new")).text
    assert ('value="true" checked' in again, "exit_set" in again) == (True, False)


@pytest.mark.parametrize("game", SURE_CARDS)
def test_any_single_game_opens_with_matches(desk, game):
    form = {"school_class": "7B", "plan": "game", "game": game, "no_phones": "true", "pupils": 6}
    desk.post(reverse("lesson-new"), form)
    opening, in_pairs = Lesson.objects.get().rounds.all()
    assert (opening.starts, opening.vote) == ([builtin_cards()[game].heaps], True)
    steps.go_to(lesson := in_pairs.lesson, Step.PLAY, in_pairs)
    assert "Hands up" in desk.get(reverse("projector", args=[lesson.pk])).text


def test_a_switch_before_the_lesson_changes_its_rounds_and_loses_none(teacher):
    lesson = open_lesson(teacher, "7B", PLAN)
    for no_phones in (True, False, True, True):
        switch(lesson, no_phones)
        fitting = with_matches(PLAN.rounds) if no_phones else PLAN.rounds
        assert outline(lesson.rounds.all()) == outline(fitting)
    steps.go_to(lesson, Step.PLAY, lesson.rounds.first())
    switch(lesson, False)
    assert (lesson.no_phones, outline(lesson.rounds.all())) == (False, outline(fitting))


def test_a_count_is_stored_once_and_can_be_corrected(desk, lesson):
    round_ = lesson.rounds.get(number=3)
    for first, pairs, stored in [(5, 7, (5, 2)), (5, 7, (5, 2)), (2, 6, (2, 4)), ("", 6, (0, 0))]:
        post(desk, "wall-wins", round_, "?game=6-6", first=first, pairs=pairs)
        assert winners() == stored
    assert Lesson.objects.get().pairs == 6


@pytest.mark.parametrize(
    ("game", "first", "pairs", "reason"),
    [
        ("6-6", 8, 7, "the number of pairs is 7"),
        ("6-6", 0, "", "the number of pairs is 0"),
        ("6-6", "many", 7, "whole numbers"),
        ("6-9", 3, 7, "The round has changed"),
        ("1-1", 6, 7, "all pairs get the same winner"),
    ],
)
def test_a_count_that_cannot_be_is_refused(desk, lesson, game, first, pairs, reason):
    round_ = lesson.rounds.get(number=3)
    assert reason in post(desk, "wall-wins", round_, f"?game={game}", first=first, pairs=pairs).text
    assert not Match.objects.exists()


def test_a_pupils_own_entry_is_among_the_counted_games(desk, lesson):
    round_ = lesson.rounds.get(number=3)
    steps.go_to(lesson, Step.PLAY, round_)
    phone = pupil_client(join_all(lesson, "Anna")[0])
    post(desk, "wall-wins", round_, "?game=6-6", first=2, pairs=7)
    enter(phone, "Boris", "me", "6 > 5 > 0", round=round_.pk)
    assert (Match.objects.filter(source="paper").count(), winners()) == (1, (2, 5))
    post(desk, "wall-wins", round_, "?game=6-6", first=3, pairs=7)
    assert winners() == (3, 4)


def test_a_show_of_hands_replaces_the_phones_votes_and_the_second_vote_stands_apart(desk, teacher):
    lesson = open_lesson(teacher, "7B", PLAN)
    (anna,), (first, *_between, last) = join_all(lesson, "Anna"), lesson.rounds.all()
    for step, round_, choice in ((Step.VOTE, first, "luck"), (Step.REVOTE, last, "second")):
        steps.go_to(lesson, step, round_)
        assert ">12</text>" in pupil_client(anna).get("/play/").text
        assert votes.vote(fresh(anna), choice, round_.pk)
    post(desk, "wall-hands", first, first=4, luck=3)
    found = [(vote.round, vote.counts, vote.again) for vote in votes_of(list(lesson.rounds.all()))]
    assert found == [(first, {"first": 4, "luck": 3}, False), (first, {"second": 1}, True)]


def volunteer(desk, round_, *moves, seat="first", **more):
    form = {"heaps": 8, "seat": seat, "moves": json.dumps(moves), "game": GAME, **more}
    return post(desk, "wall-board", round_, **form).json()["boards"]


def test_only_a_volunteers_last_move_is_taken_back_and_it_stays_on_record(desk, lesson):
    round_ = lesson.rounds.first()
    volunteer(desk, round_, [7])
    assert volunteer(desk, round_, [7], [6], [5])[-1] == [0]
    assert len(volunteer(desk, round_, undo="")) == 5
    for moves in ([[7], [6]], [[7], [6]], []):
        assert volunteer(desk, round_, *moves, undo="") == [[8], [7], [6]]
    assert Match.objects.get().winner == ""
    volunteer(desk, round_, [7], [6], [4])
    (record,) = lesson_records(lesson)
    assert [each.heaps for each in record.positions] == [(8,), (7,), (6,), (4,), ()]
    retracted = Match.objects.get().moves.filter(retracted=True)
    assert [move.heaps for move in retracted] == [[5], []]


def test_a_volunteers_move_is_logged_once(desk, lesson):
    round_ = lesson.rounds.first()
    assert (len(volunteer(desk, round_, seat="second")), Match.objects.count()) == (2, 0)
    for move in (7, 7, 6):
        assert volunteer(desk, round_, [move]) == [[8], [7], [6]]
    assert volunteer(desk, round_, [7], [6], [5]) == [[8], [7], [6], [5], [0]]
    match = Match.objects.get()
    assert (match.moves.count(), match.winner, str(match)) == (
        4,
        "second",
        "First player – Computer",
    )


def test_volunteers_games_count_by_their_moves_and_survive_a_file(desk, lesson, teacher):
    empty_lesson = create_lesson(class_called(teacher, "8A"), "Upload")
    round_ = lesson.rounds.first()
    volunteer(desk, round_, *volunteer(desk, round_, [6])[1:], [0])
    exported = records_csv(lesson_records(lesson))
    import_file(empty_lesson, exported)
    for records in (lesson_records(lesson), read_records(exported), lesson_records(empty_lesson)):
        analysis = analyse(records)
        assert (records[0].computer, records[0].first, analysis.pupils) == (Seat.SECOND, "", {})
        assert (analysis.challenge["before"].hits, analysis.outcomes.n) == (1, 0)
        assert analysis.decisions.hits == analysis.decisions.n > 0
    for route, argument in (("replay", Match.objects.first()), ("lesson-games", lesson)):
        assert "First player" in desk.get(reverse(route, args=[argument.pk])).text


def test_only_a_challenge_stores_the_boards_games(desk, lesson):
    form = {"heaps": 8, "seat": "first", "moves": "[[7]]", "game": GAME}
    assert post(desk, "wall-board", lesson.rounds.get(number=3), **form).status_code == 404
