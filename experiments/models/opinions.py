"""What pupils think, before and after they play."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from experiments.models.classes import Pupil
from experiments.models.lessons import Round


class Prediction(models.Model):
    class Choice(models.TextChoices):
        FIRST = "first", _("The first player wins")
        SECOND = "second", _("The second player wins")
        LUCK = "luck", _("It is luck")

    round = models.ForeignKey(Round, models.CASCADE, related_name="predictions")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="predictions")
    choice = models.CharField(max_length=6, choices=Choice)
    # Cast in the second vote, which follows its round.
    again = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "pupil", "again"], name="one_vote_each")
        ]

    def __str__(self) -> str:
        return self.get_choice_display()


class Conjecture(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="conjectures")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="conjectures")
    text = models.CharField(max_length=300, blank=True)
    # The positions that the pupil thinks are losing, each a list of heaps.
    marks = models.JSONField(default=list, blank=True)
    # Picked by the teacher for the projector.
    shown = models.BooleanField(default=False)
    # Sent when the answer could be seen. It stands beside the pupil's earlier rule.
    late = models.BooleanField(default=False)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["round", "pupil", "late"], name="one_rule_each")
        ]

    def __str__(self) -> str:
        return self.text
