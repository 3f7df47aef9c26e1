from collections.abc import Iterator
from hashlib import sha256
from itertools import chain, count
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.db import models
from django.db.models import F, Q

from nimclass.records.limits import MAX_LABEL_LENGTH
from nimclass.records.names import MAX_NAME_LENGTH, name_key, sort_key

MAX_CLASS_SIZE = 500
# Among the former names of a pupil who was stored before those were noted.
UNKNOWN_NAME = "?"


def name_digest(name: str) -> str:
    return sha256(name_key(name).encode()).hexdigest()[:16]


Visitor = AbstractBaseUser | AnonymousUser


class SchoolClassQuerySet(models.QuerySet["SchoolClass"]):
    def open_to(self, user: Visitor) -> "SchoolClassQuerySet":
        """The classes that this account owns or assists in. Every other access follows from it."""
        if not user.is_authenticated:
            return self.none()
        shared = Share.objects.filter(assistant=user.pk).values("school_class")
        return self.filter(Q(teacher=user.pk) | Q(pk__in=shared))


class SchoolClass(models.Model):
    class Purpose(models.TextChoices):
        DEMO = "demo"
        REHEARSAL = "rehearsal"

    # The owner, who alone deletes, renames and shares.
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="classes")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # A demo or a rehearsal. Real pupils cannot join it, and it is never pooled with real classes.
    simulated = models.BooleanField(default=False)
    # What a simulated class is for, and how its pupils play: a key of MODEL_CLASSES.
    purpose = models.CharField(max_length=9, choices=Purpose, blank=True)
    model_class = models.CharField(max_length=20, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = SchoolClassQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def is_owned_by(self, user: Visitor) -> bool:
        return user.is_authenticated and self.teacher_id == user.pk

    def free_variants(self) -> Iterator[int]:
        """The values of `Pupil.variant` that nobody in the class has, lowest first."""
        taken = set(self.pupils.order_by().values_list("variant", flat=True))
        return (variant for variant in count(1) if variant not in taken)


class Share(models.Model):
    """The owner lets another account, an *assistant*, work with one class."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="shares")
    assistant = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="shares")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["school_class", "assistant"], name="shared_once")
        ]

    def __str__(self) -> str:
        return f"Share {self.pk}"


class Pupil(models.Model):
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="pupils")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # Case folding can make a name up to three times as long.
    key = models.CharField(max_length=3 * MAX_NAME_LENGTH, editable=False)
    sort_key = models.TextField(default="", editable=False)
    namesake = models.PositiveSmallIntegerField(default=1)
    # The pupil's line in the class list. Those whom no list has named come last, by name.
    place = models.PositiveSmallIntegerField(null=True, editable=False)
    # Which own numbers the pupil is dealt, from 1. It outlasts classmates, as a printed sheet does.
    variant = models.PositiveSmallIntegerField(default=0, editable=False)
    # Such as “club”, for comparing pupils.
    group = models.CharField(max_length=MAX_LABEL_LENGTH, blank=True)
    # Kept out of lessons until readmitted; their games stay.
    removed = models.BooleanField(default=False)
    # Typed by a pupil on joining, and not corrected by the teacher since.
    self_named = models.BooleanField(default=False)
    # A file may still use them. They are digests, so that a corrected name is not kept as text.
    former_names = models.JSONField(default=list, editable=False)

    class Meta:
        ordering = [F("place").asc(nulls_last=True), "sort_key", "key", "namesake"]
        constraints = [
            models.UniqueConstraint(
                fields=["school_class", "key", "namesake"], name="pupils_are_distinct"
            )
        ]

    def __str__(self) -> str:
        return self.name if self.namesake == 1 else f"{self.name} ({self.namesake})"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key, self.sort_key = name_key(self.name), sort_key(self.name)
        self.variant = self.variant or next(self.school_class.free_variants())
        super().save(*args, **kwargs)

    def remember_names(self, *merged: "Pupil") -> None:
        """Keeps all that this pupil and the `merged` ones are and were called as former names."""
        names = ((name_digest(str(each)), *each.former_names) for each in (self, *merged))
        self.former_names = sorted(set(chain.from_iterable(names)))
