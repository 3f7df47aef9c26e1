"""Simulated pupils answer a lesson's questions."""

from experiments.models import Lesson
from experiments.questions.selectors.asking import current_quiz
from experiments.questions.services import save_answer
from experiments.simulation.services.pupils import dice
from nimclass.plans import MODEL_CLASSES
from nimclass.problems import Problem
from nimclass.records import Stage
from nimclass.rules import Seat
from nimclass.solver import Player


def answer_questions(lesson: Lesson) -> None:
    """Everyone answers, if the lesson is asking and has phones."""
    quiz = current_quiz(lesson)
    if quiz is None or not lesson.is_asking or lesson.no_phones:
        return
    model = MODEL_CLASSES[lesson.school_class.model_class]
    stage = Stage.AFTER if lesson.method_revealed else Stage.BEFORE
    for attendance in lesson.attendances.exclude(token="").select_related("pupil"):
        for number, problem in enumerate(quiz.deal.problems(attendance.pupil.variant), start=1):
            if number > quiz.shown:
                winner, written = _answer(model.pupil(attendance.number).at(stage), problem)
                save_answer(quiz, attendance.pupil, number, problem, winner, written)


def _answer(player: Player, problem: Problem) -> tuple[str, str]:
    """Who the pupil says wins, and what they write."""
    if task := problem.task:
        # The exam's questions look two moves ahead. Who does not see so far is out by one.
        error = dice.random() >= player.finds(2)
        return "", " ".join(str(value + error) for value in task.values)
    rules, start = problem.card.rules, problem.card.start
    winner = player.seat(rules, start, dice)
    if winner is Seat.SECOND or not problem.asks_for_move:
        return winner.value, ""
    after = problem.start.move_to(player.move(rules, start, dice))
    operation = f" {{{after.operation}}}" if after.operation else ""
    return winner.value, (" ".join(map(str, after.heaps)) or "0") + operation
