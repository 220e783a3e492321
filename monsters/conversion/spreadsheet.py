"""Tables with one monster to a row: CSV, or such a table in Markdown or HTML."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import median

from rules.terms import ATTRIBUTES
from rules.text import Refused, Text

from .cleaning import is_dash, plain
from .columns import key_of_column
from .limits import MAX_COLUMNS, check_line_count, check_monster_count
from .markup import Line
from .model import Block

_BROKEN = Text(
    "Row {row} of the spreadsheet cannot be read: a quotation mark is not closed, or a cell is far too long.",
    "Rad {row} i kalkylarket går inte att läsa: ett citattecken avslutas inte, "
    "eller så är en cell alldeles för lång.",
)
_UNKNOWN_COLUMNS = Text(
    "These columns are unknown or repeated, and are not used: {titles}.",
    "De här kolumnerna är okända eller dubbla och används inte: {titles}.",
)
_TOO_MANY_CELLS = Text(
    "The row has more cells than there are columns, so its values may have slid. Left over: “{text}”.",
    "Raden har fler celler än det finns kolumner, så värdena kan ha förskjutits. Blev över: ”{text}”.",
)
_ROW_SKIPPED = Text(
    "The row “{text}” next to this one is not a monster and is left out.",
    "Raden ”{text}” intill den här är inget monster och har utelämnats.",
)
_READ_AS_SCORES = Text(
    "The attributes look like d20 scores and are converted: 10 becomes 0 and 14 becomes +2.",
    "Egenskaperna ser ut som d20-värden och räknas om: 10 blir 0 och 14 blir +2.",
)
_READ_AS_FEET = Text("The speed has no unit and is read as feet.", "Farten saknar enhet och tolkas som fot.")
_SEPARATORS = ";,\t|:"
_MOST_TITLE_ROWS = 50
_LOWEST_TYPICAL_SCORE = 7
_LOWEST_TYPICAL_FEET = 20
_MARKDOWN_RULE = re.compile(r"\|[ :]{0,3}--|--[ :]{0,3}\||\|:?-:?\|:?-")


@dataclass(frozen=True)
class _Row:
    cells: list[str]
    original: str


def read_csv(text: str, only_if_certain: bool) -> list[Block]:
    """The separator is the one that turns a line near the top into known column names."""
    top = text.lstrip("\n").split("\n", _MOST_TITLE_ROWS)
    best: tuple[int, int, str] | None = None
    for number, line in enumerate(top[:_MOST_TITLE_ROWS]):
        for separator in _SEPARATORS:
            keys = _known(line[:5000].split(separator, MAX_COLUMNS))
            if _is_header(keys, only_if_certain) and (best is None or len(keys) > best[0]):
                best = len(keys), number, separator
    if best is None or (best[2] == "|" and _MARKDOWN_RULE.search(text)):
        return []
    check_line_count(text.count("\n"))
    return _blocks(_csv_rows("\n".join(top[best[1] :]), separator=best[2], skipped=best[1]))


def read_row_tables(lines: list[Line]) -> list[tuple[int, Block]]:
    placed: list[tuple[int, Block]] = []
    start = 0
    while start < len(lines):
        end = start + 1
        if len(lines[start].cells) > 2 and _is_header(_known(lines[start].cells), only_if_certain=True):
            while end < len(lines) and len(lines[end].cells) > 1 and not lines[end].after_blank:
                end += 1
            placed += [
                (start, block) for block in _blocks(_Row(x.cells, x.original) for x in lines[start:end])
            ]
            check_monster_count(len(placed))
        start = end
    return placed


def _known(titles: list[str]) -> set[str]:
    return set(filter(None, map(key_of_column, titles)))


def _is_header(keys: set[str], only_if_certain: bool) -> bool:
    has_figures = bool(keys & {"life", "hit_dice", "armour_class", "combat_value"})
    if only_if_certain:
        return "name" in keys and has_figures and len(keys) >= 3
    return len(keys) >= 2 and (
        has_figures or ("name" in keys and bool(keys & {*ATTRIBUTES, "speed", "attack"}))
    )


def _csv_rows(text: str, separator: str, skipped: int) -> Iterator[_Row]:
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            original = "".join(lines[start : reader.line_num]).rstrip("\n")
            # The reader lets a cell that is never closed swallow every row after it.
            if reader.line_num > start + 1 and original.count('"') % 2:
                raise csv.Error
            if "".join(cells).strip():
                yield _Row(cells[:MAX_COLUMNS], original)
            start = reader.line_num
    except csv.Error:
        raise Refused(_BROKEN.format(row=skipped + start + 1)) from None


def _blocks(rows: Iterable[_Row]) -> list[Block]:
    remaining = iter(rows)
    header = next(remaining)
    titles = [plain(title) for title in header.cells]
    keys: list[str | None] = []
    for key in map(key_of_column, titles):
        keys.append(None if key in keys else key)
    blocks: list[Block] = []
    skipped: list[str] = []
    for row in remaining:
        cells = [_cell(cell) for cell in row.cells]
        filled = list(filter(None, cells))
        if not filled or [cell.lower() for cell in cells] == [title.lower() for title in titles]:
            continue
        if _is_remark(filled, len(titles)):
            skipped = [*skipped[:4], filled[0]]
            continue
        blocks.append(_block(titles, keys, cells, f"{header.original[:5000]}\n{row.original}"))
        check_monster_count(len(blocks))
        _report(skipped, blocks[-1])
    if blocks:
        _report(skipped, blocks[-1])
        _choose_units(blocks, {key: title.lower() for key, title in zip(keys, titles, strict=True) if key})
    return blocks


def _is_remark(filled: list[str], columns: int) -> bool:
    """A subheading, a footnote, a row of units or a sum."""
    if len(filled) == 1 or filled[0].lower().rstrip(":") in ("total", "totalt", "sum", "summa"):
        return columns > 2
    return not any(map(str.isdigit, "".join(filled)))


def _report(skipped: list[str], block: Block) -> None:
    while skipped:
        block.warnings.add("original", _ROW_SKIPPED, text=skipped.pop(0))


def _cell(text: str) -> str:
    """Without the '+3 or ="+3" by which spreadsheets keep a value from being a formula."""
    text = "\n".join(map(plain, text.strip().split("\n")))
    guarded = re.fullmatch(r"""'([-+=\d].*)|="(.*)\"""", text)
    return guarded[1] or guarded[2] if guarded else text


