from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("escalations", "0008_teams")]

    operations = [migrations.RenameModel("Editor", "Exclusion")]
