from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("pipelines", "0001_initial"),
    ]

    operations = [
        migrations.RenameField(
            model_name="steprun",
            old_name="held",
            new_name="stalled",
        ),
    ]