def _block(titles: list[str], keys: list[str | None], cells: list[str], original: str) -> Block:
    block = Block({key: "" for key in keys if key}, original)
    unknown = []
    for title, key, cell in zip(titles, keys, cells, strict=False):
        if key:
            block.values[key] = cell if key == "description" else cell.replace("\n", " ")
        elif cell and title:
            unknown.append(title)
    if unknown:
        block.warnings.add("original", _UNKNOWN_COLUMNS, titles=", ".join(unknown))
    named = max(index for index, title in enumerate(titles) if title) + 1 if any(titles) else 0
    if any(cells[named:]):
        block.warnings.add("original", _TOO_MANY_CELLS, text=" ".join(cells[named:]).strip())
    _join_attack_columns(block.values)
    return block


def _join_attack_columns(values: dict[str, str]) -> None:
    """Columns for an attack's name, bonus and damage become the line that a stat block would have."""
    attacks = []
    for number in dict.fromkeys(key.partition(":")[2] for key in values if key.startswith("attack")):
        suffix = f":{number}" if number else ""
        name, bonus, damage = (
            values.pop(key + suffix, "") for key in ("attack", "attack_bonus", "attack_damage")
        )
        if not name and not number and (bonus or damage):
            name = values.pop("full_attack", "")
        if not bonus and re.fullmatch(r"[-+]?\d+", name):
            name, bonus = "", name
        bonus = re.sub(r"[.,]0+$", "", f"+{bonus}" if bonus[:1].isdigit() else bonus)
        figures = [part for part in (bonus, f"({damage})") if not is_dash(part.strip("()") or "-")]
        if name or figures:
            attacks.append(" ".join([name or "attack", *figures]))
    values["attack"] = " or ".join(attacks)


def _choose_units(blocks: list[Block], titles: dict[str, str]) -> None:
    """Scores or attributes, feet or metres: chosen for the whole table, so that a giant is no exception."""
    cells = [cell for block in blocks for key in ATTRIBUTES if (cell := block.values.get(key, ""))]
    for block in blocks:
        cells += re.findall(r"[-+]?\d+", block.values.get("attributes", ""))
    is_signed = any(re.match(r"[-+]\d", cell) for cell in cells)
    has_scores = not is_signed and _typical(cells) >= _LOWEST_TYPICAL_SCORE
    has_d20_titles = titles.get("strength") == "str"

    speed_title = titles.get("speed", "")
    says_feet = bool(re.search(r"\b(?:ft|feet|fot)\b", speed_title))
    says_metres = bool(re.search(r"\b(?:m|met(?:er|re)s?)\b", speed_title))
    speeds = [block.values.get("speed", "") for block in blocks]
    looks_like_feet = not says_metres and _typical(speeds) >= _LOWEST_TYPICAL_FEET
    for block, speed in zip(blocks, speeds, strict=True):
        block.has_scores, block.in_feet = has_scores, says_feet or looks_like_feet
        if has_scores and not has_d20_titles:
            block.warnings.add("attributes.strength", _READ_AS_SCORES)
        if looks_like_feet and not says_feet and speed and not re.search(r"\d ?(?:f|m|'|sq)", speed):
            block.warnings.add("speed", _READ_AS_FEET)


def _typical(cells: list[str]) -> float:
    numbers = [int(found[0]) for cell in cells if (found := re.match(r"\d{1,4}", cell))]
    return median(numbers) if numbers else 0
