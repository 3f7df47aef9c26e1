"""Single-use links that sign another device in, so that no password is typed over plain Wi-Fi.

A link is a session that nobody is signed in to, so no backup holds it.
"""

from datetime import timedelta

from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone

from experiments.accounts.services import readable_secret

LINK_LASTS = timedelta(hours=1)
PREFIX = "link-"


def new_link(teacher: User) -> str:
    """The link's token, which is short enough to type."""
    SessionStore.clear_expired()
    token, data = readable_secret(), {"for": [teacher.pk, teacher.get_session_auth_hash()]}
    Session.objects.save(PREFIX + token, data, timezone.now() + LINK_LASTS)
    return token


def teacher_for(token: str) -> User | None:
    """Whom the link would sign in. A new password withdraws it."""
    pk, password = SessionStore(PREFIX + token).get("for", [None, ""])
    teacher = User.objects.filter(pk=pk).first()
    return teacher if teacher and teacher.get_session_auth_hash() == password else None


def use_up(token: str) -> bool:
    """Of two devices that ask at once, only one is told True."""
    return bool(Session.objects.filter(pk=PREFIX + token).delete()[0])
