"""Nothing that is added to the product is forgotten by the archive."""

from pathlib import Path

import pytest
from django.apps import apps

from exchange.archive.format import VERSION
from exchange.archive.tables import LEFT_OUT, TABLES
from exchange.archive.upgrades import UPGRADES
from tests.test_architecture import LAYERS, package_of

ADVICE = "Decide on it in exchange/archive/tables.py."


def test_every_model_is_exported_or_left_out_for_a_stated_reason():
    models = apps.get_models(include_auto_created=True)
    ours = [each._meta.label for each in models if package_of(each) in LAYERS and not each._meta.proxy]
    assert sorted([*(table.model._meta.label for table in TABLES), *LEFT_OUT]) == sorted(ours), ADVICE


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_every_field_is_exported_or_left_out_for_a_stated_reason(table):
    decided = [*(each.field.name for each in table.columns), *table.left_out, table.campaign_field]
    assert sorted(filter(None, decided)) == sorted(table.stored_fields), ADVICE
    assert table.codecs.keys() <= {each.name for each in table.columns}


def test_every_older_version_has_a_way_up():
    assert sorted(UPGRADES) == list(range(1, VERSION))


def test_the_manual_names_every_table():
    manual = (Path(__file__).parents[2] / "docs/archive.md").read_text()
    assert [table.name for table in TABLES if f"`{table.name}`" not in manual] == []
