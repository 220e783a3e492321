"""Tells the format of some input from its content, and hands it to that format's reader."""

import re

from rules.reading.decoding import NOT_TEXT
from rules.text import Refused, Text

from .building import build
from .cleaning import as_text, without_obsidians_marks
from .dragons import read_dragons
from .fifth import from_yaml
from .fifth.from_text import read_fifth_edition, with_run_ins_apart
from .json_files import is_json, read_json
from .limits import check_monster_count, check_size
from .markup import read_lines
from .model import Block, ConvertedMonster, PassedOver
from .other_games import other_games_in
from .spreadsheet import read_csv, read_row_tables
from .stat_blocks import read_stat_blocks
from .workbooks import is_workbook, sheets_in

EMPTY = Text("There is nothing here to convert: it is empty.", "Här finns inget att konvertera: det är tomt.")
_NO_MONSTER = Text(
    "No monster was found. A stat block needs lines such as “Hit Dice” or “hp” and “Armor Class” or “AC”; "
    "a spreadsheet needs a row of column names such as “Name” and “Life”, with monsters below it.",
    "Inget monster hittades. Ett värdeblock behöver rader som ”Hit Dice” eller ”hp” och ”Armor Class” eller "
    "”AC”; ett kalkylark behöver en rad med kolumnnamn som ”Namn” och ”Livspoäng”, med monster under.",
)
_LIFE_LINE = re.compile(r"Hit Dice[\s:*|]{0,8}+(?:<[^<>]{0,80}>[\s:]{0,20}+){0,6}\d+d\d|\nhp \d+ \(")
_CODE_FENCE = re.compile(r"^```[\w-]*+ *+$", re.M)
_NOT_READ = Text(
    "This is {game}, which Dunkel does not read. Paste a stat block for 3.5, Pathfinder 1e or 5th edition, "
    "or use the spreadsheet template.",
    "Det här är {game}, som Dunkel inte läser. Klistra in ett värdeblock för 3.5, Pathfinder 1e eller "
    "femte utgåvan, eller använd mallen för kalkylark.",
)
_NO_STATISTICS = Text(
    "“{name}” has no statistics that can be read: it may describe a family, or be cut off. "
    "Use the whole entry of one creature.",
    "”{name}” saknar värden som går att läsa: posten kan beskriva en familj eller vara avklippt. "
    "Använd hela posten för en enskild varelse.",
)
_PASSED_OVER = Text(
    "These gave no monster ({count}): {names}.", "De här gav inget monster ({count}): {names}."
)
_MOST_NAMED = 50

Found = list[Block | PassedOver]


def convert(data: bytes | str) -> list[ConvertedMonster]:
    """Every monster in a file or a paste, in order. Raises `Refused` if there is none, or too much."""
    check_size(data)
    found = _in_workbook(data) if isinstance(data, bytes) and is_workbook(data) else _in_text(as_text(data))
    blocks = [each for each in found if isinstance(each, Block)]
    passed = [each for each in found if isinstance(each, PassedOver)]
    if not blocks:
        raise Refused(_why_none(passed))
    check_monster_count(len(blocks))
    if passed:
        names = [
            Text.join(filter(None, [Text.same(each.name), each.game]), ", ") for each in passed[:_MOST_NAMED]
        ]
        more = [Text.same("…")] * (len(passed) > _MOST_NAMED)
        blocks[0].warnings.add(
            "passed_over", _PASSED_OVER, count=len(passed), names=Text.join([*names, *more], "; ")
        )
    return [build(block) for block in blocks]


def _why_none(passed: list[PassedOver]) -> Text:
    if game := next((each.game for each in passed if each.game), None):
        return _NOT_READ.format(game=game)
    return _NO_STATISTICS.format(name=passed[0].name) if passed else _NO_MONSTER


def _in_workbook(data: bytes) -> Found:
    found: Found = []
    passed: Found = []
    for name, text in sheets_in(data):
        if text.strip():
            own = _in_document(text)
            found += own
            passed += [] if own else [PassedOver(name)]
            check_monster_count(len(found))
    return found and found + passed


def _in_text(text: str) -> Found:
    bare = _CODE_FENCE.sub("", text)
    if not bare.strip():
        raise Refused(EMPTY)
    if text.startswith("{\\rtf"):
        raise Refused(NOT_TEXT)
    if is_json(bare):
        return read_json(bare)
    found: Found = []
    done = 0
    for stretch, block in from_yaml.found_in(text):
        found += [*_in_document(_CODE_FENCE.sub("", text[done : stretch.start])), block]
        done = stretch.stop
        check_monster_count(len(found))
    return found + _in_document(_CODE_FENCE.sub("", text[done:]) if done else bare)


def _in_document(text: str) -> Found:
    # A header of few known columns could be some other table in a page of stat blocks, so it comes last.
    certain: Found = [*read_csv(text, only_if_certain=True)]
    return certain or _stat_blocks(text) or [*read_csv(text, only_if_certain=False)]


def _stat_blocks(text: str) -> Found:
    """Each reader gets the lines that those before it have left."""
    check_monster_count(len(_LIFE_LINE.findall(text)))  # refuses most floods before any line is read
    left = dict(enumerate(with_run_ins_apart(read_lines(without_obsidians_marks(text)))))
    placed: list[tuple[int, Block | PassedOver]] = []
    for reader in other_games_in, read_fifth_edition:
        numbers = list(left)
        for stretch, block in reader(list(left.values())):
            placed.append((numbers[stretch.start], block))
            for index in stretch:
                left.pop(numbers[index], None)
    numbers, lines = list(left), list(left.values())
    rest = *read_stat_blocks(lines), *read_dragons(lines), *read_row_tables(lines)
    placed += [(numbers[index], block) for index, block in rest]
    return [block for _, block in sorted(placed, key=lambda pair: pair[0])]
