import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("experiments", "0011_undo_hands_and_volunteers"),
    ]

    operations = [
        migrations.CreateModel(
            name="Handout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=16, unique=True)),
                ("document", models.JSONField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="quiz",
            name="one_quiz_a_step",
        ),
        migrations.AddField(
            model_name="answer",
            name="upload",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="answers",
                to="experiments.upload",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="own_cells",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="pupil",
            name="group",
            field=models.CharField(blank=True, max_length=120),
        ),
        migrations.AddField(
            model_name="round",
            name="from_home",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="match",
            name="source",
            field=models.CharField(
                choices=[
                    ("live", "On two devices"),
                    ("shared", "On one device"),
                    ("paper", "On the table"),
                    ("file", "From a file"),
                    ("home", "From home"),
                    ("wall", "Counted on the projector"),
                    ("board", "On the projector's board"),
                ],
                default="live",
                max_length=6,
            ),
        ),
        migrations.AlterField(
            model_name="quiz",
            name="step",
            field=models.CharField(
                choices=[
                    ("warm-up", "Warm-up"),
                    ("exit", "Exit questions"),
                    ("homework", "Homework"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddConstraint(
            model_name="quiz",
            constraint=models.UniqueConstraint(
                condition=models.Q(("step", "homework"), _negated=True),
                fields=("lesson", "step"),
                name="one_quiz_a_step",
            ),
        ),
    ]
