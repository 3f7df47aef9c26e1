"""Apart from 0008, since PostgreSQL will not alter a table that its transaction has updated."""

from typing import Any

from django.db import migrations, models
from django.db.models.functions import Cast, Coalesce, Concat


def drop_hidden_classes(apps: Any, schema_editor: Any) -> None:
    """A class with no teacher held an upload or a deletion that was cut short. No page saw it."""
    classes = apps.get_model("experiments", "SchoolClass").objects
    classes.using(schema_editor.connection.alias).filter(teacher=None).delete()


def name_devices(apps: Any, schema_editor: Any) -> None:
    """Two pupils on one device get one name for it. No browser's own key is like these."""
    attendances = apps.get_model("experiments", "Attendance").objects
    owner = Coalesce("host_id", "id", output_field=models.BigIntegerField())
    name = Concat(models.Value("attendance "), Cast(owner, models.CharField()))
    attendances.using(schema_editor.connection.alias).filter(device="").update(device=name)


class Migration(migrations.Migration):
    dependencies = [("experiments", "0006_one_shape_of_round")]

    operations = [
        migrations.RunPython(drop_hidden_classes, migrations.RunPython.noop),
        migrations.RunPython(name_devices, migrations.RunPython.noop),
    ]
