from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("studio", "0007_trimmed_references")]

    operations = [migrations.AddField("case", "should_hold", models.BooleanField(null=True))]
