"""Measures how many real stat blocks convert rightly, and how time grows with the size of the input.

    python -m benchmarks.conversion FOLDER

FOLDER holds srd35/monsters/*.md, pathfinder/creatures/*.json and 5e/5e-SRD-Monsters.json;
docs/conversion.md names their sources. The expected figures are read here, from the structure of the files,
with no code of the converter's.
Pasted forms are made by setting the same stat blocks as a browser, a Markdown file or a PDF gives them.
"""

import html
import json
import re
import sys
import textwrap
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from monsters.conversion import MAX_MONSTERS, ConvertedMonster, convert
from rules.text import Refused

Figures = dict[str, int | None]
Table = list[list[str]]
Sample = tuple[bytes | str, list[Figures]]
ATTRIBUTES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SAVES = ("fortitude", "reflex", "will")


def number(text: str, after: str = "") -> int | None:
    found = re.search(rf"{after}[ _]*([-+]?\d+|—|-)", text.replace("–", "-"))
    return int(found[1]) if found and found[1][-1].isdigit() else None


def figures(life: int | None, armour: str, attack: str, scores: list[str], saves: list[str]) -> Figures:
    normal = number(armour) or 0
    parts = armour.partition("(")[2].partition(")")[0].split(",")
    shield = sum(number(part) or 0 for part in parts if "shield" in part or "buckler" in part)
    return {
        "life": life,
        "combat_value": number(attack),
        "defence.normal": normal,
        "defence.touch": number(armour, "touch"),
        "defence.behind": normal - shield,
        **{
            f"attributes.{key}": None if score is None else (score - 10) // 2
            for key, score in zip(ATTRIBUTES, map(number, scores), strict=True)
        },
        **{f"saves.{key}": number(save) for key, save in zip(SAVES, saves, strict=True)},
    }


def tables_of(text: str) -> list[Table]:
    return [
        [[" ".join(cell.text().split()) for cell in row.css("th, td")] for row in table.css("tr")]
        for table in LexborHTMLParser(text).css("table")
    ]


def expected_in_columns(table: Table) -> Iterator[Figures]:
    rows = {row[0].strip(" :"): row for row in table}
    if "Hit Dice" not in rows or "Saves" not in rows:
        return
    for column in range(1, len(rows["Saves"])):
        cell = {label: row[column] for label, row in rows.items()}
        overflow = "".join(f" {label}" for label in rows if "flat-footed" in label)
        yield figures(
            number(cell["Hit Dice"], r"\("),
            (cell.get("Armor Class") or cell["AC"]) + overflow,
            cell["Base Attack/Grapple"],
            [cell["Abilities"].partition(key[:3].title())[2] for key in ATTRIBUTES],
            [cell["Saves"].partition(word)[2] for word in ("Fort", "Ref", "Will")],
        )


def expected_in_document(text: str) -> Iterator[Figures]:
    tables = tables_of(text)
    for table, following in zip(tables, [*tables[1:], []], strict=True):
        yield from expected_in_columns(table)
        if table[1][:2] == ["Age", "Size"]:
            for row, more in zip(table[2:], following[2:], strict=False):
                if len(row) > 13:
                    yield figures(number(row[2], r"\("), more[3], row[9], row[3:9], row[11:14])


def expected_pathfinder(entry: dict[str, Any]) -> Figures:
    scores, saves = [entry[key] for key in ATTRIBUTES], [entry[key] for key in SAVES]
    return figures(number(entry["hp"]), entry["ac"], entry["base_attack"], scores, saves)


