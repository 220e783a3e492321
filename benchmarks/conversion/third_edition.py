"""3.5 and Pathfinder: the files, and the same stat blocks as a browser, Markdown or a PDF gives them."""

import html
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from benchmarks.conversion.expected import (
    ATTRIBUTES,
    SAVES,
    Blow,
    Figures,
    Sample,
    as_pdf,
    dice,
    figures,
    number,
)

Table = list[list[str]]
_BLOW = re.compile(r"(?<![\d/])([-+]\d+)(?:/[-+]?\d+)*[a-z* ]*\((\d+d\d+(?: ?[-+] ?\d+)?|\d+(?=[ )]))([^)]*)")
_ADDED = re.compile(r"plus (\d+(?:d\d+)?) (?:acid|cold|fire|electricity|sonic)")


def blows_in(line: str) -> set[Blow]:
    """Those with a bonus and damage."""
    found = _BLOW.findall(html.unescape(re.sub("<[^>]*>", " ", line)).replace("–", "-"))
    return {
        (int(bonus), dice(damage), tuple(map(dice, _ADDED.findall(more)))) for bonus, damage, more in found
    }


def tables_of(text: str) -> list[Table]:
    return [
        [[" ".join(cell.text().split()) for cell in row.css("th, td")] for row in table.css("tr")]
        for table in LexborHTMLParser(text).css("table")
    ]


def expected_in_columns(table: Table, heading: str = "Creature") -> Iterator[Figures]:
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
        ) | {
            "name": table[0][column] if table[0][0] == table[1][0] == "" else heading,
            "attacks": blows_in(
                "; ".join(
                    text for label, text in cell.items() if "Attack" in label and "Special" not in label
                )
            ),
        }


def expected_in_document(text: str) -> Iterator[Figures]:
    tables = tables_of(text)
    headings = [
        re.findall(r"(?m)^#+ (?!Combat)(.+)", text[: each.start()])[-1]
        for each in re.finditer("<table", text)
    ]
    for table, following, heading in zip(tables, [*tables[1:], []], headings, strict=True):
        yield from expected_in_columns(table, heading)
        if table[1][:2] == ["Age", "Size"]:
            for row, more in zip(table[2:], following[2:], strict=False):
                if len(row) > 13:
                    own = {"name": f"{heading}, {row[0]}", "first_bonus": number(row[10])}
                    yield figures(number(row[2], r"\("), more[3], row[9], row[3:9], row[11:14]) | own


def expected_pathfinder(entry: dict[str, Any]) -> Figures:
    scores, saves = [entry[key] for key in ATTRIBUTES], [entry[key] for key in SAVES]
    own = {"name": entry["name"], "attacks": blows_in(f"{entry.get('melee', '')}; {entry.get('ranged', '')}")}
    return figures(number(entry["hp"]), entry["ac"], entry["base_attack"], scores, saves) | own


def as_tabs(table: Table) -> str:
    return "Creature\n" + "\n".join("\t".join(row) for row in table)


def as_pipes(table: Table) -> str:
    rows = [f"| {f'**{row[0]}**' if row[0] else ''} | {' | '.join(row[1:])} |" for row in table]
    return "\n".join(["## Creature", "", rows[0], "|---" * len(table[0]) + "|", *rows[1:]])


def as_lines(table: Table) -> str:
    blocks = (
        "Creature\n"
        + "\n".join(f"{row[0]} {row[column]}".strip() for n, row in enumerate(table) if row[0] or n < 2)
        for column in range(1, len(table[-1]))
    )
    return "\n\n".join(blocks)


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

    def set_as(form: Callable[[Table], str]) -> list[Sample]:
        return [(form(table), expected) for table, expected in tables]

    def pathfinder_as(form: Callable[[str], str]) -> list[Sample]:
        return [(form(as_pathfinder_text(entry)), [expected_pathfinder(entry)]) for _, entry in creatures]

    return {
        "3.5, HTML in Markdown": [(data, list(expected_in_document(data.decode()))) for data in documents],
        "Pathfinder JSON": [(data, [expected_pathfinder(entry)]) for data, entry in creatures],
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
