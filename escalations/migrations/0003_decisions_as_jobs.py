from django.db import migrations

# Only a release that has not taken effect yet has slow criteria ahead of it.
DONE = """
    UPDATE escalations_decision SET status = 'done'
    WHERE commit_at IS NULL OR action IN ('reject', 'send_back')
        OR escalation_id IN (SELECT id FROM escalations_escalation WHERE kind = 'audit')
"""
EDITORS = """
    INSERT INTO escalations_editor (run_id, user_id, mended_input)
    SELECT run_id, by_id, input_patch IS NOT NULL FROM escalations_decision WHERE four_eyes AND commit_at IS NULL
"""


class Migration(migrations.Migration):
    dependencies = [("escalations", "0002_one_way_to_release")]

    operations = [migrations.RunSQL([DONE, EDITORS], migrations.RunSQL.noop, elidable=True)]
