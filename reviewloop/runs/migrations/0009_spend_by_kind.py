import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rubrics", "0002_studio_and_pipelines"),
        ("runs", "0008_who_wrote_a_round"),
    ]

    operations = [
        migrations.CreateModel(
            name="Spend",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("run", "Runs"),
                            ("desk", "Judging what people release"),
                            ("passed_on", "Gateway replies with no text to review"),
                            ("pipeline", "Pipelines' other steps"),
                            ("studio", "Trials in the studio"),
                            ("other", "Evaluations and doctor"),
                        ],
                        max_length=10,
                    ),
                ),
                ("span", models.PositiveIntegerField()),
                ("start", models.BigIntegerField()),
                ("calls", models.PositiveBigIntegerField()),
                ("unpriced_calls", models.PositiveBigIntegerField()),
                ("nano_usd", models.PositiveBigIntegerField()),
                (
                    "rubric",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="rubrics.rubric",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["span", "start"], name="spend_by_block")],
            },
        ),
    ]
