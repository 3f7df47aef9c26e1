"""A lesson with exit questions, and answering them as a phone does."""

from django.urls import reverse

from experiments.lessons.services.steps import go_to
from experiments.models import Step
from experiments.questions.services import set_questions

NIM = {"name": "Nim", "moves": [{"take": "any"}]}
# (1, 2, 4) is won only by leaving (1, 2, 3), and (5, 5) is lost.
TWO = {
    "title": "Two <i>problems</i>",
    "problems": [
        {"card": {**NIM, "heaps": [1, 2, 4]}, "story": "A <b>bold</b> story"},
        {"card": {**NIM, "heaps": [5, 5]}},
    ],
}


def ask(lesson, document=TWO):
    set_questions(lesson, Step.EXIT, document)
    go_to(lesson, Step.EXIT, lesson.rounds.last())
    return lesson.quizzes.get(step=Step.EXIT)


def show_answers(lesson, number=1):
    go_to(lesson, lesson.step, lesson.round, f"answer-{number}")


def question_on(phone, query=""):
    """The address and the hidden fields of the question that the phone is shown."""
    page = phone.get(reverse("answer") + query).context
    question = f"{page['sheet'].quiz.pk}-{page['number']}"
    url = f"{reverse('answer')}?pupil={page['sheet'].pupil.pk}"
    return url, {"question": question, "start": page["problem"].start_text}


def reply(phone, winner, written="", to=None):
    url, hidden = to or question_on(phone)
    return phone.post(url, {**hidden, "winner": winner, "written": written}, follow=True)


def marks(quiz, pupil):
    answers = quiz.answers.filter(pupil=pupil).order_by("number")
    return {answer.number: answer.is_right for answer in answers}
