from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0004_teams"),
    ]

    operations = [
        migrations.AddField(
            model_name="auditevent",
            name="by_command",
            field=models.BooleanField(null=True),
        ),
    ]
