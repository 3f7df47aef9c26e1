"""A teacher's own games, lesson plans and problem sets. The built-in ones are in fixtures/."""

from django.conf import settings
from django.db import models

from nimclass.problems import ProblemSet, set_from_json
from nimclass.rules import Card


class Game(models.Model):
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="games")
    # The card's own slug, and never that of a built-in game.
    slug = models.SlugField(max_length=100, allow_unicode=True)
    card_json = models.JSONField()
    # The secret of the link by which anyone opens the game; empty while it is not shared.
    share_key = models.CharField(max_length=32, blank=True, default="", db_index=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["teacher", "slug"], name="one_game_a_slug")]

    def __str__(self) -> str:
        return self.card.title

    @property
    def card(self) -> Card:
        return Card.from_json(self.card_json)


class Plan(models.Model):
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="plans")
    title = models.CharField(max_length=120)
    summary = models.TextField(blank=True)
    # Each is a round of a plan's file, with an `id`.
    rounds = models.JSONField(default=list)
    # A copy of the problem set that ends the lesson, if there is one.
    exit_set_json = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title


class SavedSet(models.Model):
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sets")
    # Each problem has its own copy of the card: editing or deleting the game never changes it.
    set_json = models.JSONField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.problem_set.title

    @property
    def problem_set(self) -> ProblemSet:
        return set_from_json(self.set_json)


class Handout(models.Model):
    """What a page for home was made of. The texts that come back name it by its key."""

    key = models.CharField(max_length=16, unique=True)
    # A problem set, or a round as homework/page describes it.
    document = models.JSONField()

    def __str__(self) -> str:
        return self.key
