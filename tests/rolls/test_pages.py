import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import strip_tags

from experiments.games.forms.game import GameForm
from experiments.games.selectors import cards_for
from experiments.journal.selectors import _challenges_won
from experiments.lessons.selectors.explaining import explain_slides
from experiments.matches.replay import Replay
from experiments.models import Game, Lesson, Match, Round
from experiments.questions.selectors.missed import most_missed
from experiments.results.selectors import Selection
from experiments.simulation.services.rehearsal import start_rehearsal
from nimclass.errors import NimclassError
from nimclass.plans import TYPICAL, LessonPlan, PlannedRound, RoundKind, ready_plans
from nimclass.problems import Problem, ProblemSet, check_set
from nimclass.records import Stage
from nimclass.report.research_paper import research_paper
from nimclass.rules import Seat, builtin_cards
from tests.classroom import lesson_records, open_lesson, press, pupil_client

CARD = builtin_cards()["roll-and-take"]
SURE_WORDS = re.compile("should (win|have won)|would have won|losing position|force a win")
REASON = "needs a game with a sure winner"
NIM_FORM = {
    **{"name": "Mine", "heaps": "3, 4, 5", "last_move": "wins", "faces": 6},
    **{"moves-TOTAL_FORMS": 1, "moves-INITIAL_FORMS": 0},
    **{"moves-0-kind": "take", "moves-0-amount": "any"},
}


def words(html):
    return " ".join(strip_tags(html.replace("<", " <")).split())


def test_one_tick_in_the_form_adds_the_roll(desk):
    assert "first player wins 57% of games" in words(
        desk.post(reverse("game-preview"), NIM_FORM | {"roll": "on"}).text
    )
    desk.post(reverse("game-new"), NIM_FORM | {"roll": "on", "faces": 8})
    desk.post(reverse("game-new"), NIM_FORM | {"name": "Plain"})
    cards = [game.card for game in Game.objects.order_by("pk")]
    assert [card.rules.faces for card in cards] == [8, 0]
    assert [GameForm(None, card)["roll"].value() for card in cards] == [True, None]
    other_move = NIM_FORM | {"roll": "on", "moves-0-amount": "half"}
    assert "The die sets the limit" in desk.post(reverse("game-new"), other_move).text


def test_an_older_game_with_the_built_in_ones_slug_stays_the_teachers(teacher):
    card = {"slug": CARD.slug, "name": CARD.name, "heaps": [9], "moves": [{"take": [1, 2]}]}
    Game.objects.create(teacher=teacher, slug=CARD.slug, card_json=card)
    assert cards_for(teacher)[CARD.slug].heaps == (9,)


def test_the_explorer_has_each_probability_beside_nims_answer(desk):
    url = reverse("game", args=[CARD.slug])
    page = words(desk.get(url).text)
    assert "83% 2 Nim, no die: 100%" in page
    assert "48% 7 Nim, no die: 0%" in page
    assert "85% of games when moving first" in page
    assert not SURE_WORDS.search(page)
    assert "too many positions" in desk.get(url, {"heaps": "200, 300, 400"}).text
    assert "wins 0% of games" in desk.get(url, {"heaps": "0"}).text
    assert "With perfect play, the first player wins" in desk.get(url, {"heaps": "1"}).text


def test_the_learn_page_works_from_the_end(client, db):
    page = words(client.get(reverse("learn-luck")).text)
    assert "( 2 × 17% + 4 × 100% ) ÷ 6 ≈ 72%" in page
    assert "they win 99%: that is skill. With a roll they win 85%" in page


@pytest.mark.parametrize(
    ("boards", "rolls", "told"),
    [
        ([4, 3, 0], "1 5", ["Bad luck, not a bad move. Anna:", "Bad luck: 64% → 28%", "at move 1"]),
        ([4, 3, 0], "4 5", ["A bad move cost more", "Move 1 (Anna)", "100% to 28%", "leave (0)"]),
        ([4, 1, 0], "3 1", ["Bad luck cost more", "roll of 3 at move 1", "28% to 0%", "leave (3)"]),
        # The winner's bad move did not decide the game.
        ([4, 3, 2, 0], "4 1 2", ["not a bad move. Boris:", "A bad move: 100% → 28%"]),
        ([1, 0], "3", ["No move could have saved this game"]),
    ],
)
def test_a_replay_tells_a_bad_move_from_bad_luck(boards, rolls, told):
    names, winner = dict(zip(Seat, ("Anna", "Boris"), strict=True)), Seat.to_move(len(boards))
    replay = Replay(CARD.rules, [[n] for n in boards], names, winner, True, rolls.split())
    page = words(render_to_string("matches/_replay.html", {"replay": replay}))
    assert [text for text in told if text not in page] == []


def test_whatever_needs_a_sure_winner_does_not_offer_the_game_and_says_why(desk, teacher):
    with pytest.raises(NimclassError, match=REASON):
        check_set(ProblemSet("Set", "", (Problem(CARD),)))
    plan = reverse("plan", args=["is-it-chance"])
    assert CARD.slug not in desk.get(plan).text
    practice = reverse("practice", args=[CARD.slug])
    assert 'name="leave"' not in desk.get(practice).text
    for refused in (
        desk.post(plan, {"game": CARD.slug}),
        desk.get(reverse("game", args=[CARD.slug]), {"heaps": "3, S"}),
        desk.get(practice, {"leave": "total mod 7 = 0"}),
        desk.post(reverse("game-new"), NIM_FORM | {"roll": "on", "heaps": "3, S"}),
    ):
        assert REASON in refused.text
    lesson = open_lesson(teacher, CARD.slug)
    home = reverse("round-page", args=[lesson.pk, lesson.rounds.get().pk])
    assert home not in desk.get(reverse("lesson-rounds", args=[lesson.pk])).text
    assert "no server to roll the die" in desk.get(home, follow=True).text


