import re
from dataclasses import replace

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from experiments.home.services import open_lesson
from experiments.lessons.selectors.agenda import lesson_agenda
from experiments.lessons.selectors.slides import slides_of
from experiments.lessons.services import lessons, steps
from experiments.models import Match, Step
from experiments.play.services.moves import log_games
from nimclass.plans import ready_plans
from nimclass.records import read_records, records_csv
from nimclass.rules import Seat, builtin_cards
from nimclass.stats import analyse
from tests.classroom import go_next, lesson_records
from tests.results.lessons import EXAMPLE, stored_lesson

TAKE_FIVE = builtin_cards()["take-five"]


@pytest.fixture
def quick(empty_lesson):
    """A round on matches from 6, which the second player should win, and 7."""
    round_ = lessons.add_round(empty_lesson, TAKE_FIVE, [(6,), (7,)], vote=True, games_per_pair=8)
    steps.set_no_phones(empty_lesson, True)
    steps.go_to(empty_lesson, Step.PLAY, round_)
    return round_


def post(desk, route, round_, **form):
    return desk.post(reverse(route, args=[round_.lesson_id, round_.pk]), form, follow=True).text


def count(round_, start, first, second):
    game = {"round": round_, "source": "wall", "dice": round_.kind == "dice"}
    winners = [Seat.FIRST] * first + [Seat.SECOND] * second
    log_games((Match(**game), [round_.card.rules.position([start])], won) for won in winners)


def slide(desk, round_, key, step=Step.LOOK):
    steps.go_to(round_.lesson, step, round_, key)
    page = desk.get(reverse("projector", args=[round_.lesson_id])).text
    markup = page.partition("wall-main")[2].partition("wall-board")[0]
    spaced = re.sub("<script.*?</script>|(?<=</t[dh]>)|(?<=</span>)|(?<=</b>)", " ", markup)
    return " ".join(strip_tags(spaced).split())


def test_wins_counted_on_the_wall_stand_between_the_theories_and_give_a_verdict(desk, quick):
    count(quick, 6, first=3, second=17)
    count(quick, 7, first=15, second=5)
    shown = slide(desk, quick, "starts")
    assert "The wins follow theory near the end (start 6)" in shown
    assert "(6) 8.0 4–12 3 of 20 0 (7) 10 6–15 15 of 20 20" in shown
    verdict = slide(desk, quick, "verdict")
    # Random play gives 20 × 0.6 + 20 × 0.52.
    for expected in ("This is not chance", "Random play ≈ 22 This class 32 Perfect play 40"):
        assert expected in verdict
    assert "One more quick round" not in verdict
    exported = analyse(read_records(records_csv(lesson_records(quick.lesson))))
    assert (exported.outcomes.hits, exported.outcomes.n, exported.pupils) == (32, 40, {})


def test_what_changed_leaves_out_the_small_starts_that_anyone_wins(desk, quick):
    large = lessons.add_round(quick.lesson, TAKE_FIVE, [(12,), (13,)])
    after = lessons.add_round(quick.lesson, TAKE_FIVE, [(12,), (15,)], stage="after")
    count(quick, 6, first=0, second=20)
    count(quick, 7, first=20, second=0)
    count(large, 12, first=2, second=2)
    count(after, 12, first=1, second=4)
    shown = slide(desk, after, "change", Step.COMPARE)
    assert "The heaps are larger now" in shown  # only one kind of start would be left
    assert "42 of 44 (95%) before" in shown
    count(large, 13, first=3, second=3)
    shown = slide(desk, after, "change", Step.COMPARE)
    assert "only games from 12 stones or more" in shown
    assert "5 of 10 (50%) before" in shown
    assert "4 of 5 (80%) after" in shown


def test_each_game_has_its_slide_and_the_verdict_says_that_it_counts_them_together(desk, quick):
    nim = lessons.add_round(quick.lesson, builtin_cards()["nim"], [(21,)])
    count(quick, 7, first=3, second=1)
    assert "together" not in slide(desk, nim, "verdict")
    assert slides_of(lesson_agenda(quick.lesson)[-3])[:2] == ["starts", "verdict"]
    count(nim, 21, first=2, second=0)
    assert slides_of(lesson_agenda(quick.lesson)[-3])[:3] == ["starts", "starts-1", "verdict"]
    assert f"{TAKE_FIVE.title}: does the first" in slide(desk, nim, "starts")
    assert "Nim: does the first" in slide(desk, nim, "starts-1")
    assert f"Counted together: Nim; {TAKE_FIVE.title}." in slide(desk, nim, "verdict")


@pytest.mark.parametrize(
    ("change", "slides"),
    [({"slug": "ours"}, ["starts", "starts-1"]), ({"name": "Ours", "names": ()}, ["starts"])],
)
def test_the_wall_tells_games_apart_as_the_results_do(desk, quick, change, slides):
    other = lessons.add_round(quick.lesson, replace(TAKE_FIVE, **change), [(8,)])
    count(quick, 7, first=3, second=1)
    count(other, 8, first=2, second=0)
    assert [s for s in slides_of(lesson_agenda(quick.lesson)[-3]) if "starts" in s] == slides
    assert all("does the first" in slide(desk, other, key) for key in slides)


