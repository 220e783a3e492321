"""Measures how many real stat blocks convert rightly, and how time grows with the size of the input.

    python -m benchmarks.conversion FOLDER

docs/conversion.md names the files of FOLDER. The expected figures are read from their structure, with no
code of the converter's.
"""

import re
import sys
import time
from pathlib import Path

from benchmarks.conversion import fifth_edition, third_edition
from benchmarks.conversion.expected import Figures, Sample
from monsters.conversion import MAX_MONSTERS, ConvertedMonster, convert
from rules.text import Refused

_TIMED = (
    "3.5, HTML in Markdown",
    "Pathfinder JSON",
    "3.5 set as a PDF, 55 wide",
    "5e-database's JSON",
    "5e of 2024, Markdown",
    "5e set for Obsidian",
)
_WARNED_UNDER = {"first_bonus": "attacks", "routine": "attacks"}


def found_in(monster: ConvertedMonster) -> Figures:
    listing, attacks = monster.listing(), monster.attacks or []
    return {
        **listing,
        **{
            f"{group}.{key}": value
            for group in ("defence", "attributes", "saves")
            for key, value in listing[group].items()
        },
        "attacks": {
            (each.bonus, each.damage, tuple(extra.damage for extra in each.extra_damage if extra.dc is None))
            for each in attacks
            if each.damage and each.bonus is not None
        },
        "first_bonus": attacks[0].bonus if attacks else None,
        "routine": {each.name: each.count for each in attacks if each.routine == 0},
    }


def wrong_fields(monster: ConvertedMonster, expected: Figures) -> dict[str, tuple[object, object]]:
    """A name may differ in its letter case and spacing."""
    found = found_in(monster)
    found, expected = (each | {"name": re.sub(r"\s", "", each["name"]).lower()} for each in (found, expected))
    return {
        _WARNED_UNDER.get(key, key): (found[key], value)
        for key, value in expected.items()
        if found[key] != value
    }


def report_rate(form: str, cases: list[Sample]) -> None:
    right = warned = total = 0
    for data, expected in cases:
        total += len(expected)
        try:
            monsters = convert(data)
        except Refused:
            monsters = []
        if len(monsters) != len(expected):
            print(f"  found {len(monsters)} of {len(expected)} in {data[:60]!r}")
            continue
        for monster, values in zip(monsters, expected, strict=True):
            wrong = wrong_fields(monster, values)
            right += not wrong
            warned += bool(wrong) and set(wrong) <= {warning.field for warning in monster.warnings}
            if wrong:
                print(f"  {monster.name}, found and expected: {wrong}")
    print(
        f"{form}: {right} of {total} right, {warned} wrong with a warning, {total - right - warned} without"
    )


def report_time(form: str, cases: list[Sample]) -> None:
    timings = []
    for megabytes in (1, 2, 4, 8):
        parts, size, count = [], 0, 0
        for data, expected in cases * 100:
            part = data if isinstance(data, bytes) else data.encode()
            if size > megabytes * 1e6 or count + len(expected) > MAX_MONSTERS:
                break
            parts.append(part)
            size, count = size + len(part), count + len(expected)
        start = time.process_time()
        found = len(convert(b"\n\n".join(parts)))
        timings.append(f"{size / 1e6:.1f} MB, {found} monsters: {time.process_time() - start:.1f} s")
    print(f"{form}: " + "; ".join(timings))


def main(folder: Path) -> None:
    forms = third_edition.samples(folder) | fifth_edition.samples(folder / "5e")
    for form, cases in forms.items():
        report_rate(form, cases)
    print("\nProcessor time")
    for form in _TIMED:
        report_time(form, forms[form])


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_dir():
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
