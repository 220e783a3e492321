"""Campaigns keep the GM's nod, and rolls that were made under rules since changed are closed to fate."""

from django.db import migrations

KEEP_THE_NOD = """
    UPDATE campaign_campaign SET stored_options = '{"fate_needs_nod": true}'::jsonb || stored_options
"""
# They stay behind in their scene. The campaign and its other rolls move on to the next.
CLOSE_TO_FATE = """
    WITH outdated AS (
        SELECT roll.id, campaign.id AS campaign_id, campaign.scene
        FROM rolls_roll AS roll
        JOIN game_sessions_play AS play USING (entry_id)
        JOIN campaign_logentry AS entry ON entry.id = roll.entry_id
        JOIN campaign_campaign AS campaign ON campaign.id = entry.campaign_id AND campaign.scene = roll.scene
        WHERE roll.step <> '' AND play.script -> 'rules' IS NULL
            AND play.script ->> 'kind' IN ('assault', 'danger', 'casting', 'turning', 'opposed')
    ), others AS (
        UPDATE rolls_roll AS roll SET scene = roll.scene + 1
        FROM campaign_logentry AS entry
        WHERE entry.id = roll.entry_id AND roll.id NOT IN (SELECT id FROM outdated)
            AND (entry.campaign_id, roll.scene) IN (SELECT campaign_id, scene FROM outdated)
    )
    UPDATE campaign_campaign SET scene = scene + 1 WHERE id IN (SELECT campaign_id FROM outdated)
"""


class Migration(migrations.Migration):
    dependencies = [("game_sessions", "0003_actions_and_follow_ups"), ("rolls", "0003_time_of_an_attempt")]

    operations = [migrations.RunSQL(KEEP_THE_NOD), migrations.RunSQL(CLOSE_TO_FATE)]
