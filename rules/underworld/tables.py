"""The generator's words, from rules/tables/underworld/."""

from rules.tables.book import read_table
from rules.tables.entries import Row
from rules.terms import Tag
from rules.text import NO_TEXT, Text


class Passage(Row):
    aloud: Text
    note: Text


class Setting(Passage):
    title: Text
    has_a_sound: bool = False


class Snare(Passage):
    name: Text
    deals: Tag


class Beast(Passage):
    most: int
    hints: tuple[Text, ...]


class Story(Row):
    title: Text
    hook: Text
    reason: Text
    secret: Text


class Dwellers(Row):
    name: Text = NO_TEXT
    names: str
    """A random table."""
    ranks: tuple[str, ...]
    variants: tuple[str, ...]
    leaders: tuple[str, ...]
    beasts: tuple[str, ...]
    rival: str
    has_fires: bool
    doings: tuple[Text, ...]
    wants: tuple[Text, ...]
    hints: tuple[Text, ...]
    scenes: tuple[Passage, ...]
    stories: tuple[Story, ...]
    rivals: tuple[Passage, ...]


_PARTS, _CREATURES = read_table("underworld/parts"), read_table("underworld/creatures")

SETTINGS = {
    shape: [Setting(**each) for each in rows] for shape, rows in read_table("underworld/rooms").items()
}
DWELLERS = {key: Dwellers(**row) for key, row in read_table("underworld/dwellers").items()}
PASSAGES = {
    role: [Passage(**each) for each in _PARTS[role]] for role in ("entrance", "refuge", "cache", "oddity")
}
SNARES = [Snare(**each) for each in _PARTS["trap"]]
VALUABLES = [Text(**each["name"]) for each in _PARTS["valuable"]]
BEASTS = {key: Beast(**row) for key, row in _CREATURES["beasts"].items()}
CALLED = {key: (Text(**one), Text(**several)) for key, (one, several) in _CREATURES["called"].items()}
