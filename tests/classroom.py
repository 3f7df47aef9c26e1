"""Setting up a lesson through the real services."""

import re

from django.test import Client
from django.urls import reverse

from experiments.classes.selectors import ClassNames
from experiments.classes.services.classes import class_called
from experiments.classes.services.pupils import enrol
from experiments.joining import services as joining
from experiments.lessons.selectors.agenda import lesson_agenda, next_item
from experiments.lessons.selectors.classroom import Classroom
from experiments.lessons.services import lessons, steps
from experiments.matches.selectors import match_records
from experiments.models import Attendance, Match, Step
from experiments.plans.selectors.plans import plans_for
from experiments.plans.services import copy_rounds
from experiments.play.selectors.screens import Screen
from experiments.play.services import computer
from experiments.play.services.moves import MoveRequest, computers_move, play_moves
from experiments.web.access import DEVICE_COOKIE, attendance_for
from nimclass.rules import builtin_cards
from nimclass.rules.position import heaps_after


def apply_plan(lesson, key):
    """Appends the rounds of a ready plan, or of one of the class owner's."""
    plans = {plan.key: plan for plan in plans_for(lesson.school_class.teacher)}
    copy_rounds(lesson, plans[key].rounds)


def open_lesson(teacher, *slugs, class_name="7B", **round_fields):
    """With a round for each game."""
    lesson = lessons.create_lesson(class_called(teacher, class_name), "Lesson")
    for slug in slugs or ["three-two-one"]:
        lessons.add_round(lesson, builtin_cards()[slug], **round_fields)
    return lesson


def add_pupil(school_class, name):
    """As the teacher adds a name to the class list."""
    return enrol(school_class, ClassNames(school_class), name, self_named=False)


def lesson_records(lesson):
    return match_records(Match.objects.filter(round__lesson=lesson))


def join_all(lesson, *names):
    return [joining.join(lesson, name) for name in names]


def start_round(lesson, number=1):
    steps.go_to(lesson, Step.PLAY, lesson.rounds.get(number=number))


def go_next(lesson):
    """To the next step, as Next does from a step's last slide."""
    if item := next_item(lesson_agenda(lesson), lesson):
        steps.go_to(lesson, item.step, item.round)
    else:
        steps.close_lesson(lesson)


def press(desk, lesson, button):
    """Presses "next" or "back" on the teacher's page, and gives the place that it leads to."""
    page = desk.get(reverse("lesson", args=[lesson.pk])).text
    name, value = re.search(f'id="{button}" name="(\\w+)" value="(.*?)"', page).groups()
    desk.post(reverse("lesson-command", args=[lesson.pk]), {name: value})
    lesson.refresh_from_db()
    return Classroom(lesson).place


def fresh(attendance):
    """As a message from their device would find it."""
    return attendance_for(attendance.token)


def match_of(attendance):
    return Attendance.objects.get(pk=attendance.pk).match


def seated(match):
    """The first and the second player; None for the computer."""
    attendances = Attendance.objects.filter(lesson=match.round.lesson_id)
    return [attendances.filter(pupil=pupil).first() for pupil in (match.first_id, match.second_id)]


def move(attendance, heaps, match=None):
    match = match or match_of(attendance)
    (outcome,) = play_moves([MoveRequest(attendance, match.pk, match.version, heaps)])
    let_computer_move(match)
    return outcome


def let_computer_move(match):
    """As the server does after each message."""
    match = Match.objects.filter(pk=match.pk).first()
    if match and computer.owes_move(match):
        play_moves([computers_move(match)])


def take_one(heaps):
    return heaps_after(heaps, ((heaps.index(max(heaps)), (max(heaps) - 1,)),))


def play_out(match):
    """Each pupil takes one stone until the game ends."""
    first, second = seated(match)
    let_computer_move(match)
    while (match := Match.objects.get(pk=match.pk)).in_play:
        mover = second if match.ply % 2 else first
        assert move(mover.host or mover, take_one(match.heaps), match).result == "saved"
    return match


def pupil_client(attendance):
    client = Client()
    client.cookies[DEVICE_COOKIE] = attendance.token
    return client


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def screen_of(attendance):
    return Screen.of(attendance).to_json()
