"""Make .venv hold the requirement files named as arguments. Does nothing when it already does."""

import fcntl
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"


def _create() -> None:
    print("Creating .venv ...", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)], stdout=subprocess.DEVNULL):
        sys.exit(f"Cannot create {VENV}. On Debian and Ubuntu, install the package python3-venv.")


def _works() -> bool:
    """False also after an interrupted creation, or an upgrade of the Python that it was made from."""
    python = VENV / "bin/python"
    has_pip = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('pip'))"
    return python.exists() and subprocess.call([python, "-I", "-c", has_pip]) == 0


def _install(name: str) -> None:
    wanted, installed = (ROOT / name).read_bytes(), VENV / f"installed-{name}"
    if installed.exists() and installed.read_bytes() == wanted:
        return
    print(f"Installing {name} ...", file=sys.stderr)
    pip = [str(VENV / "bin/python"), "-m", "pip", "--disable-pip-version-check"]
    if subprocess.call([*pip, "install", "--quiet", "--requirement", str(ROOT / name)]):
        sys.exit(f"Cannot install {name}: see pip's message above.")
    installed.write_bytes(wanted)


if __name__ == "__main__":
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # bin/start and bin/test may be started together.
        if not _works():
            _create()
        for requirements in sys.argv[1:]:
            _install(requirements)
