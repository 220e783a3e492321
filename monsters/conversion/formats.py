"""Tells the format of some input from its content, and hands it to that format's reader."""

import re

from rules.reading.decoding import NOT_TEXT
from rules.text import Refused, Text

from .building import build
from .cleaning import as_text
from .dragons import read_dragons
from .json_files import is_json, read_json
from .limits import check_monster_count, check_size
from .markup import read_lines
from .model import Block, ConvertedMonster
from .spreadsheet import read_csv, read_row_tables
from .stat_blocks import read_stat_blocks

EMPTY = Text("There is nothing here to convert: it is empty.", "Här finns inget att konvertera: det är tomt.")
_NO_MONSTER = Text(
    "No monster was found. A stat block needs lines such as “Hit Dice” or “hp” and “Armor Class” or “AC”; "
    "a spreadsheet needs a row of column names such as “Name” and “Life”, with monsters below it.",
    "Inget monster hittades. Ett värdeblock behöver rader som ”Hit Dice” eller ”hp” och ”Armor Class” eller "
    "”AC”; ett kalkylark behöver en rad med kolumnnamn som ”Namn” och ”Livspoäng”, med monster under.",
)
_LIFE_LINE = re.compile(r"Hit Dice[\s:*|]{0,8}+(?:<[^<>]{0,80}>[\s:]{0,20}+){0,6}\d+d\d|\nhp \d+ \(")
_CODE_FENCE = re.compile(r"^```\w*+ *+$", re.M)


def convert(data: bytes | str) -> list[ConvertedMonster]:
    """Every monster in a file or a paste, in order. Raises `Refused` if there is none, or too much."""
    check_size(data)
    text = _CODE_FENCE.sub("", as_text(data))
    if not text.strip():
        raise Refused(EMPTY)
    blocks = _blocks(text)
    if not blocks:
        raise Refused(_NO_MONSTER)
    check_monster_count(len(blocks))
    return [build(block) for block in blocks]


def _blocks(text: str) -> list[Block]:
    if text.startswith("{\\rtf"):
        raise Refused(NOT_TEXT)
    if is_json(text):
        return read_json(text)
    # A header of few known columns could be some other table in a page of stat blocks, so it comes last.
    return read_csv(text, only_if_certain=True) or _document(text) or read_csv(text, only_if_certain=False)


def _document(text: str) -> list[Block]:
    check_monster_count(len(_LIFE_LINE.findall(text)))  # refuses most floods before any line is read
    lines = read_lines(text)
    placed = [*read_stat_blocks(lines), *read_dragons(lines), *read_row_tables(lines)]
    return [block for _, block in sorted(placed, key=lambda pair: pair[0])]
