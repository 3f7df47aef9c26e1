"""Teachers' accounts. Nobody signs up unasked: every account starts from a single-use link.

`nimclass demo` on an empty store makes a *guest*, a teacher with no password. The first teacher's
link later turns the guest into a real account, with whatever was made in the meantime. A class's
link makes a *limited* account, which only assists in classes that are shared with it.
"""

import secrets
from datetime import timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import get_random_string

from experiments.models import Invitation, LimitedAccount, SchoolClass
from experiments.models.classes import Visitor
from nimclass.errors import NimclassError
from nimclass.i18n import gettext as _
from nimclass.records.names import name_key

INVITATION_LASTS = timedelta(days=7)
MAX_OPEN_INVITATIONS = 50
GUEST_USERNAME = "guest"
# No 0, o, 1, l or i, which are easy to misread.
READABLE = "abcdefghjkmnpqrstuvwxyz23456789"

_NO_PASSWORD = Q(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def teachers() -> QuerySet[User]:
    return User.objects.exclude(_NO_PASSWORD).order_by("pk")


def keeps_backups(teacher: Visitor) -> bool:
    """Only the first account does: a backup holds every teacher's classes."""
    return teacher == User.objects.filter(limited=None).order_by("pk").first()


def find_teacher(username: str) -> User | None:
    """The teacher with this username in any letter case; SQLite cannot fold Russian."""
    key = name_key(username)
    return next((teacher for teacher in teachers() if name_key(teacher.username) == key), None)


def open_invitations() -> QuerySet[Invitation]:
    valid = Q(invited_by__isnull=False, created_at__gt=timezone.now() - INVITATION_LASTS)
    return Invitation.objects.filter(valid if teachers().exists() else Q(invited_by=None))


def first_invitation() -> Invitation | None:
    """The invitation for the first account, the same at every start; None once it is used."""
    if teachers().exists():
        return None
    return open_invitations().first() or _new_invitation(None)


def invite(teacher: User, school_class: SchoolClass | None = None) -> Invitation:
    """A link for a teacher's account, or for a limited one that assists in `school_class`."""
    if open_invitations().filter(invited_by=teacher).count() >= MAX_OPEN_INVITATIONS:
        raise NimclassError(_("You have too many unused invitations. Withdraw one first."))
    return _new_invitation(teacher, school_class)


def _new_invitation(teacher: User | None, school_class: SchoolClass | None = None) -> Invitation:
    return Invitation.objects.create(
        token=secrets.token_urlsafe(18), invited_by=teacher, school_class=school_class
    )


def accept(invitation: Invitation, username: str, password: str) -> User:
    teacher = (None if invitation.invited_by_id else _guest()) or User()
    teacher.username = username
    teacher.set_password(password)
    taken = NimclassError(_("Somebody else has this username. Choose a different one."))
    try:
        with transaction.atomic():
            # Of two people who send the form at once, only one deletes the row.
            if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
                raise NimclassError(_("This link has just been used."))
            if find_teacher(username):
                raise taken
            teacher.save()
            if invitation.school_class:
                LimitedAccount.objects.create(user=teacher)
                invitation.school_class.shares.create(assistant=teacher)
    except IntegrityError as error:
        raise taken from error
    return teacher


def named_teacher(username: str) -> User:
    """The one whom a command means. The name may be left out if there is no other."""
    everyone = list(teachers())
    if not everyone:
        raise NimclassError(
            _("There is no teacher yet. Start nimclass and open the link it shows.")
        )
    teacher = everyone[0] if not username and len(everyone) == 1 else find_teacher(username)
    if not teacher:
        raise NimclassError(
            _("Name one of these teachers: %(names)s")
            % {"names": ", ".join(each.username for each in everyone)}
        )
    return teacher


def readable_secret() -> str:
    return "-".join(get_random_string(4, READABLE) for _group in range(3))


def reset_password(username: str) -> tuple[User, str]:
    """Set a random password, which also signs the teacher out everywhere."""
    teacher, password = named_teacher(username), readable_secret()
    set_password(teacher, password)
    return teacher, password


@transaction.atomic
def set_password(teacher: User, password: str) -> None:
    """Also withdraws the teacher's invitations, which whoever knew the old password could make."""
    Invitation.objects.filter(invited_by=teacher).delete()
    teacher.set_password(password)
    teacher.save(update_fields=["password"])


def _guest() -> User | None:
    return User.objects.filter(_NO_PASSWORD, username=GUEST_USERNAME).first()


def first_teacher_or_guest() -> User:
    return teachers().first() or _guest() or User.objects.create_user(GUEST_USERNAME)


def guest_token(guest: User) -> str:
    """A token that signs the guest in once: it is a hash of the time of the last sign-in."""
    return default_token_generator.make_token(guest)


def guest_for(token: str) -> User | None:
    guest = _guest()
    return guest if default_token_generator.check_token(guest, token) else None
