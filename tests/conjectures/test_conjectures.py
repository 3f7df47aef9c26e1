import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from experiments.conjectures import selectors
from experiments.joining.services import share_device
from experiments.lessons.services.lessons import add_round
from experiments.lessons.services.steps import close_lesson, go_to
from experiments.models import Conjecture, Match, Step
from nimclass.rules import Seat, builtin_cards
from nimclass.solver import solver_for
from nimclass.solver.conjectures import counter_example, sample_positions
from tests.classroom import pupil_client
from tests.matches.played_lesson import log_game, played_lesson
from tests.sure_games import SURE_CARDS

TWINS = [f"({heap}, {heap})" for heap in range(1, 8)]


@pytest.fixture
def played(admin_user):
    played = played_lesson(admin_user)
    go_to(played.lesson, Step.CONJECTURE, played.round)
    return played


def write(played, text="Copy", marks=(), query="", **fields):
    url = reverse("conjecture", args=[played.round.pk]) + query
    return pupil_client(played.anna).post(url, {"text": text, "marks": marks, **fields})


def stored():
    return list(Conjecture.objects.values_list("pupil__name", "text", "late"))


def feedback(played, marks):
    return pupil_client(played.anna).get(write(played, marks=marks).url).text


def pick(client, played, text):
    data = {"conjecture": Conjecture.objects.get().pk, "text": text, "shown": "yes"}
    return client.post(reverse("round-conjectures", args=[played.round.pk]), data)


def projected(played):
    return render_to_string("wall/slides/conjecture.html", {"round": played.round})


@pytest.mark.parametrize("card", SURE_CARDS.values(), ids=lambda card: card.slug)
def test_every_builtin_game_offers_both_kinds_of_position(card):
    positions = sample_positions(card).positions
    losing = [each for each in positions if not solver_for(card.rules).wins(each)]
    assert 0 < len(losing) < len(positions) <= 40
    assert counter_example(card.rules, positions, losing) is None
    assert counter_example(card.rules, positions, losing[1:]).position == losing[0]


def test_marks_get_one_counter_example(played):
    assert "(3, 3) is not marked" in feedback(played, TWINS[:2])
    assert "(1, 2) is marked, but whoever moves from there can win by leaving (1, 1)" in feedback(
        played, ["(1, 1)", "(1, 2)"]
    )
    assert "Every mark is right" in feedback(played, TWINS)
    assert Conjecture.objects.get().marks == [[heap, heap] for heap in range(1, 8)]


@pytest.mark.parametrize(("text", "marks"), [("", []), ("x" * 301, []), ("Kept", ["(9, 9)"])])
def test_a_bad_answer_is_refused_and_shown_again(played, text, marks):
    assert text in write(played, text, marks).text
    assert not Conjecture.objects.exists()


def test_outside_its_step_a_rule_is_kept_but_not_checked(played):
    go_to(played.lesson, Step.LOOK, played.round)
    assert write(played, marks=TWINS[:1]).url == reverse("play")
    assert Conjecture.objects.get().text == "Copy"
    page = pupil_client(played.anna).get(reverse("conjecture", args=[played.round.pk]))
    assert page.status_code == 302


def test_only_words_that_the_teacher_has_read_reach_the_projector(played, admin_client):
    write(played, "<b>Copy</b>")
    assert "Copy" not in projected(played)
    pick(admin_client, played, "<b>Copy</b>")
    assert "&lt;b&gt;Copy" in projected(played)

    write(played, "Something rude")
    assert "rude" not in projected(played)
    pick(admin_client, played, "<b>Copy</b>")
    assert "rude" not in projected(played)


def test_other_classes_and_teachers_are_kept_out(played, admin_user, client, django_user_model):
    write(played)
    outsider = pupil_client(played_lesson(admin_user, "8A").anna)
    assert outsider.get(reverse("conjecture", args=[played.round.pk])).status_code == 404
    client.force_login(django_user_model.objects.create_user("colleague"))
    assert pick(client, played, "Copy").status_code == 404


