"""The sets that a teacher may use."""

from typing import Any

from django.contrib.auth.models import User

from nimclass.problems import ready_documents


def sets_for(teacher: User) -> dict[str, dict[str, Any]]:
    """Each set's JSON by its key: the teacher's own by their ids, then the ready ones by name."""
    return {str(saved.pk): saved.set_json for saved in teacher.sets.all()} | {**ready_documents()}
