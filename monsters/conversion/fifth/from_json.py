"""5th edition as JSON: 5e-database, Open5e's API and files, and the keys of Fantasy Statblocks."""

import re
from contextlib import suppress
from dataclasses import replace

from rules.reading.json_text import read_loose_json
from rules.terms import ATTRIBUTES
from rules.text import Refused

from ..cleaning import without_markdown
from ..limits import MAX_JSON_DEPTH
from ..model import Block
from ..records import Record, line_of, record_of, records_of, text_of
from . import statistics
from .actions import Entry, entries_in
from .from_text import KIND_LINE
from .scores import SCORE_ORDER
from .statistics import DEFENCES, Statistics, saves_in

_SECTIONS = {
    "special_abilities": "trait",
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
    "lair_actions": "lair",
}
_ACTION_TYPES = {"BONUS_ACTION": "bonus", "REACTION": "reaction", "LEGENDARY_ACTION": "legendary"}
_WAYS = ("walk", "fly", "swim", "climb", "burrow")
_SENSES = ("darkvision", "blindsight", "tremorsense", "truesight")
_ARMOUR = ("armor_desc", "armor_detail", "ac_class")


def is_monster(record: Record) -> bool:
    has_scores = isinstance(record.get("stats"), list) or ("hp" in record and "actions" in record)
    return "hit_points" in record or "armor_class" in record or has_scores


def block_of(record: Record, original: str) -> Block:
    record = _unpacked(record)

    def first(*keys: str) -> str:
        return without_markdown(next(filter(None, (line_of(record.get(key)) for key in keys)), ""))

    kind, subtype, meta = first("type"), first("subtype"), KIND_LINE.match(first("meta"))
    stated = Statistics(
        original,
        name=first("name"),
        size=meta["size"] if meta else first("size"),
        kind=meta["kind"] if meta else f"{kind} ({subtype})" if kind and subtype else kind,
        armour_classes=_armour_classes(record.get("armor_class", record.get("ac")), first(*_ARMOUR)),
        gear=first("gear"),
        tells_of_shields=not record.keys().isdisjoint([*_ARMOUR, "gear"])
        or bool(records_of(record.get("armor_class"))),
        life=first("hit_points", "hp"),
        hit_dice=first("hit_points_roll", "hit_dice"),
        speed=_speed(record),
        initiative=first("initiative_bonus", "initiative", "modifier"),
        scores=_scores(record),
        saves=_saves(record),
        rating=first("challenge_rating", "challenge", "cr", "challenge_rating_decimal"),
        proficiency=first("proficiency_bonus"),
        senses=_senses(record),
        description=text_of(record.get("desc") or record.get("description")),
        lists={name: first(name.replace(" ", "_") + "_display", name.replace(" ", "_")) for name in DEFENCES},
        tells_of_actions="actions" in record or "hit_points_roll" in record,
    )
    for key, section in _SECTIONS.items():
        entries = _entries(record.get(key), section)
        if key == "actions" and record.get(key) and not entries:
            stated.tells_of_actions = False
            stated.warnings.unreadable("attacks", line_of(record[key]))
        stated.entries += entries
    return statistics.block_of(stated)


def _unpacked(record: Record) -> Record:
    """Open5e's files hold JSON as text, and its second API groups what the first has side by side."""
    unpacked = record_of(record.get("resistances_and_immunities")) | record
    for key, value in record.items():
        if key.endswith("_json") and isinstance(value, str):
            unpacked[key.removesuffix("_json")] = value
            with suppress(Refused):
                unpacked[key.removesuffix("_json")] = next(iter(read_loose_json(value, MAX_JSON_DEPTH)), None)
    return unpacked


def _armour_classes(stated: object, made_of: str) -> list[str]:
    def written(value: object, parts: str) -> str:
        return f"{line_of(value)} ({parts.strip('()')})" if parts else line_of(value)

    listed = [
        written(each.get("value"), f"{line_of(each.get('armor'))} {line_of(each.get('desc'))}".strip())
        for each in records_of(stated)
    ]
    # Some list their natural armour and then the total with a shield; the book prints the latter.
    return sorted(listed, key=lambda each: "shield" not in each.lower()) or [written(stated, made_of)]