@pytest.mark.django_db(transaction=True)  # simulated pupils play once a step is committed
def test_a_whole_lesson_of_the_game_never_says_who_should_win(desk, teacher, monkeypatch):
    monkeypatch.setattr("experiments.simulation.services.rehearsal.PUPILS", 5)
    card = CARD.starting_from([2, 5])
    rounds = [
        PlannedRound(card, (card.heaps, (9,)), stage, kind=kind, vote=kind is RoundKind.PAIRS)
        for stage in Stage
        for kind in RoundKind
    ]
    lesson = start_rehearsal(teacher, LessonPlan("Rolls", "", rounds), TYPICAL)
    phone, pages, slides = pupil_client(lesson.attendances.first()), [], []
    while slides[-1:] != ["conclusion"]:
        slides.append(press(desk, lesson, "next").slide)
        pages += [desk.get(reverse("projector", args=[lesson.pk])), phone.get(reverse("play"))]
    assert {"odds", "line-3"} <= {*slides}
    assert not {"conjecture", "proof-0", "ways"} & {*slides}
    assert Match.objects.filter(challenge=True).exclude(winner="").count() == 20
    pupil = lesson.attendances.first().pupil_id
    pages += [
        desk.get(reverse("analytics", args=[lesson.pk])),
        desk.get(reverse("analytics-pupil", args=[lesson.pk, pupil])),
        phone.get(reverse("my-results")),
        *(desk.get(reverse("replay", args=[match.pk])) for match in Match.objects.all()[::5]),
    ]
    assert {page.status_code for page in pages} == {200}
    paper = research_paper(Selection([lesson], list(lesson.rounds.all())).analysis, "", {})
    texts = [page.text for page in pages] + [
        ZipFile(BytesIO(paper)).read("word/document.xml").decode()
    ]
    assert [found[0] for text in texts if (found := SURE_WORDS.search(words(text)))] == []
    assert most_missed(lesson) == []


def test_games_with_a_real_die_are_typed_and_corrected(desk, teacher):
    lesson = open_lesson(teacher, CARD.slug, state="ended")
    row = {"round": lesson.rounds.get().pk, "first": "Anna", "second": "Boris", "winner": ""}
    row |= {"positions": "14 > 11 > 5 > 0", "id": "", "save": 1}
    url = reverse("paper-rows", args=[lesson.pk])
    for rolls in ("4 6", "", "4 7 5"):
        assert [*desk.post(url, row | {"rolls": rolls}).json()["rows"][0]["faults"]] == ["rolls"]
    assert desk.post(url, row | {"rolls": "4 6 5"}).json() == {"saved": True}
    page = desk.get(reverse("paper-game", args=[Match.objects.get().pk]))
    assert page.context["form"]["positions"].value() == "14 > 11 {4} > 5 {6} > 0 {5}"
    assert "Its roll is missing" in desk.post(page.request["PATH_INFO"], row).text
    assert [record.rolls for record in lesson_records(lesson)] == ["4 6 5"]
    assert "<th>Rolls</th>" in desk.get(reverse("paper-sheet", args=[lesson.pk])).text


def test_the_game_alone_opens_with_matches(desk):
    form = {"school_class": "7B", "plan": "game", "game": CARD.slug, "no_phones": "true"}
    desk.post(reverse("lesson-new"), form | {"pupils": 6})
    lesson = Lesson.objects.get()
    assert "14 matches, a die" in desk.get(reverse("projector", args=[lesson.pk])).text
    assert [press(desk, lesson, "next").slide for _ in range(3)] == ["vote", "count-1", "count-2"]


@pytest.mark.django_db(transaction=True)  # simulated pupils play once a step is committed
def test_the_plans_results_keep_its_games_apart(desk, teacher, monkeypatch):
    monkeypatch.setattr("experiments.simulation.services.rehearsal.PUPILS", 7)
    lesson = start_rehearsal(teacher, ready_plans()["skill-or-luck"], TYPICAL)
    while (slide := press(desk, lesson, "next").slide) != "line-3":
        if slide == "verdict":
            wall = desk.get(reverse("projector", args=[lesson.pk])).text
            assert "By the wins alone. Nim, one to six" in words(wall)
    challenges = Match.objects.filter(challenge=True, round__number=5)
    won = sum(game.winner not in ("", game.computer) for game in challenges)
    report = words(desk.get(reverse("analytics-report", args=[lesson.pk])).text)
    assert f"Games won against the perfect computer: {won} of {len(challenges)}." in report
    assert re.search(
        r"The die alone 50% – With a roll 85% \d+ of \d+ Nim, no die 99% (\d+) of \1 ", report
    )
    assert "The rule that was explained" not in report
    assert "Nim, one to six. Whoever should have won" in report
    Match.objects.filter(round__number=4).delete()
    assert won
    assert _challenges_won(lesson.school_class) == {}
    page = desk.get(reverse("plan", args=["skill-or-luck"])).text
    assert "Put this game into the plan" not in page


@pytest.mark.parametrize(
    ("change", "worked"),
    [({}, [2, 3, 4]), ({"heaps": [3, 4, 5], "last_move": "loses"}, [5, 7]), ({"heaps": [1]}, [])],
)
def test_the_wall_works_out_the_first_positions_in_which_the_die_matters(change, worked):
    round_ = Round(card_json=CARD.to_json() | change)
    assert explain_slides(round_) == [*(f"odds-{number}" for number in worked), "odds"]