def test_going_back_to_the_lesson_saves_what_there_is(played):
    assert write(played, "", leave="").url == reverse("play")
    assert write(played, "Copy", leave="").url == reverse("play")
    assert stored() == [("Anna", "Copy", False)]


def test_finishing_the_lesson_takes_in_the_open_page(played, admin_client):
    close_lesson(played.lesson)
    write(played, "Copy", handed_in="")
    assert stored() == [("Anna", "Copy", False)]
    live = admin_client.get(reverse("lesson", args=[played.lesson.pk]))
    assert reverse("round-conjectures", args=[played.round.pk]) in live.text


def test_a_rule_sent_after_the_explanation_stands_apart(played, admin_client):
    write(played, "Luck")
    go_to(played.lesson, Step.EXPLAIN, played.round)
    write(played, "Luck")
    write(played, "Copy", TWINS)
    assert stored() == [("Anna", "Luck", False), ("Anna", "Copy", True)]
    review = admin_client.get(reverse("round-conjectures", args=[played.round.pk]))
    assert review.text.count("Sent after the answer was shown") == 1
    assert not selectors.strip_of(played.round, selectors.sample_of(played.round)).has_marks


def test_the_walls_grid_ends_at_the_last_row_that_was_met_or_marked(played):
    def last_shown():
        strip = selectors.strip_of(played.round, selectors.sample_of(played.round))
        return strip.projected[-1].position.heaps

    assert last_shown() == (4, 4)
    write(played, marks=["(2, 6)"])
    assert last_shown() == (6, 6)


def test_two_pupils_at_one_device_have_a_rule_each(played):
    share_device(played.anna, "Dina")
    dina = played.lesson.attendances.get(pupil__name="Dina").pupil
    assert f"?pupil={dina.pk}" in pupil_client(played.anna).get(reverse("play")).text
    write(played, "Copy")
    write(played, "Luck", query=f"?pupil={dina.pk}")
    write(played, "Not mine", query=f"?pupil={played.boris.pupil_id}")
    assert stored() == [("Anna", "Copy", False), ("Dina", "Luck", False)]


def test_only_the_counter_example_is_played_by_the_perfect_computer(played):
    def is_open(heaps):
        url = reverse("round-practice", args=[played.round.pk])
        reply = pupil_client(played.anna).post(f"{url}?heaps={heaps}&level=perfect&hints=on")
        assert not reply.json().get("hint")
        return reply.status_code == 200

    write(played, marks=TWINS[:2])
    assert (is_open("3,3"), is_open("4,4")) == (True, False)
    go_to(played.lesson, Step.LOOK, played.round)
    assert not is_open("3,3")


def test_the_strip_counts_games_by_the_same_rules_and_follows_changes(played):
    def cell(*heaps):
        strip = selectors.strip_of(played.round, selectors.sample_of(played.round))
        return next(each[1:4] for each in strip.cells if each.position.heaps == heaps)

    pair, short = (played.anna, played.boris), [[1, 1], [1], []]
    log_game(played.round, *pair, short, Seat.SECOND)
    rolled = log_game(played.round, *pair, short, Seat.SECOND)
    Match.objects.filter(pk=rolled.pk).update(dice=True)
    other = add_round(played.lesson, builtin_cards()["misere-nim"])
    other.number = 0
    other.save()
    log_game(other, *pair, short, Seat.FIRST)
    write(played, marks=TWINS[:1])
    assert (cell(1, 1), cell(3, 3)) == (((0, 2), (0, 1), 1), ((1, 1), (0, 0), 0))
    Match.objects.filter(pk=played.match.pk).update(excluded=True)
    assert cell(3, 3) == ((0, 0), (0, 0), 0)


def test_a_game_of_three_heaps_is_guessed_from_its_endings_with_two():
    listed = [position.heaps for position in sample_positions(builtin_cards()["nim"]).positions]
    assert listed.index((2, 2)) < listed.index((1, 2, 3)) < listed.index((1, 4, 5)) < 36
