from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0009_spend_by_kind"),
        ("studio", "0003_forms_sent_once"),
    ]

    operations = [
        migrations.AddField(
            model_name="trial",
            name="learned_from",
            field=models.ManyToManyField(related_name="+", to="runs.run"),
        ),
        migrations.AlterField(
            model_name="change",
            name="passes",
            field=models.BooleanField(null=True),
        ),
        migrations.AlterField(
            model_name="trial",
            name="kind",
            field=models.CharField(
                choices=[
                    ("judge", "Judge"),
                    ("loop", "Loop"),
                    ("cases", "Cases"),
                    ("planted", "Planted"),
                    ("gate", "Gate"),
                    ("backtest", "Backtest"),
                    ("improve", "Improve"),
                ],
                max_length=10,
            ),
        ),
    ]
