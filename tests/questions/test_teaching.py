import pytest
from django.urls import reverse

from experiments.lessons.selectors.agenda import lesson_agenda
from experiments.lessons.services import lessons, steps
from experiments.models import Answer, Lesson, Plan, Quiz, Reveal, Step
from experiments.questions.selectors.asking import PupilAnswers
from experiments.questions.services import set_questions
from nimclass.problems import ready_documents
from tests.classroom import add_pupil, join_all, press, pupil_client
from tests.forms import form_with
from tests.questions.asked import TWO, ask, marks, question_on, reply, show_answers


def type_marks(desk, quiz, typed):
    data = {f"marks-{pupil.pk}": signs for pupil, signs in typed.items()}
    return desk.post(reverse("lesson-questions", args=[quiz.lesson_id]), {"quiz": quiz.pk, **data})


def test_the_step_comes_last_and_changes_no_other(desk, lesson):
    before = [item.key for item in lesson_agenda(lesson)]
    desk.post(reverse("questions-choose", args=[lesson.pk]), {"exit_set": "exam"})
    assert [item.key for item in lesson_agenda(lesson)] == [*before, "exit"]


def test_next_and_back_lead_through_the_questions_and_their_answers(desk, lesson):
    ask(lesson)
    assert press(desk, lesson, "back").key == "join/join"
    steps.go_to(lesson, Step.EXPLAIN, lesson.rounds.last(), "proof-4")
    walked = [press(desk, lesson, button).key for button in ("next", "next", "next", "back")]
    assert walked == ["exit/questions", "exit/answer-1", "exit/answer-2", "exit/answer-1"]
    assert not lesson.is_asking
    press(desk, lesson, "back")
    assert lesson.is_asking


def test_deleting_the_last_round_leaves_the_class_at_its_questions(lesson):
    ask(lesson)
    lessons.delete_round(lesson.rounds.last())
    lesson.refresh_from_db()
    assert lesson.is_asking


def test_the_wall_shows_progress_then_counts_and_never_a_name(desk, lesson):
    ask(lesson)
    anna, boris, _vera = map(pupil_client, join_all(lesson, "Anna Lee", "Boris Lee", "Vera Lee"))
    reply(anna, "first", "1 2 3")
    reply(anna, "second")
    reply(boris, "first", "0 2 4")
    asking = desk.get(reverse("projector", args=[lesson.pk])).text
    assert "Finished: <b>1</b> of 3" in asking
    assert "wins by leaving" not in asking
    show_answers(lesson)
    answered = desk.get(reverse("projector", args=[lesson.pk])).text
    assert "wins by leaving (1, 2, 3)" in answered
    assert "Right winner, wrong move" in answered
    assert "A &lt;b&gt;bold&lt;/b&gt; story" in answered
    assert " Lee" not in asking + answered


def test_paper_marks_are_typed_after_the_lesson_and_can_be_corrected(desk, lesson):
    anna, boris = (add_pupil(lesson.school_class, name) for name in ("Anna", "Boris"))
    quiz = ask(lesson)
    steps.close_lesson(lesson)
    type_marks(desk, quiz, {anna: "+ −"})
    stale = form_with(desk.get(reverse("lesson-questions", args=[lesson.pk])), f"marks-{anna.pk}")
    type_marks(desk, quiz, {boris: ".1"})
    assert (marks(quiz, anna), marks(quiz, boris)) == ({1: True, 2: False}, {2: True})
    stale.send({f"marks-{anna.pk}": "0."})
    assert (marks(quiz, anna), marks(quiz, boris)) == ({1: False}, {2: True})


