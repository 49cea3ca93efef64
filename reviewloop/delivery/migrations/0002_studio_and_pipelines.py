from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("delivery", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="webhook",
            name="gets_pipelines",
            field=models.BooleanField(default=False),
        ),
    ]
