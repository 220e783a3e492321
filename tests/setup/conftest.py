import shutil
import tempfile
from pathlib import Path

import pytest

from tests.setup.processes import Dunkel


@pytest.fixture
def dunkel(settings):
    """The command line on an empty data folder. Not in tmp_path: root's is closed to PostgreSQL's user."""
    folder = Path(tempfile.mkdtemp(dir="/tmp", prefix="dunkel's $dätä "))
    # On a computer without PostgreSQL, use the one that the tests have already downloaded.
    if (downloads := settings.DATA_DIR / "programs").exists():
        (folder / "programs").symlink_to(downloads)
    dunkel = Dunkel(folder)
    yield dunkel
    dunkel.end_all()
    shutil.rmtree(folder)
