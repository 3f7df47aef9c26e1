from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("experiments", "0008_a_class_has_a_teacher")]

    operations = [
        migrations.AddField(
            model_name="pupil",
            name="place",
            field=models.PositiveSmallIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="pupil",
            name="former_names",
            # Nothing says what the pupils who are here already were called before.
            field=models.JSONField(default=lambda: ["?"], editable=False),
        ),
        migrations.AlterField(
            model_name="pupil",
            name="former_names",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AlterModelOptions(
            name="pupil",
            options={
                "ordering": [models.F("place").asc(nulls_last=True), "sort_key", "key", "namesake"]
            },
        ),
        migrations.AddField(
            model_name="quiz", name="shown", field=models.PositiveSmallIntegerField(default=0)
        ),
    ]
