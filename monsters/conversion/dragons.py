"""The true dragons of 3.5: two tables with a row for each age, which together make a dozen stat blocks."""

import re

from rules.monsters import d20
from rules.text import Text

from .cleaning import is_dash, title_case
from .columns import key_of_column
from .figures import read_number
from .labels import SIZES
from .limits import check_monster_count
from .markup import Line
from .model import Ability, Attack, Block
from .prose import Prose, read_prose
from .warnings import Warnings

_ATTACKS_DERIVED = Text(
    "The source gives one attack bonus. The attacks and their damage are worked out from the dragon's "
    "size and Strength, without feats.",
    "Källan anger bara en attackbonus. Attackerna och deras skada är uträknade från drakens "
    "storlek och Styrka, utan knep.",
)
_TITLE = re.compile(r"(?:Table: )?(.{1,60}?)s?(?: Abilities)? by Age", re.I)
_SIZE_LETTERS = {size[0]: size for size in SIZES}
_MOST_AGES = 12
_NEARBY = 20  # lines, in which the name and the challenge ratings stand above the first table


def read_dragons(lines: list[Line]) -> list[tuple[int, Block]]:
    headers = [
        index for index, line in enumerate(lines) if len(line.cells) > 4 and line.cells[0].lower() == "age"
    ]
    placed: list[tuple[int, Block]] = []
    for place, start in enumerate(headers):
        if "hit_dice" not in map(key_of_column, lines[start].cells):
            continue
        ages, end = _rows(lines, start)
        following = [*headers[place + 1 : place + 3], len(lines)]
        if following[0] <= min(end + 4, len(lines) - 1) and _has_defence(lines[following[0]]):
            more, end = _rows(lines, following.pop(0))
            for age, row in ages.items():
                row |= more.get(age, {})
        above = lines[max(0, start - _NEARBY) : start][::-1]
        prose = read_prose(_own_prose(lines[end : following[0]]))
        gained: list[str] = []
        for age, row in ages.items():
            placed.append((start, _block(age, row, above, prose, gained)))
        check_monster_count(len(placed))
    return placed


def _has_defence(header: Line) -> bool:
    return "armour_class" in map(key_of_column, header.cells)


def _rows(lines: list[Line], start: int) -> tuple[dict[str, dict[str, str]], int]:
    """Each age's cells by their column's title, and where the table ends."""
    titles, ages, end = lines[start].cells, {}, start + 1
    for line in lines[end : end + _MOST_AGES]:
        if len(line.cells) < 4 or line.cells[0].lower() == "age":
            break
        ages[line.cells[0].lower()] = dict(zip(titles, line.cells, strict=False))
        end += 1
    return ages, end


def _own_prose(lines: list[Line]) -> list[Line]:
    for index, line in enumerate(lines):
        if (line.heading and line.text.lower() != "combat") or re.fullmatch(r"\w+ Dragons?", line.text, re.I):
            return lines[:index]
    return lines


def _block(age: str, row: dict[str, str], above: list[Line], prose: Prose, gained: list[str]) -> Block:
    species = next((found[1] for line in above[:2] if (found := _TITLE.fullmatch(line.filled[0]))), None)
    species = species or next((line.text for line in above if line.heading), "Dragon")
    name = f"{title_case(species)}, {age.title()}"
    figures = "\n".join(f"{title}: {cell}" for title, cell in row.items())
    block = Block({"name": name, "kind": "dragon"}, f"{name}\n{figures}\n{prose.original}".strip())
    for title, cell in list(row.items())[1:]:
        if key := key_of_column(title):
            block.values[key] = cell
        elif cell and not is_dash(cell):
            block.abilities.append(Ability(re.sub(r" \(?DC\)?$", "", title), f"{title}: {cell}"))
    values = block.values
    # An age's row lists only what is new at that age.
    gained.append(values.get("special_attacks", ""))
    values["special_attacks"] = ", ".join(filter(None, gained))
    own = f"{values['special_attacks']} breath weapon".lower()
    block.abilities += [each for each in prose.abilities if each.name.lower() in own]
    values["size"] = _SIZE_LETTERS.get(values.get("size", "")[:1].lower(), "")
    values["description"] = prose.description
    values["treasure"] = _stated_above(above, "Treasure")
    ratings = re.findall(r"([a-z][a-z ]{0,20}) (\d+)", _stated_above(above, "Challenge Rating").lower())
    values["challenge_rating"] = dict(ratings).get(age, "")
    _add_attacks(block)
    return block


def _stated_above(above: list[Line], label: str) -> str:
    return next(
        (line.text.partition(":")[2].strip()[:500] for line in above if line.text.startswith(label)), ""
    )


def _add_attacks(block: Block) -> None:
    bonus = read_number(block.values.get("attack", ""), "attacks", Warnings())
    score = read_number(block.values.get("strength", ""), "attacks", Warnings())
    if bonus is None or score is None or block.values["size"] not in d20.DRAGON_DICE:
        return
    derived = d20.dragon_attacks(block.values["size"], bonus, d20.attribute_from_score(score))
    block.attacks = [Attack(each.name, each.bonus, each.damage, count=each.number) for each in derived]
    block.warnings.add("attacks", _ATTACKS_DERIVED)
