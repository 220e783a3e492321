from django.db import migrations

from journal.cues import note_cues
from rules.tables.book import BOOK


def _note(apps, schema_editor):
    pages = apps.get_model("journal", "Page").objects
    for campaign_id in pages.order_by().values_list("campaign", flat=True).distinct():
        note_cues(pages.filter(campaign=campaign_id), BOOK)


class Migration(migrations.Migration):
    dependencies = [("journal", "0007_cues_and_quests")]
    operations = [migrations.RunPython(_note, migrations.RunPython.noop)]
