from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ModelPrice",
            fields=[
                ("model", models.CharField(max_length=200, primary_key=True, serialize=False)),
                ("input", models.DecimalField(decimal_places=6, max_digits=12)),
                ("output", models.DecimalField(decimal_places=6, max_digits=12)),
                ("cache_read", models.DecimalField(decimal_places=6, max_digits=12, null=True)),
                ("cache_write", models.DecimalField(decimal_places=6, max_digits=12, null=True)),
            ],
        ),
        migrations.AddField(
            model_name="event",
            name="pipeline_run_id",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="event",
            name="run_id",
            field=models.BigIntegerField(null=True),
        ),
    ]