def expected_5e(entry: dict[str, Any]) -> Figures:
    worn = [each for each in entry["armor_class"] if each["type"] == "armor"]
    armour = (worn or entry["armor_class"])[0]
    shield = "(+2 shield)" * any(item["index"] == "shield" for item in armour.get("armor", []))
    trained = {each["proficiency"]["index"]: each["value"] for each in entry["proficiencies"]}
    saves = [
        str(trained.get(f"saving-throw-{key[:3]}", (entry[key] - 10) // 2))
        for key in ("constitution", "dexterity", "wisdom")
    ]
    line = f"{armour['value']} {shield} touch {10 + (entry['dexterity'] - 10) // 2}"
    scores = [str(entry[key]) for key in ATTRIBUTES]
    return figures(entry["hit_points"], line, str(entry["proficiency_bonus"]), scores, saves)


def as_tabs(table: Table) -> str:
    return "Creature\n" + "\n".join("\t".join(row) for row in table)


def as_pipes(table: Table) -> str:
    rows = [f"| {f'**{row[0]}**' if row[0] else ''} | {' | '.join(row[1:])} |" for row in table]
    return "\n".join(["## Creature", "", rows[0], "|---" * len(table[0]) + "|", *rows[1:]])


def as_lines(table: Table) -> str:
    blocks = (
        "Creature\n" + "\n".join(f"{row[0]} {row[column]}".strip() for row in table)
        for column in range(1, len(table[-1]))
    )
    return "\n\n".join(blocks)


def as_pdf(text: str, width: int) -> str:
    lines = [part for line in text.replace("fl", "ﬂ").split("\n") for part in textwrap.wrap(line, width)]
    pages = (lines[start : start + 17] for start in range(0, len(lines), 17))
    return "".join("\n".join(page) + f"\nCHAPTER 1: MONSTERS\n{100 + n}\n" for n, page in enumerate(pages))


def as_pathfinder_text(entry: dict[str, Any]) -> str:
    def line(separator: str, **labels: str) -> str:
        return separator.join(f"{label} {entry[key]}" for key, label in labels.items() if key in entry)

    spells = [f"{name.title()} {text}" for each in entry.get("spells", []) for name, text in each.items()]
    subtype = f" ({entry['creature_subtype']})" if "creature_subtype" in entry else ""
    lines = [
        f"{entry['name']} CR {entry['cr']}\nXP {entry['xp']}",
        f"{entry['alignment']} {entry['size']} {entry['creature_type'].lower()}{subtype}",
        line("; ", init="Init", senses="Senses"),
        "DEFENSE",
        line("\n", aura="Aura", ac="AC", hp="hp"),
        line(", ", fortitude="Fort", reflex="Ref", will="Will"),
        line("; ", defensive_abilities="Defensive Abilities", dr="DR", immune="Immune", sr="SR"),
        "OFFENSE",
        line("\n", speed="Speed", melee="Melee", ranged="Ranged", special_attacks="Special Attacks"),
        *spells,
        "STATISTICS",
        line(", ", **{key: key[:3].title() for key in ATTRIBUTES}),
        line("; ", base_attack="Base Atk", cmb="CMB", cmd="CMD"),
        line("\n", feats="Feats", skills="Skills", environment="Environment", treasure="Treasure"),
    ]
    text = "\n".join(filter(None, lines)).replace("<p", "\n<p")
    return html.unescape(re.sub("<[^>]*>", "", text))


def samples(folder: Path) -> dict[str, list[Sample]]:
    documents = [path.read_bytes() for path in sorted(folder.glob("srd35/monsters/*.md"))]
    tables = [
        (table, expected)
        for document in documents
        for table in tables_of(document.decode())
        if (expected := list(expected_in_columns(table)))
    ]
    files = [path.read_bytes() for path in sorted(folder.glob("pathfinder/creatures/*.json"))]
    creatures = [(data, entry) for data in files if "hp" in (entry := json.loads(data))]
    fifth = (folder / "5e/5e-SRD-Monsters.json").read_bytes()

    def set_as(form: Callable[[Table], str]) -> list[Sample]:
        return [(form(table), expected) for table, expected in tables]

    def pathfinder_as(form: Callable[[str], str]) -> list[Sample]:
        return [(form(as_pathfinder_text(entry)), [expected_pathfinder(entry)]) for _, entry in creatures]

    return {
        "3.5, HTML in Markdown": [(data, list(expected_in_document(data.decode()))) for data in documents],
        "Pathfinder JSON": [(data, [expected_pathfinder(entry)]) for data, entry in creatures],
        "5e JSON": [(fifth, [expected_5e(entry) for entry in json.loads(fifth)])],
        "3.5 set as a browser copy": set_as(as_tabs),
        "3.5 set as pipe tables": set_as(as_pipes),
        "3.5 set as plain lines": set_as(as_lines),
        **{
            f"3.5 set as a PDF, {width} wide": set_as(lambda table, w=width: as_pdf(as_lines(table), w))  # type: ignore[misc]
            for width in (34, 55)
        },
        "Pathfinder set as text": pathfinder_as(str),
        "Pathfinder set as a PDF, 34 wide": pathfinder_as(lambda text: as_pdf(text, 34)),
        "Pathfinder set as a PDF, 55 wide": pathfinder_as(lambda text: as_pdf(text, 55)),
    }


def wrong_fields(monster: ConvertedMonster, expected: Figures) -> list[str]:
    listing = monster.listing()
    wrong = []
    for field, value in expected.items():
        group, _, key = field.partition(".")
        if (listing[group][key] if key else listing[group]) != value:
            wrong.append(field)
    return wrong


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
                print(f"  {monster.name}: {', '.join(wrong)}")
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
    forms = samples(folder)
    for form, cases in forms.items():
        report_rate(form, cases)
    print("\nProcessor time")
    for form in ("3.5, HTML in Markdown", "Pathfinder JSON", "5e JSON", "3.5 set as a PDF, 55 wide"):
        report_time(form, forms[form])


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_dir():
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
