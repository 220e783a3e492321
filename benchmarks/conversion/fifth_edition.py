"""5th edition: the files, and 5e-database's monsters set as people paste them."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import yaml

from benchmarks.conversion.expected import ATTRIBUTES, Blow, Figures, Sample, as_pdf, dice, figures, number

Entry = dict[str, Any]
_SAVED_WITH = ("constitution", "dexterity", "wisdom")
_AMOUNT = r"(?:\d+ \(([\dd +−-]+)\)|(\d+))(?: \w+ (?:or \w+ )?damage| damage|(?= plus))"


def _figures(
    name: str, life: int, armour: int, has_shield: bool, bonus: int, scores: list[int], saves: dict[str, int]
) -> Figures:
    modifiers = {key: (score - 10) // 2 for key, score in zip(ATTRIBUTES, scores, strict=True)}
    line = f"{armour} {'(+2 shield)' * has_shield} touch {10 + modifiers['dexterity']}"
    own = [str(saves.get(key, modifiers[key])) for key in _SAVED_WITH]
    return figures(life, line, str(bonus), list(map(str, scores)), own) | {"name": name}


def _blows(texts: list[str]) -> set[Blow]:
    """From the book's own sentence: the first amount, and each "plus" that has no "if" after it."""
    found: set[Blow] = set()
    for text in texts:
        attack = re.search(r"(?:Attack(?: Roll)?[:.]|^) ?([-+]\d+)", text)
        hit = text.partition("Hit: ")[2] or (re.findall(r"one target,? (.*)", text) or [""])[0]
        if attack and (first := re.match(_AMOUNT, hit)):
            more = re.findall(rf"plus {_AMOUNT}(?! if)", hit.partition(". ")[0])
            found.add((int(attack[1]), dice(first[1] or first[2]), tuple(dice(a or b) for a, b in more)))
    return found


def _armour(entry: Entry) -> tuple[int, str]:
    worn = [each for each in entry["armor_class"] if each["type"] == "armor"]
    own = (worn or entry["armor_class"])[0]
    parts = [each["name"].lower() for each in own.get("armor", [])] or ["natural armor"] * (
        own["type"] == "natural"
    )
    return own["value"], ", ".join(parts)


def _saves(entry: Entry) -> dict[str, int]:
    trained = {each["proficiency"]["index"]: each["value"] for each in entry["proficiencies"]}
    return {key: trained[name] for key in ATTRIBUTES if (name := f"saving-throw-{key[:3]}") in trained}


def _routine(entry: Entry, blows: dict[str, int]) -> dict[str, int] | None:
    """As 5e-database has it, where there is no choice."""
    for each in entry.get("actions", ()):
        counts = {
            item["action_name"]: str(item["count"])
            for item in each.get("actions", ())
            if item["action_name"] in blows
        }
        if counts and each.get("multiattack_type") == "actions" and all(map(str.isdecimal, counts.values())):
            return {name: int(count) for name, count in counts.items()}
    return None


def of_the_database(entry: Entry) -> Figures:
    (armour, parts), scores, actions = (
        _armour(entry),
        [entry[key] for key in ATTRIBUTES],
        entry.get("actions", []),
    )
    found = _figures(
        entry["name"],
        entry["hit_points"],
        armour,
        "shield" in parts,
        entry["proficiency_bonus"],
        scores,
        _saves(entry),
    )
    routine = _routine(
        entry, {each["name"]: each["attack_bonus"] for each in actions if "attack_bonus" in each}
    )
    return (
        found
        | {"attacks": _blows([each["desc"] for each in actions])}
        | ({"routine": routine} if routine else {})
    )


def of_open5e(entry: Entry) -> Figures:
    scores = entry.get("ability_scores", entry)
    saves = entry.get("saving_throws") or {
        key: entry[f"{key}_save"] for key in ATTRIBUTES if entry.get(f"{key}_save")
    }
    has_shield = "shield" in (entry.get("armor_desc") or entry.get("armor_detail") or "").lower()
    bonus = 2 + max(0, int(entry["cr" if "cr" in entry else "challenge_rating"]) - 1) // 4
    found = _figures(
        entry["name"],
        entry["hit_points"],
        entry["armor_class"],
        has_shield,
        bonus,
        [scores[key] for key in ATTRIBUTES],
        saves,
    )
    return found | {
        "attacks": _blows(
            [each["desc"] for each in entry["actions"] or () if each.get("action_type", "ACTION") == "ACTION"]
        )
    }


def of_markdown(text: str) -> Iterator[Figures]:
    for block in text.replace("−", "-").split("\n### ")[1:]:
        if "**AC**" in block:
            cells = " ".join(re.sub("<[^>]*>", " ", block.partition("</table>")[0]).split())
            rows = [
                re.findall(rf"{key[:3].upper()} (?:\d+ )?([-+]\d+) ([-+]?\d+)", cells)[0]
                for key in ATTRIBUTES
            ]
            actions = block.partition("#### Actions")[2].partition("####")[0].replace("_", "")
            yield _figures(
                block.partition("\n")[0].strip(),
                number(block, r"HP\*\*") or 0,
                number(block, r"AC\*\*") or 0,
                bool(re.search(r"Gear\*\*.*Shield", block)),
                number(block, "PB") or 0,
                [10 + 2 * int(modifier) for modifier, _save in rows],
                {key: int(row[1]) for key, row in zip(ATTRIBUTES, rows, strict=True)},
            ) | {"attacks": _blows(actions.split("\n"))}


