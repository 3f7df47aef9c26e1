from django.db import models
from django.utils import timezone

from experiments.models.aliases import alias
from experiments.models.classes import Pupil
from experiments.models.lessons import Lesson


class Attendance(models.Model):
    """A pupil in a lesson, and the device that they use."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="attendances")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="attendances")
    # Counts the pupils as they join; it picks the alias.
    number = models.PositiveSmallIntegerField()
    # The device's secret. Empty: nobody has claimed this name.
    token = models.CharField(max_length=64, blank=True, db_index=True)
    # The token that another device would have, which asks the teacher for this name.
    asking_token = models.CharField(max_length=64, blank=True)
    # The browser that claimed this name last. It outlasts the token: see `web/own_lessons`.
    device = models.CharField(max_length=64, db_index=True)
    # The teacher has let that browser open the pupil's earlier lessons.
    sees_earlier = models.BooleanField(default=False)
    # Kept out of this lesson alone, until readmitted.
    removed = models.BooleanField(default=False)
    # The teacher has given this pupil hints in games against the computer.
    hints = models.BooleanField(default=False)
    # Whose device this pupil shares.
    host = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="guest"
    )
    online_until = models.DateTimeField(default=timezone.now)
    waiting_since = models.DateTimeField(null=True, blank=True)
    # The match on the pupil's screen.
    match = models.ForeignKey("Match", models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["lesson", "pupil"], name="attends_once")]

    def __str__(self) -> str:
        return str(self.pupil)

    @property
    def is_online(self) -> bool:
        return self.online_until > timezone.now()

    @property
    def is_claimed(self) -> bool:
        return bool(self.token or self.host_id)

    @property
    def request_key(self) -> str:
        """Tells one device's request from another's, and is too short to stand for its token."""
        return self.asking_token[:8]

    @property
    def projected_name(self) -> str:
        return alias(self.number) if self.lesson.aliases else str(self.pupil)
