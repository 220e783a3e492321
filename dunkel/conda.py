"""Installs a program from conda-forge. By hand: python -m dunkel.conda PACKAGE FOLDER"""

import asyncio
import sys
import tempfile
from pathlib import Path


def install(spec: str, prefix: Path) -> None:
    with tempfile.TemporaryDirectory(dir=prefix.parent, prefix=".cache-") as cache:
        asyncio.run(_install(spec, prefix, Path(cache)))


async def _install(spec: str, prefix: Path, cache: Path) -> None:
    import rattler  # Large, and most computers never need it.

    records = await rattler.solve(
        ["conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    megabytes = sum(record.size or 0 for record in records) / 1e6
    print(f"Fetching {len(records)} packages, {megabytes:.0f} MB. This happens once.", file=sys.stderr)
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=True)


if __name__ == "__main__":
    install(sys.argv[1], Path(sys.argv[2]).absolute())
