from django.db import migrations, models

ABOUT = """
    UPDATE studio_case SET about = COALESCE((SELECT reference FROM runs_run WHERE id = run_id), reference)
"""


class Migration(migrations.Migration):
    dependencies = [("studio", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="case", name="about", field=models.CharField(max_length=200, null=True)
        ),
        migrations.RunSQL(ABOUT, migrations.RunSQL.noop, elidable=True),
    ]
