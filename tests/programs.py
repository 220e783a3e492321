"""Programs that some tests need, and that .ci/run installs."""

import os
import shutil
import sys
from pathlib import Path

import pytest


def needed(*names):
    """The path of the first that is installed. Without any the test is skipped, but in CI it fails."""
    folders = os.pathsep.join([*os.get_exec_path(), str(Path(sys.prefix, "programs", "bin"))])
    if found := next(filter(None, (shutil.which(name, path=folders) for name in names)), None):
        return found
    return (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{names[0]} is not installed.")