def test_an_assistant_corrects_marks_but_deletes_none(colleague, django_user_model, lesson):
    lesson.school_class.shares.create(assistant=django_user_model.objects.get(username="colleague"))
    quiz, anna = ask(lesson), add_pupil(lesson.school_class, "Anna")
    for signs in ("++", "+-"):
        type_marks(colleague, quiz, {anna: signs})
    assert "only the owner" in type_marks(colleague, quiz, {anna: "-."}).text
    colleague.post(
        reverse("questions-remove", args=[lesson.pk]), {"quiz": quiz.pk, "with_answers": 1}
    )
    assert marks(quiz, anna) == {1: True, 2: False}


@pytest.mark.parametrize(("signs", "cause"), [("+", "Marks typed: 1"), ("+5", "“5” is not a mark")])
def test_a_mistyped_row_is_named_and_nothing_is_saved(desk, lesson, signs, cause):
    anna, boris = (add_pupil(lesson.school_class, name) for name in ("Anna", "Boris"))
    page = type_marks(desk, ask(lesson), {anna: "++", boris: signs}).text
    assert cause in page
    assert 'value="++"' in page
    assert not Answer.objects.exists()


def test_a_paper_mark_against_an_answer_from_a_phone_is_refused_by_name(desk, lesson):
    quiz, (anna,) = ask(lesson), join_all(lesson, "Anna")
    key = f"marks-{anna.pupil_id}"
    stale = form_with(desk.get(reverse("lesson-questions", args=[lesson.pk])), key)
    for _question in range(2):
        reply(pupil_client(anna), "second")
    refused = stale.send({key: "++"}).text
    assert "type a dot for each: Anna: 1." in refused
    assert "marks are saved" not in refused
    assert "marks are saved" in stale.send({key: ".+"}).text
    assert marks(quiz, anna.pupil) == {1: False, 2: True}


def test_an_early_paper_mark_gives_way_to_the_pupils_answer_and_is_still_shown(desk, lesson):
    quiz, phone = ask(lesson), pupil_client(*join_all(lesson, "Anna"))
    anna, opened = lesson.school_class.pupils.get(), question_on(phone)
    type_marks(desk, quiz, {anna: "--"})
    assert "answered already" not in reply(phone, "first", "1 2 3", to=opened).text
    assert marks(quiz, anna) == {1: True, 2: False}
    assert question_on(phone)[1]["question"] == f"{quiz.pk}-2"
    assert "(on paper: -)" in desk.get(reverse("lesson-questions", args=[lesson.pk])).text


def test_next_then_back_closes_the_question_that_was_shown_and_no_other(desk, lesson):
    quiz, (anna, boris) = ask(lesson), join_all(lesson, "Anna", "Boris")
    slow, quick = pupil_client(anna), pupil_client(boris)
    opened = question_on(slow)
    reply(quick, "second")
    reply(quick, "first", "4 5")
    press(desk, lesson, "next")
    assert [each.number for each in PupilAnswers(Quiz.objects.get(), boris.pupil).marked] == [1]
    assert "(5, 5)" not in quick.get(reverse("play")).text
    press(desk, lesson, "back")
    assert "was not counted" in reply(slow, "first", "1 2 3", to=opened).text
    reply(slow, "second")
    assert marks(quiz, anna.pupil) == {2: True}


def test_finishing_and_reopening_the_lesson_reopens_no_question(lesson):
    quiz, (anna, boris) = ask(lesson), join_all(lesson, "Anna", "Boris")
    opened = question_on(pupil_client(anna))
    reply(pupil_client(boris), "second")
    steps.close_lesson(lesson)
    steps.reopen_lesson(lesson)
    reply(pupil_client(anna), "first", "1 2 3", to=opened)
    assert marks(quiz, anna.pupil) == {}


def test_answers_shown_to_a_class_with_no_phones_close_its_questions(desk, lesson):
    steps.set_no_phones(lesson, True)
    quiz = ask(lesson)
    for button in ("next", "next", "back", "back"):
        press(desk, lesson, button)
    (anna,) = join_all(lesson, "Anna")
    assert PupilAnswers(Quiz.objects.get(pk=quiz.pk), anna.pupil).next_number is None


