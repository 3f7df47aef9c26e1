"""Making, renaming and deleting a class."""

import re

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from experiments.errors import RefusedError
from experiments.models import SchoolClass
from experiments.play.services.deleting import delete_lessons
from experiments.web.access import is_limited
from nimclass.records.names import look_key, name_key, tidy_name


@transaction.atomic
def class_called(teacher: User, name: str) -> SchoolClass:
    """The class of that name, however it is spelled, among those open to the teacher; or a new one.

    The teacher's own come before shared ones, and then the one that is spelled so.
    """
    alike = _classes_like(teacher, name)
    if own := [each for each in alike if each.is_owned_by(teacher)]:
        return min(own, key=lambda each: name_key(each.name) != name_key(name))
    if len(alike) > 1:
        raise RefusedError(_("Several classes of this name are shared with you. Choose one."))
    if alike:
        return alike[0]
    if is_limited(teacher):
        raise RefusedError(
            _("Your account cannot start a new class. Choose one that is shared with you.")
        )
    return SchoolClass.objects.create(teacher=teacher, name=name)


@transaction.atomic
def rename_class(school_class: SchoolClass, name: str) -> None:
    owner = school_class.teacher
    others = [
        each
        for each in _classes_like(owner, name)
        if each != school_class and each.is_owned_by(owner)
    ]
    if others and not school_class.simulated and name != school_class.name:
        raise RefusedError(
            _("You already have a class called “%(name)s”. Choose another name.")
            % {"name": others[0]}
        )
    SchoolClass.objects.filter(pk=school_class.pk).update(name=name)


@transaction.atomic
def delete_class(school_class: SchoolClass) -> None:
    delete_lessons(school_class.lessons.all())
    school_class.delete()


def refuse_if_simulated(school_class: SchoolClass) -> None:
    if school_class.simulated:
        raise RefusedError(_("This class is simulated, so real games cannot be added to it."))


def _classes_like(teacher: User, name: str) -> list[SchoolClass]:
    """Oldest first. It locks the teacher's row, so that two requests cannot both take a name."""
    User.objects.select_for_update(no_key=True).get(pk=teacher.pk)
    real = SchoolClass.objects.open_to(teacher).filter(simulated=False).order_by("id")
    return [each for each in real if _class_key(each.name) == _class_key(name)]


def _class_key(name: str) -> str:
    """Equal for 8A, 8 а and 8-«А» in either alphabet, but not for 1-1 and 11."""
    parts = re.findall(r"\d+|[^\d\s\"'«»“”„.–—-]", tidy_name(name).upper())
    return " ".join(map(look_key, parts))
