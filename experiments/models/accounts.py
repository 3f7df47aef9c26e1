from django.conf import settings
from django.db import models


class Invitation(models.Model):
    """A single-use link that makes a teacher's account. Using it deletes it."""

    token = models.CharField(max_length=64, unique=True)
    # Empty for the first teacher's link, which the server prints.
    invited_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="invitations"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class FailedAttempt(models.Model):
    """A wrong password or join code. It is stored so that every worker counts it."""

    # A keyed hash, so that no address or mistyped password is ever kept.
    source = models.CharField(max_length=64, db_index=True)
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Failed attempt {self.pk}"