def test_slides_that_no_pupil_was_there_for_close_nothing(desk, lesson):
    quiz = ask(lesson)
    for button in ("next", "next", "back", "back"):
        press(desk, lesson, button)
    (anna,) = join_all(lesson, "Anna")
    reply(pupil_client(anna), "first", "1 2 3")
    assert marks(quiz, anna.pupil) == {1: True}


def test_shown_questions_that_nobody_answered_can_be_asked_anew(desk, lesson):
    ask(lesson)
    phone = pupil_client(*join_all(lesson, "Anna"))
    for button in ("next", "back"):
        press(desk, lesson, button)
    set_questions(lesson, Step.EXIT, TWO)
    assert question_on(phone)[1]["question"].endswith("-1")


def test_answered_questions_go_only_when_that_is_confirmed(desk, lesson):
    quiz, (anna,) = ask(lesson), join_all(lesson, "Anna")
    reply(pupil_client(anna), "second")
    desk.post(reverse("questions-choose", args=[lesson.pk]), {"exit_set": "exam"})
    desk.post(reverse("questions-remove", args=[lesson.pk]), {"quiz": quiz.pk})
    assert marks(quiz, anna.pupil) == {1: False}
    desk.post(reverse("questions-remove", args=[lesson.pk]), {"quiz": quiz.pk, "with_answers": 1})
    lesson.refresh_from_db()
    assert (Quiz.objects.count(), Answer.objects.count(), lesson.step) == (0, 0, Step.EXPLAIN)


@pytest.mark.parametrize("route", ["lesson-delete", "class-delete"])
def test_answers_go_with_their_lesson_or_class(desk, lesson, route):
    ask(lesson)
    reply(pupil_client(*join_all(lesson, "Anna")), "second")
    desk.post(reverse(route, args=[lesson.pk if "lesson" in route else lesson.school_class_id]))
    assert (Quiz.objects.count(), Answer.objects.count()) == (0, 0)


def test_a_plan_keeps_its_questions_and_hands_them_to_lessons(desk, lesson):
    def asked_in_a_new_lesson(**chosen):
        desk.post(reverse("lesson-new"), {"school_class": "8A", "plan": plan.pk, **chosen})
        return [quiz.set_json for quiz in Lesson.objects.latest("id").quizzes.all()]

    set_questions(lesson, Step.EXIT, TWO)
    desk.post(reverse("lesson-save-plan", args=[lesson.pk]))
    plan = Plan.objects.get()
    assert asked_in_a_new_lesson() == [TWO]
    assert asked_in_a_new_lesson(exit_set="exam") == [ready_documents()["exam"]]
    form_with(desk.get(reverse("plan-edit", args=[plan.pk])), "title").send({"exit_set": ""})
    assert asked_in_a_new_lesson() == []


def test_simulated_pupils_answer_in_a_rehearsal(desk, lesson, django_capture_on_commit_callbacks):
    set_questions(lesson, Step.EXIT, TWO)
    desk.post(reverse("lesson-rehearse", args=[lesson.pk]))
    rehearsal = Lesson.objects.get(school_class__simulated=True)
    with django_capture_on_commit_callbacks(execute=True):
        desk.post(reverse("lesson-command", args=[rehearsal.pk]), {"step": "exit"})
    assert rehearsal.quizzes.get().answers.count() == 2 * rehearsal.attendances.count()


def test_the_solver_stays_closed_while_a_question_can_open_again(desk, lesson):
    steps.go_to(lesson, Step.EXPLAIN, lesson.rounds.last(), "proof-4")
    ask(lesson)
    steps.set_reveal(lesson, Reveal.METHOD)
    phone = pupil_client(*join_all(lesson, "Anna"))
    reply(phone, "second")
    statuses = []
    for button in ("back", "next", "next", "next"):
        press(desk, lesson, button)
        statuses.append(phone.get(reverse("game", args=["nim"])).status_code)
    assert statuses == [403, 403, 403, 200]
