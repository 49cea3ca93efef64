import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("pipelines", "0003_teams"),
    ]

    operations = [
        migrations.AddField(
            model_name="pipelinerun",
            name="copy_of",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="pipelines.pipelinerun",
            ),
        ),
    ]
