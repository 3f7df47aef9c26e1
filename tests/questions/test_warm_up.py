from django.urls import reverse

from experiments.lessons.selectors.agenda import lesson_agenda
from experiments.models import Lesson, Match, Step
from experiments.questions.selectors.missed import most_missed
from nimclass.problems import ready_documents
from tests.classroom import join_all, lesson_records, open_lesson, pupil_client
from tests.questions.asked import ask, reply

WARMED_UP = {"school_class": "7B", "plan": "game", "game": "nim", "warm_up": "on"}
# The first player, at (2, 1), should have left (1, 1).
SLIP_AT_2_1 = [[2, 1], [2, 0], [0, 0]]
SLIP_AT_3_1 = [[3, 1], [3, 0], [0, 0]]
NO_SLIP = [[1, 1], [1, 0], [0, 0]]


def store(lesson, boards, **fields):
    """A game that the second player won."""
    match = lesson.rounds.get().matches.create(
        start=boards[0], heaps=boards[-1], ply=2, status="finished", winner="second", **fields
    )
    for ply, heaps in enumerate(boards[1:], start=1):
        match.moves.create(ply=ply, version=ply, heaps=heaps)


def test_the_most_missed_positions_come_first(teacher):
    lesson = open_lesson(teacher, "nim")
    for boards in (SLIP_AT_2_1, NO_SLIP, SLIP_AT_3_1, SLIP_AT_3_1, SLIP_AT_3_1):
        store(lesson, boards)
    ask(lesson)
    for attendance in join_all(lesson, "Anna", "Boris"):
        reply(pupil_client(attendance), "second")
        reply(pupil_client(attendance), "second")
    assert [each["card"]["heaps"] for each in most_missed(lesson)] == [[3, 1], [1, 2, 4], [2, 1]]


def test_a_missed_question_comes_back_with_its_numbers_and_in_both_languages(teacher):
    lesson = open_lesson(teacher, "nim")
    quiz = ask(lesson, ready_documents()["exam"])
    reply(pupil_client(*join_all(lesson, "Anna")), "", "1000")
    (missed,) = most_missed(lesson)
    assert missed["card"]["heaps"] == quiz.answers.get().start
    assert (sorted(missed["title"]), missed.get("own_numbers")) == (["en", "ru"], None)


def test_only_pupils_own_slips_in_games_that_count_are_asked_about(teacher):
    lesson = open_lesson(teacher, "nim")
    (anna,) = join_all(lesson, "Anna")
    flags = [{flag: True} for flag in ("dice", "hints", "excluded", "simulated")]
    for fields in (*flags, {"second": anna.pupil}):
        store(lesson, SLIP_AT_2_1, **fields)
    assert most_missed(lesson) == []


def test_one_tick_opens_a_lesson_with_them_and_adds_no_game(desk, teacher):
    store(open_lesson(teacher, "nim"), SLIP_AT_2_1)
    open_lesson(teacher, "nim")  # opened by mistake, and never played
    desk.post(reverse("lesson-new"), WARMED_UP)
    lesson = Lesson.objects.latest("id")
    assert [item.step for item in lesson_agenda(lesson)[:3]] == [Step.JOIN, Step.WARM_UP, Step.VOTE]
    desk.post(reverse("lesson-command", args=[lesson.pk]), {"step": "warm-up"})
    reply(pupil_client(*join_all(lesson, "Anna")), "first", "1 1")
    assert lesson.quizzes.get().answers.get().is_right
    assert (lesson_records(lesson), Match.objects.count()) == ([], 1)


def test_a_new_class_gets_its_lesson_and_hears_why_there_is_no_warm_up(desk):
    page = desk.post(reverse("lesson-new"), WARMED_UP, follow=True)
    assert "this class has not played before" in page.text
    assert not Lesson.objects.get().quizzes.exists()
