from dataclasses import dataclass
from pathlib import Path

import pytest
from django.test import override_settings

from tests.setup.databases import built_in, command, contents, new_database, using
from tests.setup.processes import on_empty_folder


@pytest.fixture
def dunkel(settings):
    """The command line on an empty data folder."""
    with on_empty_folder(settings.DATA_DIR / "programs") as dunkel:
        yield dunkel


@dataclass(frozen=True)
class LivedIn:
    name: str
    backup: Path
    contents: dict


@pytest.fixture(scope="session")
def lived_in(django_db_blocker, tmp_path_factory):
    """The demo in a database of its own, migrated once for all who copy it or restore its backup."""
    backup = tmp_path_factory.mktemp("lived-in") / "demo's $bäckup.dump"
    with new_database() as name:
        with django_db_blocker.unblock(), override_settings(MIGRATION_MODULES={}), using(built_in(name)):
            command("migrate")
            command("demo")
            command("backup", backup)
            found = contents()
        yield LivedIn(name, backup, found)
