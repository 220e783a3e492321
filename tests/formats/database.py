"""Makes the SQL dump that every later version must open: `python -m tests.formats.database v1`."""

import sys
from pathlib import Path

from dunkel.host import default_data_folder
from tests.setup.processes import on_empty_folder


def make(version):
    folder = Path(__file__).resolve().parent / version
    if any(folder.glob("database.sql*")):
        sys.exit(f"{folder} has its dump, and a released one is never made again.")
    # A data folder of its own, so that nobody's real campaign can end up in the repository.
    with on_empty_folder(default_data_folder("dunkel-tests") / "programs") as dunkel:
        code = f"from tests.formats.survey import freeze_demo; freeze_demo({str(folder)!r})"
        result = dunkel.run("shell", "--no-imports", "-c", code)
    if result.returncode:
        sys.exit(result.stderr)
    print(f"Wrote database.sql.gz and database.json in {folder}.")


if __name__ == "__main__":
    make(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