def _set(
    entry: Entry, label: str, scores: Callable[[list[str], list[str]], str], named: str, heading: str
) -> str:
    armour, parts = _armour(entry)
    rating = {0.125: "1/8", 0.25: "1/4", 0.5: "1/2"}.get(entry["challenge_rating"], entry["challenge_rating"])
    above = {
        "Armor Class": f"{armour} ({parts})" if parts else armour,
        "Hit Points": f"{entry['hit_points']} ({entry['hit_points_roll'].replace('+', ' + ')})",
        "Speed": ", ".join(
            f"{way} {feet}".removeprefix("walk ") for way, feet in entry["speed"].items() if feet is not True
        ),
    }
    below = {
        "Saving Throws": ", ".join(f"{key[:3].title()} {bonus:+}" for key, bonus in _saves(entry).items()),
        "Damage Resistances": "; ".join(entry["damage_resistances"]),
        "Damage Immunities": "; ".join(entry["damage_immunities"]),
        "Senses": ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in entry["senses"].items()),
        "Languages": entry["languages"] or "—",
        "Challenge": f"{rating} ({entry['xp']:,} XP)",
    }
    values = [f"{entry[key]} ({(entry[key] - 10) // 2:+})".replace("-", "−") for key in ATTRIBUTES]
    lines = [
        heading.replace("###", "##").format(entry["name"]),
        f"{entry['size']} {entry['type']}, {entry['alignment']}",
        *(label.format(*each) for each in above.items()),
        scores([key[:3].upper() for key in ATTRIBUTES], values),
        *(label.format(*each) for each in below.items() if each[1]),
    ]
    for key in "special_abilities", "actions", "reactions", "legendary_actions":
        lines += [heading.format(key.replace("_", " ").title())] * bool(
            entry.get(key) and key != "special_abilities"
        )
        lines += [named.format(each["name"], each["desc"]) for each in entry.get(key, ())]
    return "\n".join(lines)


def as_text(entry: Entry) -> str:
    return _set(entry, "{} {}", lambda *rows: "\n".join(map(" ".join, rows)), "{}. {}", "{}")


def as_a_browser_copy(entry: Entry) -> str:
    def column(names: list[str], values: list[str]) -> str:
        return "\n".join(f"{name}\n{value}" for name, value in zip(names, values, strict=True))

    return _set(entry, "{} {}", column, "{}. {}\n", "{}")


def as_homebrewery(entry: Entry) -> str:
    def table(names: list[str], values: list[str]) -> str:
        return f"___\n|{'|'.join(names)}|\n{'|:---:' * 6}|\n|{'|'.join(values)}|\n___"

    return "\n".join(
        ["{{monster,frame", _set(entry, "**{}** :: {}", table, "***{}.*** {}\n:", "### {}"), "}}"]
    )


def as_old_homebrewery(entry: Entry) -> str:
    lines = as_homebrewery(entry).replace(" :: ", " ").split("\n")[1:-1]
    return "___\n" + "\n".join("> " + re.sub(r"^(?=\*\*[^*])", "- ", each) for each in lines if each != ":")


def as_yaml(entry: Entry) -> str:
    armour, parts = _armour(entry)
    fields = {
        **{key: entry[key] for key in ("name", "size", "type")},
        "ac": armour,
        "ac_class": parts,
        "hp": entry["hit_points"],
        "hit_dice": entry["hit_points_roll"],
        "stats": [entry[key] for key in ATTRIBUTES],
        "saves": [{key: bonus} for key, bonus in _saves(entry).items()],
        "cr": entry["challenge_rating"],
        "actions": [{"name": each["name"], "desc": each["desc"]} for each in entry.get("actions", ())],
    }
    return f"# {entry['name']}\n\n```statblock\n{yaml.safe_dump(fields, sort_keys=False)}```"


def without_markup(text: str) -> str:
    text = re.sub(r"\s*</t[dh]>\s*<t[dh]>\s*", " ", text)
    return re.sub(r"\n\s*\n", "\n", re.sub(r"<[^>]*>|[*_]|^#+ |&emsp;", "", text, flags=re.M))


def samples(folder: Path) -> dict[str, list[Sample]]:
    database, markdown = (
        (folder / "5e-SRD-Monsters.json").read_bytes(),
        (folder / "srd521-monsters.md").read_text("utf-8"),
    )
    entries, of_2024 = json.loads(database), list(of_markdown(markdown))
    expected = list(map(of_the_database, entries))
    replies = [path.read_bytes() for path in sorted(folder.glob("open5e-*.json"))]

    def set_as(form: Callable[[Entry], str]) -> list[Sample]:
        return [("\n\n".join(map(form, entries)), expected)]

    return {
        "5e-database's JSON": [(database, expected)],
        "Open5e's JSON": [
            (each, list(map(of_open5e, json.loads(each).get("results") or [json.loads(each)])))
            for each in replies
        ],
        "5e of 2024, Markdown": [(markdown, of_2024)],
        "5e of 2024 set as text": [(without_markup(markdown), of_2024)],
        "5e of 2024 set as a PDF, 55 wide": [(as_pdf(without_markup(markdown), 55), of_2024)],
        "5e set as text": set_as(as_text),
        "5e set as a browser copy": set_as(as_a_browser_copy),
        "5e set as a PDF, 55 wide": set_as(lambda entry: as_pdf(as_text(entry), 55)),
        "5e set for Homebrewery": set_as(as_homebrewery),
        "5e set for the older Homebrewery": set_as(as_old_homebrewery),
        "5e set for Obsidian": set_as(as_yaml),
    }
