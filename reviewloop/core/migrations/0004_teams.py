from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import reviewloop.core.db


def add_default_team(apps: Any, schema_editor: Any) -> None:
    apps.get_model("core", "Team").objects.create(slug="default")


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0003_forms_sent_once"),
    ]

    operations = [
        migrations.CreateModel(
            name="Team",
            fields=[
                ("slug", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("daily_limit_usd", models.DecimalField(decimal_places=4, max_digits=12, null=True)),
            ],
            options={
                "ordering": ["slug"],
            },
        ),
        migrations.RunPython(add_default_team, migrations.RunPython.noop, elidable=True),
        migrations.AlterModelManagers(
            name="user",
            managers=[],
        ),
        migrations.AddField(
            model_name="auditevent",
            name="rubric",
            field=models.CharField(blank=True, default="", max_length=64),
        ),
        migrations.AddField(
            model_name="token",
            name="expires_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="token",
            name="rubrics",
            field=reviewloop.core.db.VerbatimJson(null=True),
        ),
        migrations.AddField(
            model_name="token",
            name="teams",
            field=reviewloop.core.db.VerbatimJson(null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="identity",
            field=models.CharField(max_length=64, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="user",
            name="is_owner",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="workerseen",
            name="without_broker",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="mark",
            name="name",
            field=models.CharField(max_length=100, primary_key=True, serialize=False),
        ),
        migrations.AddField(
            model_name="auditevent",
            name="team",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="core.team",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="teams",
            field=models.ManyToManyField(related_name="members", to="core.team"),
        ),
    ]
