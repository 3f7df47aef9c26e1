import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("experiments", "0007_drop_hidden_classes_and_name_devices"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="attendance",
            name="device",
            field=models.CharField(db_index=True, max_length=64),
        ),
        migrations.AlterField(
            model_name="schoolclass",
            name="purpose",
            field=models.CharField(
                blank=True, choices=[("demo", "Demo"), ("rehearsal", "Rehearsal")], max_length=9
            ),
        ),
        migrations.AlterField(
            model_name="schoolclass",
            name="teacher",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="classes",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
