from functools import reduce
from operator import xor

import pytest
from django.urls import reverse

from experiments.classes.services.roster import delete_pupil, merge_pupils
from experiments.errors import RefusedError
from experiments.joining.services import share_device
from experiments.lessons.services import steps
from experiments.models import Answer, Quiz, Reveal, Step
from experiments.play.selectors.screens import Screen
from experiments.questions.selectors.asking import PupilAnswers
from experiments.questions.services import remove_quiz, save_answer, save_paper_marks
from experiments.web.seen import Seen
from nimclass.problems import ready_documents
from tests.classroom import fresh, join_all, open_lesson, pupil_client
from tests.questions.asked import NIM, ask, marks, question_on, reply, show_answers


@pytest.fixture
def quiz(lesson):
    return ask(lesson)


@pytest.fixture
def anna(lesson, quiz):
    """She joins once the step has begun, as a latecomer does."""
    return join_all(lesson, "Anna")[0]


@pytest.fixture
def phone(anna):
    return pupil_client(anna)


@pytest.mark.parametrize(
    ("winner", "written", "is_right", "has_only_the_winner"),
    [
        ("first", "1 2 3", True, False),
        ("first", "1 2 0", False, True),
        ("second", "", False, False),
    ],
)
def test_an_answer_is_marked_by_its_winner_and_its_move(
    phone, winner, written, is_right, has_only_the_winner
):
    assert reply(phone, winner, written).context["number"] == 2
    answer = Answer.objects.get()
    assert (answer.is_right, answer.has_only_the_winner) == (is_right, has_only_the_winner)


@pytest.mark.parametrize(("winner", "written"), [("", ""), ("first", ""), ("first", "1 1 1")])
def test_an_unfinished_answer_or_an_illegal_move_is_asked_again(phone, winner, written):
    assert reply(phone, winner, written).context["form"].errors
    assert not Answer.objects.exists()


def test_the_first_answer_stands(phone, quiz, anna):
    page = question_on(phone)
    reply(phone, "second", to=page)
    assert "Your first answer counts" not in reply(phone, "second", to=page).text
    assert "Your first answer counts" in reply(phone, "first", "1 2 3", to=page).text
    assert marks(quiz, anna.pupil) == {1: False}


def test_marks_wait_for_the_answer_slides_which_stop_the_answering(phone, lesson, quiz, anna):
    reply(phone, "first", "1 2 0")
    late, key = question_on(phone), Screen.of(fresh(anna)).key
    assert "Right answers" not in phone.get(reverse("play")).text
    show_answers(lesson)
    assert Screen.of(fresh(anna)).key != key
    page = reply(phone, "second", to=late).text
    assert "was not counted" in page
    assert "Right answers: 0 of 2" in page
    assert "→ (1, 2)" in page
    assert "wins by leaving (1, 2, 3)" in page
    steps.close_lesson(lesson)
    assert "Right answers: 0 of 2" in phone.get(reverse("my-results")).text


def test_last_lessons_marks_open_in_the_next_but_not_during_its_questions(phone, lesson):
    reply(phone, "second")
    steps.close_lesson(lesson)
    today = open_lesson(lesson.school_class.teacher)
    (anna_today,) = join_all(today, "Anna")
    today.attendances.update(sees_earlier=True)
    url = f"{reverse('my-results')}?lesson={lesson.pk}"
    assert "Right answers: 0 of 2" in pupil_client(anna_today).get(url).text
    ask(today)
    assert pupil_client(anna_today).get(url).status_code == 403


def test_nothing_tells_who_wins_while_the_class_answers(phone, client, lesson):
    steps.set_reveal(lesson, Reveal.METHOD)
    telling = [reverse("game", args=["nim"]), reverse("learn")]
    practice = reverse("practice", args=["nim"])
    assert {each.get(url).status_code for url in telling for each in (phone, client)} == {403}
    assert phone.get(reverse("my-results")).status_code == 403
    assert "perfect" not in dict(phone.get(practice).context["form"].fields["level"].choices)
    show_answers(lesson, 2)
    assert {each.get(url).status_code for url in telling for each in (phone, client)} == {200}
    assert "perfect" in dict(phone.get(practice).context["form"].fields["level"].choices)


