"""What was stored before there were teams belongs to `default`, and its admins own the installation."""

from typing import Any

from django.db import migrations
from django.db.models import Q

_ABOUT_A_RUBRIC = r"^(rubric|cases?|trial|alert|corrections|gateway)\."


def file_under_default(apps: Any, schema_editor: Any) -> None:
    User, events = apps.get_model("core", "User"), apps.get_model("core", "AuditEvent").objects
    User.objects.filter(role="admin").update(is_owner=True)
    apps.get_model("core", "Team").objects.get(slug="default").members.set(User.objects.exclude(role="admin"))
    apps.get_model("runs", "Spend").objects.filter(rubric=None).update(team="default")
    apps.get_model("delivery", "Delivery").objects.exclude(channel="email").update(team="default")
    # Their subjects begin with the slug. Naming it lets them follow a rubric that moves.
    about_rubrics = events.filter(
        Q(run_id=None) | Q(action="gateway.passed_on"), action__regex=_ABOUT_A_RUBRIC
    )
    for slug in apps.get_model("rubrics", "Rubric").objects.values_list("slug", flat=True):
        about_rubrics.filter(subject__regex=f"^{slug}([ :]|$)").update(rubric=slug)
    events.filter(run_id=None, rubric="").update(team="default")


class Migration(migrations.Migration):
    dependencies = [("delivery", "0004_teams"), ("runs", "0010_teams")]

    operations = [migrations.RunPython(file_under_default, migrations.RunPython.noop, elidable=True)]