def _scores(record: Record) -> dict[str, str]:
    listed = record.get("stats")
    if isinstance(listed, list):
        return dict(zip(SCORE_ORDER, map(line_of, listed), strict=False))
    own = record | record_of(record.get("ability_scores") or record.get("abilities") or listed)
    spellings = {key[:3]: (key, key[:3], f"ability_score_{key}") for key in ATTRIBUTES}
    return {
        key: line_of(next((own[each] for each in keys if each in own), None))
        for key, keys in spellings.items()
    }


def _saves(record: Record) -> dict[str, str]:
    stated = record.get("saving_throws") or record.get("saves")
    saves = {key[:3]: value for each in records_of(stated) for key, value in each.items()} or saves_in(
        line_of(stated)
    )
    for key in ATTRIBUTES:
        for spelling in f"{key}_save", f"saving_throw_{key}":
            saves |= {} if record.get(spelling) is None else {key[:3]: record[spelling]}
    for each in records_of(record.get("proficiencies")):
        name = line_of(each.get("proficiency") or each.get("name")).lower()
        saves |= {name[-3:]: each.get("value")} if name.startswith("saving throw") else {}
    return {key: line_of(value) for key, value in saves.items()}


def _speed(record: Record) -> str:
    stated = record.get("speed", {way: record[way] for way in _WAYS if record.get(way)})
    if not isinstance(stated, dict):
        return line_of(stated)
    ways = {way: line_of(reach) for way, reach in record_of(stated).items() if way not in ("hover", "unit")}
    return ", ".join(f"{line_of(way)} {reach}" for way, reach in ways.items() if reach)


def _senses(record: Record) -> str:
    senses = record.get("senses") or {
        key: record[f"{key}_range"] for key in _SENSES if record.get(f"{key}_range")
    }
    if not isinstance(senses, dict):
        return without_markdown(line_of(senses))
    return ", ".join(
        f"{line_of(sense).replace('_', ' ')} {line_of(reach)}" for sense, reach in senses.items()
    )


def _entries(stated: object, section: str) -> list[Entry]:
    if isinstance(stated, str):
        return entries_in(((line, "", True) for line in text_of(stated).split("\n")), section)
    rows = sorted(records_of(stated), key=lambda each: line_of(each.get("order_in_statblock")).zfill(3))
    return [part for each in rows for part in _with_its_parts(_entry(each, section))]


def _entry(row: Record, section: str) -> Entry:
    damages = records_of(row.get("damage")) or [row]
    first = damages[0]
    damages[0] = next(
        iter(records_of(record_of(first.get("from")).get("options") or first.get("from"))), first
    )
    return Entry(
        _ACTION_TYPES.get(line_of(row.get("action_type")), section),
        without_markdown(line_of(row.get("name"))).rstrip("."),
        without_markdown(text_of(row.get("desc") or row.get("description"))),
        _limit(row),
        line_of(row.get("attack_bonus")),
        [(dice, line_of(each.get("damage_type"))) for each in damages if (dice := _dice(each))],
        _counts(row),
    )


def _with_its_parts(entry: Entry) -> list[Entry]:
    """A dragon's "Breath Weapons" holds one entry for each."""
    if not re.match("breath weapon", entry.name, re.I):
        return [entry]
    parts = entries_in(((line, "", True) for line in entry.text.split("\n")[1:]), entry.section)
    limit = entry.limit or entry.name.partition("(")[2].rstrip(")")
    return [replace(each, limit=limit) for each in parts] or [entry]


def _dice(row: Record) -> str:
    dice, bonus = line_of(row.get("damage_dice")), line_of(row.get("damage_bonus"))
    return f"{dice}+{bonus}" if dice and bonus else dice


def _limit(row: Record) -> str:
    """As a book prints it."""
    usage = record_of(row.get("usage") or row.get("usage_limits"))
    sort = line_of(usage.get("type")).lower().replace("_", " ")
    number = line_of(usage.get("times") or usage.get("min_value") or usage.get("param"))
    if sort == "recharge on roll":
        return "Recharge 6" if number == "6" else f"Recharge {number}-6"
    return f"{number}/Day" if sort == "per day" else sort


def _counts(multiattack: Record) -> dict[str, str]:
    """How often each action is taken. Of several choices the first is used; the ability's text has all."""
    items = records_of(multiattack.get("actions"))
    choices = record_of(record_of(multiattack.get("action_options")).get("from"))
    for option in records_of(choices.get("options"))[:1]:
        items += records_of(option.get("items")) or [option]
    return {line_of(item.get("action_name")): line_of(item.get("count")) for item in items}
