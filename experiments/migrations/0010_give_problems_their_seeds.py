"""A problem's seed is what its worksheet was dealt by: its set's key, and its place."""

from typing import Any

from django.db import migrations

READY_KEYS = {
    "Joke games": "joke",
    "Symmetry": "symmetry",
    "Making a fixed total": "complement",
    "Working backwards": "graph",
    "Misère play": "misere",
    "Binary": "binary",
    "The exam’s three questions": "exam",
}


def give_seeds(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("experiments", model).objects.using(schema_editor.connection.alias)

    saved = {row.pk: row.set_json for row in rows("SavedSet")}
    for model, field in (("SavedSet", "set_json"), ("Quiz", "set_json"), ("Plan", "exit_set_json")):
        for row in rows(model).exclude(**{f"{field}__isnull": True}):
            document = getattr(row, field)
            if key := row.pk if model == "SavedSet" else key_of_copy(document, saved):
                for number, problem in enumerate(document["problems"], start=1):
                    problem["seed"] = f"{key} {number}"
                row.save(update_fields=[field])


def key_of_copy(copy: Any, saved: dict[int, Any]) -> object:
    """A copy has a ready set's titles, or else its set's ids of problems or title."""
    title = copy.get("title")
    if isinstance(title, dict):
        return READY_KEYS.get(title.get("en", ""))
    ids = {problem.get("id") for problem in copy["problems"]}
    by_id = [pk for pk, each in saved.items() if any(p["id"] in ids for p in each["problems"])]
    return next(iter(by_id or [pk for pk, each in saved.items() if each["title"] == title]), None)


class Migration(migrations.Migration):
    dependencies = [("experiments", "0009_order_former_names_and_shown_answers")]

    operations = [migrations.RunPython(give_seeds)]
