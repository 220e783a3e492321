"""Obsidian's Fantasy Statblocks: YAML in a `statblock` fence, or in a note's front matter."""

import re
from collections.abc import Iterator

import yaml

from rules.text import Text

from ..limits import MAX_ENTRY_LENGTH, MAX_JSON_DEPTH
from ..model import Block, PassedOver
from ..other_games import program_of
from ..records import line_of, record_of
from . import from_json

_START = re.compile(r"^[> ]{0,8}(`{3,6})statblock *\n", re.M)
_FRONT_MATTER = re.compile(r"\s*+---\n(?s:(.{1,50000}?))\n---")
_NAME = re.compile(r'^"?(?:name|monster|creature)"?: *(.{1,100})', re.M)
_OTHER_LAYOUT = re.compile(r"^layout:.{0,20}?(13th Age|Pathfinder ?\w*|Fate Core|Daggerheart)", re.M)
_BROKEN = Text(
    "a stat block whose YAML is broken at line {line}", "ett värdeblock vars YAML är trasig på rad {line}"
)
_FOR_THE_GAME = Text("an Obsidian stat block for {game}", "ett värdeblock från Obsidian för {game}")


def found_in(text: str) -> Iterator[tuple[range, Block | PassedOver]]:
    """Each with the stretch of the text that it takes up."""
    front, done = _FRONT_MATTER.match(text), 0
    if front and re.search(r"^statblock: *true", front[1], re.M):
        done = front.end()
        yield range(done), _read(front[1])
    while start := _START.search(text, done):
        end = text.find(start[1], start.end())
        done = len(text) if end < 0 else end + len(start[1])
        source = text[start.end() : done].removesuffix(start[1])
        yield range(start.start(), done), _read(re.sub(r"(?m)^> ?", "", source))


def _read(source: str) -> Block | PassedOver:
    """One that only names a creature of the plugin's own bestiary has no figures."""
    name, layout = _NAME.search(source), _OTHER_LAYOUT.search(source)
    try:
        record = record_of(_loaded(source))
        game = program_of(record) or (_FOR_THE_GAME.format(game=layout[1]) if layout else None)
    except yaml.YAMLError as error:
        mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
        record, game = {}, _BROKEN.format(line=mark.line + 1 if mark else 1)
    if not game and (from_json.is_monster(record) or {"ac", "hp"} <= record.keys()):
        return from_json.block_of(record, source.strip())
    return PassedOver(line_of(name[1]).strip("\"'") if name else "?", game)


def _loaded(source: str) -> object:
    """Every value as text. An alias can multiply a document, and depth can overflow the stack."""
    if len(source) > MAX_ENTRY_LENGTH:
        return None
    depth = 0
    for event in yaml.parse(source, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_JSON_DEPTH or isinstance(event, yaml.AliasEvent):
            return None
    return yaml.load(source, yaml.CBaseLoader)
