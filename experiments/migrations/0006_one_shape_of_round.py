"""A plan's round becomes a plan file's round with an id, and every note {language: text}."""

from typing import Any

from django.db import migrations

# Release 1.0.0 stored none of these.
DEFAULTS = {"kind": "pairs", "new_start_each_game": False, "on_table": False}


def by_language(notes: dict[str, Any]) -> dict[str, Any]:
    return {
        step: entry | {"note": {"*": entry["note"]}} if isinstance(entry["note"], str) else entry
        for step, entry in notes.items()
    }


def file_round(stored: dict[str, Any], number: int) -> dict[str, Any]:
    fields = {"id": str(number), **DEFAULTS, **stored, "notes": by_language(stored["notes"])}
    game = fields.pop("card_json")
    starts = fields.pop("starts_json") or [game["heaps"]]
    return fields | {"game": game, "starts": starts}


def reshape_rounds(apps: Any, schema_editor: Any) -> None:
    plans, rounds = (
        apps.get_model("experiments", name).objects.using(schema_editor.connection.alias)
        for name in ("Plan", "Round")
    )
    for pk, stored in list(plans.values_list("pk", "rounds")):
        reshaped = [file_round(each, number) for number, each in enumerate(stored, start=1)]
        plans.filter(pk=pk).update(rounds=reshaped)
    for pk, notes in list(rounds.values_list("pk", "notes")):
        if (reworded := by_language(notes)) != notes:
            rounds.filter(pk=pk).update(notes=reworded)


class Migration(migrations.Migration):
    dependencies = [("experiments", "0005_give_pupils_variants")]

    operations = [migrations.RunPython(reshape_rounds, migrations.RunPython.noop)]
