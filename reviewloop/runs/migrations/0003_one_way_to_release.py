import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("pipelines", "0001_initial"), ("runs", "0002_studio_and_pipelines")]

    operations = [
        # The column stays as it is.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveField(model_name="run", name="pipeline_run_id"),
                migrations.AddField(
                    model_name="run",
                    name="pipeline_run",
                    field=models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="reviews",
                        to="pipelines.pipelinerun",
                    ),
                ),
            ]
        ),
        # A run that was held is simply tried again, and stalls under a code if its cause remains.
        migrations.RemoveIndex(model_name="run", name="runs_to_take"),
        migrations.RemoveField(model_name="run", name="held"),
        migrations.AddField(
            model_name="run", name="stalled_by", field=models.CharField(blank=True, max_length=250)
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                fields=["status", "stalled_by", "rubric", "-priority", "id"], name="runs_to_take"
            ),
        ),
        migrations.AddField(
            model_name="result", name="judge_failed", field=models.BooleanField(default=False)
        ),
        migrations.RunSQL(
            "UPDATE runs_result SET judge_failed = TRUE WHERE note LIKE 'the judge gave no verdict%'",
            migrations.RunSQL.noop,
            elidable=True,
        ),
    ]
