import gc
from unittest.mock import patch

import pytest
from django.db.backends.postgresql.operations import DatabaseOperations
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from rolls import actions as rolls
from rules.dice import seeded_roller
from rules.underworld import tuning
from tests.cast import Cast
from tests.table.evening import Evening

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _seeded_dice_and_no_leftover_language(monkeypatch):
    monkeypatch.setattr(rolls, "roller", seeded_roller(1))
    yield
    translation.deactivate()


@pytest.fixture
def dice(monkeypatch):
    """A list of the faces that the server will roll next."""
    faces = []

    def next_face(sides):
        assert faces, f"An unexpected d{sides} was rolled"
        return faces.pop(0)

    monkeypatch.setattr(rolls, "roller", next_face)
    return faces


@pytest.fixture(autouse=True)
def hasty_tuning(request, monkeypatch):
    """Sweeps send the generator's form hundreds of times."""
    if not request.node.get_closest_marker("real_tuning"):
        monkeypatch.setattr(tuning.Tuner, "risk", lambda *_arguments: 1)
        monkeypatch.setattr(tuning, "_MOST_TRIES", 1)


@pytest.fixture(autouse=True, scope="session")
def _quick_emptying():
    """TRUNCATE makes new files for every table and index, after each test that commits."""

    def deleting(_operations, _style, tables, **_options):
        return ["SET LOCAL session_replication_role = replica", *(f'DELETE FROM "{each}"' for each in tables)]

    with patch.object(DatabaseOperations, "sql_flush", deleting):
        yield


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def evening(cast, dice):
    return Evening(cast, dice)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The journeys are the longest. Run last, they would leave one worker with nothing to do."""
    items.sort(key=lambda item: "journeys" not in item.path.parts)


def pytest_collection_finish():
    """Or the collector walks all of Django and every test again and again."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
