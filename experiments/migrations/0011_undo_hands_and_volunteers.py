from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def number_the_pairs(apps: Any, schema_editor: Any) -> None:
    """Games that were tapped in on the wall belong to no typed count, but must not count twice."""
    games = apps.get_model("experiments", "Match").objects.using(schema_editor.connection.alias)
    games.filter(source="wall", excluded=False).update(pair_number=1, game_number=0)


class Migration(migrations.Migration):
    dependencies = [
        ("experiments", "0010_give_problems_their_seeds"),
    ]

    operations = [
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("state", models.CharField(blank=True, max_length=7)),
                ("fields", models.JSONField(default=dict)),
                ("opened", models.CharField(blank=True, max_length=7)),
                ("last_match", models.PositiveBigIntegerField(default=0)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.RemoveConstraint(
            model_name="prediction",
            name="one_vote_each",
        ),
        migrations.AddField(
            model_name="attendance",
            name="asking_token",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="lesson",
            name="other_rounds",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="lesson",
            name="pupils",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="lesson",
            name="reached_at",
            field=models.CharField(blank=True, max_length=255),
        ),
        migrations.AddField(
            model_name="match",
            name="computer_seat",
            field=models.CharField(
                blank=True, choices=[("first", "first"), ("second", "second")], max_length=6
            ),
        ),
        migrations.AddField(
            model_name="prediction",
            name="again",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="round",
            name="hands_again",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="round",
            name="marks",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="round",
            name="tables",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AlterField(
            model_name="lesson",
            name="step",
            field=models.CharField(
                choices=[
                    ("join", "Join"),
                    ("warm-up", "Warm-up"),
                    ("vote", "Predict"),
                    ("play", "Play"),
                    ("look", "Look at the results"),
                    ("conjecture", "Guess the rule"),
                    ("explain", "Explain"),
                    ("revote", "Vote again"),
                    ("compare", "See what changed"),
                    ("exit", "Exit questions"),
                ],
                default="join",
                max_length=12,
            ),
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
                    ("wall", "Counted on the projector"),
                    ("board", "On the projector's board"),
                ],
                default="live",
                max_length=6,
            ),
        ),
        migrations.AddConstraint(
            model_name="prediction",
            constraint=models.UniqueConstraint(
                fields=("round", "pupil", "again"), name="one_vote_each"
            ),
        ),
        migrations.AddField(
            model_name="change",
            name="lesson",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="history",
                to="experiments.lesson",
            ),
        ),
        migrations.AddField(
            model_name="change",
            name="round",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="experiments.round",
            ),
        ),
        migrations.RunPython(number_the_pairs, migrations.RunPython.noop),
    ]
