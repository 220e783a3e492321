from django.db import migrations

from journal.mending import mend


def _mend(apps, schema_editor):
    mend(
        apps.get_model("journal", "Page").objects.all(),
        apps.get_model("campaign", "LogEntry")._base_manager.all(),
    )


class Migration(migrations.Migration):
    dependencies = [("journal", "0002_undoable_showings_and_removals")]
    operations = [migrations.RunPython(_mend, migrations.RunPython.noop)]
