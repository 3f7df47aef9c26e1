from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("experiments", "0012_home_and_groups")]

    operations = [
        migrations.AddField(
            model_name="match", name="seed", field=models.CharField(blank=True, max_length=32)
        ),
    ]