def test_own_numbers_differ_and_are_marked_as_the_nim_sum_says(lesson):
    problem = {"card": {**NIM, "heaps": [3, 5, 7]}, "own_numbers": True}
    quiz = ask(lesson, {"title": "Own", "problems": [problem]})
    for attendance in join_all(lesson, *"ABCDEFGH"):
        reply(pupil_client(attendance), "second")
    answers = {tuple(answer.start): answer.is_right for answer in quiz.answers.all()}
    assert len(answers) == 8
    assert answers == {start: reduce(xor, start) == 0 for start in answers}


def test_heaps_out_of_order_are_asked_again_but_keep_a_mark_that_was_stored(lesson):
    quiz = ask(lesson)
    (anna,) = join_all(lesson, "Anna")
    assert "Keep the numbers in the same order" in reply(pupil_client(anna), "first", "3 2 1").text
    assert marks(quiz, anna.pupil) == {}
    quiz.answers.create(
        pupil=anna.pupil, number=1, start=[1, 2, 4], winner="first", written="3 2 1"
    )
    assert marks(quiz, anna.pupil) == {1: True}


def test_an_answer_to_other_numbers_is_not_stored(phone):
    url, hidden = question_on(phone)
    page = reply(phone, "second", to=(url, {**hidden, "start": "(9, 9)"}))
    assert "The question has changed" in page.text
    assert not Answer.objects.exists()


def test_a_question_cannot_be_read_before_it_is_asked(phone, lesson):
    page = question_on(phone)
    steps.go_to(lesson, Step.JOIN, None)
    assert "bold" not in reply(phone, "", to=page).text


def test_what_was_deleted_meanwhile_refuses_an_answer_and_a_mark(quiz, anna):
    problem = PupilAnswers(quiz, anna.pupil).problem(1)
    delete_pupil(fresh(anna).pupil)
    with pytest.raises(RefusedError, match="merged or deleted"):
        save_answer(quiz, anna.pupil, 1, problem, "second", "")
    remove_quiz(Quiz.objects.get(), with_answers=False)
    with pytest.raises(RefusedError, match="questions were changed"):
        save_paper_marks(quiz, {}, Seen({}))


def test_an_exam_problem_is_answered_with_values(lesson):
    quiz = ask(lesson, ready_documents()["exam"])
    (anna,) = join_all(lesson, "Anna")
    reply(pupil_client(anna), "", str(PupilAnswers(quiz, anna.pupil).problem(1).task.values[0]))
    reply(pupil_client(anna), "", "1 2")
    assert marks(quiz, anna.pupil) == {1: True, 2: False}


def test_two_pupils_at_one_device_answer_for_themselves_alone(phone, lesson, quiz, anna):
    share_device(anna, "Boris")
    boris, (vera,) = fresh(anna).guest.pupil, join_all(lesson, "Vera")
    reply(phone, "first", "1 2 3")
    _url, hidden = page = question_on(phone, f"?pupil={boris.pk}")
    reply(phone, "second", to=page)
    reply(phone, "second", to=(f"{reverse('answer')}?pupil={vera.pupil_id}", hidden))
    assert [marks(quiz, each) for each in (anna.pupil, boris, vera.pupil)] == [
        {1: True},
        {1: False},
        {},
    ]


def test_a_merge_keeps_the_first_answers_and_a_deletion_none(phone, lesson, quiz, anna):
    (double,) = join_all(lesson, "Anya")
    reply(pupil_client(double), "second")
    reply(phone, "first", "1 2 3")
    reply(phone, "second")
    merge_pupils(anna.pupil, double.pupil)
    merged = lesson.school_class.pupils.get()
    assert marks(quiz, merged) == {1: False, 2: True}
    delete_pupil(merged)
    assert not Answer.objects.exists()