def test_look_says_that_it_leaves_out_a_joke_game(desk, quick):
    count(quick, 7, first=1, second=1)
    assert "left out" not in slide(desk, quick, "verdict")
    joke = lessons.add_round(quick.lesson, builtin_cards()["split-joke"], [(4,)])
    count(joke, 4, first=5, second=0)
    assert "no move could change the winner are left out" in slide(desk, joke, "verdict")


def test_the_dies_games_stand_beside_ours_and_give_no_verdict(desk, quick):
    dice = lessons.add_round(quick.lesson, TAKE_FIVE, [(6,), (7,)], kind="dice")
    count(dice, 7, first=30, second=0)
    count(quick, 7, first=1, second=1)
    shown = slide(desk, dice, "verdict")
    assert re.search("So far this could be chance.* 1 game of 2.* die.* 30 games of 30", shown)
    assert "Too few for a verdict" in shown


def test_going_back_to_an_experiment_shows_none_of_the_next_ones_games(desk, quick):
    lessons.add_round(quick.lesson, TAKE_FIVE, [(6,)], "after")
    following = lessons.add_round(quick.lesson, TAKE_FIVE, [(7,)])
    count(quick, 7, first=2, second=1)
    count(following, 7, first=5, second=0)
    assert "in 2 games of 3" in slide(desk, quick, "verdict")
    assert "in 5 games of 5" in slide(desk, following, "verdict")


def test_impossible_hands_are_refused(desk, quick):
    assert "whole numbers" in post(desk, "wall-hands", quick, first="-1")
    quick.refresh_from_db()
    assert quick.hands == {}


def test_a_show_of_hands_stands_beside_the_truth(desk, quick):
    for hands in ({"first": 5, "luck": 3}, {"second": 2}, {"luck": 20}):
        post(desk, "wall-hands", quick, **hands)
    shown = slide(desk, quick, "votes-1")
    assert "The start: 6 stones" in shown
    assert "wins 5 ✓ The second player wins 2 It is luck 20" in shown


def test_one_more_quick_round_is_offered_made_once_and_leads_back_to_look(desk, quick):
    lesson = quick.lesson
    count(quick, 7, first=2, second=2)
    assert "One more quick round" in slide(desk, quick, "verdict")
    for _click in range(2):
        desk.post(reverse("one-more-round", args=[lesson.pk]))
    lesson.refresh_from_db()
    extra = lesson.round
    assert (lesson.step, lesson.reveal, lesson.rounds.count()) == (Step.PLAY, 0, 2)
    assert (extra.starts, extra.stage, extra.is_running) == (quick.starts, "before", True)
    count(extra, 7, first=20, second=0)
    go_next(lesson)
    assert (lesson.step, lesson.round) == (Step.LOOK, quick)
    assert "This is not chance" in slide(desk, lesson.round, "verdict")


def test_look_names_no_pupil_and_no_method_and_says_what_the_moves_show(desk, teacher):
    lesson = stored_lesson(teacher, EXAMPLE)
    last = lesson.rounds.filter(stage="before").last()
    before = analyse(record for record in EXAMPLE if record.stage == "before")
    shown = " ".join(slide(desk, last, key) for key in ("starts", "verdict", "ways"))
    assert "The commonest way" in shown
    assert f"in {before.decisions.hits} of {before.decisions.n} turns" in shown
    assert not re.search("Anna|symmetry|total|binary", shown, re.I)


def test_the_walls_board_plays_perfectly_and_stores_nothing(desk, quick):
    def board(**query):
        return desk.get(reverse("wall-board", args=[quick.lesson_id, quick.pk]), query).json()

    assert board(heaps="8", moves="[[7]]")["boards"] == [[8], [7]]
    assert board(heaps="8", moves="[[7]]", seat="first")["boards"] == [[8], [7], [6]]
    assert board(heaps="5", seat="second")["winner"] == "first"
    assert "no move" in board(heaps="8", moves="[[1]]")["error"]
    assert "whole number" in board(heaps="eight")["error"]
    assert not Match.objects.exists()


def test_one_more_round_is_not_of_a_joke_game(desk, teacher):
    lesson = open_lesson(teacher, "7B", ready_plans()["joke"])
    steps.go_to(lesson, Step.LOOK, lesson.rounds.get(number=4))
    desk.post(reverse("one-more-round", args=[lesson.pk]))
    assert lesson.rounds.get(extra=True).card.slug == "grundy"


def test_a_pieces_square_is_not_called_stones(desk, empty_lesson):
    card = next(card for card in builtin_cards().values() if card.rules.look == "squares")
    shown = slide(desk, lessons.add_round(empty_lesson, card, [(7, 7)], vote=True), "", Step.VOTE)
    assert ("square (7, 7)" in shown, "stones" in shown) == (True, False)


def test_an_ended_round_has_no_bar_for_a_start_that_nobody_played(desk, empty_lesson):
    round_ = lessons.add_round(empty_lesson, TAKE_FIVE, [(6,), (7,)])
    steps.go_to(empty_lesson, Step.PLAY, round_)
    count(round_, 6, 1, 2)
    address = reverse("projector", args=[empty_lesson.pk])
    assert desk.get(address).text.count('<div class="split') == 2
    empty_lesson.rounds.update(state="ended")
    assert desk.get(address).text.count('<div class="split') == 1
