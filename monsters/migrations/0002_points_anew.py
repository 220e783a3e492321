"""The stored FP totals are counted again, under each campaign's own rules."""

from django.db import migrations

from monsters.models import points_of
from rules.monsters.block import StatBlock
from rules.tables.book import BOOK


def count_again(apps, schema_editor):
    monsters, house_rules = apps.get_model("monsters", "Monster").objects, apps.get_model("campaign", "HouseRule").objects
    for campaign in set(monsters.values_list("campaign", flat=True)):
        book = BOOK.amended(house_rules.filter(campaign=campaign).order_by("id").values_list("table", "key", "fields"))
        for pk, stored, before in monsters.filter(campaign=campaign).values_list("pk", "stored_block", "points").iterator(100):
            if (points := points_of(StatBlock.model_validate(stored), book)) != before:
                monsters.filter(pk=pk).update(points=points)


class Migration(migrations.Migration):
    dependencies = [("monsters", "0001_initial")]

    operations = [migrations.RunPython(count_again)]
