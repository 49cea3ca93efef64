from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rubrics", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="rubricversion",
            name="waiver",
            field=models.CharField(blank=True, default="", max_length=500),
        ),
    ]
