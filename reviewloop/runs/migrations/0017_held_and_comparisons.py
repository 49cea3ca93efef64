from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0016_search"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="held",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="spend",
            name="kind",
            field=models.CharField(
                choices=[
                    ("run", "Runs"),
                    ("desk", "Judging what people release"),
                    ("passed_on", "Gateway replies with no text to review"),
                    ("pipeline", "Pipelines' other steps"),
                    ("comparison", "Comparing pipelines' versions"),
                    ("studio", "Trials in the studio"),
                    ("other", "Evaluations and doctor"),
                ],
                max_length=10,
            ),
        ),
    ]
