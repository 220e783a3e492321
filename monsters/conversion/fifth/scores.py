"""The six scores, however a copy has broken up their table."""

import re

from rules.monsters import d20
from rules.text import Text

from ..figures import to_int
from ..warnings import Warnings

SCORE_ORDER = ("str", "dex", "con", "int", "wis", "cha")
_WHOLE = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_NAME = "|".join(f"{each[0]} ?{each[1:3]}(?:{each[3:]})?" for each in _WHOLE)
_TOKEN = re.compile(rf"\b(?P<name>{_NAME})\b|(?P<open>\( ?)?(?P<number>(?:[-+—] ?)?\d{{1,3}})(?!\d)", re.I)
_FILLING = re.compile(r"\b(?:abilit(?:y|ies)|scores?|mod(?:ifier)?s?|saves?|stats?)\b|[\s():;,.|/-]", re.I)
_DISAGREE = Text(
    "The score {score} and its modifier {modifier} disagree in the source; the score is used.",
    "Värdet {score} och justeringen {modifier} stämmer inte överens i källan; värdet används.",
)


class Scores:
    """Names wait in a queue, and each bare number is the score of the next. What follows it is its own."""

    def __init__(self) -> None:
        self._waiting: list[str] = []
        self._figures: dict[str, list[int]] = {}
        self._last: list[int] = []
        self._is_a_score_due = False

    @property
    def has_begun(self) -> bool:
        return bool(self._figures)

    def take(self, text: str) -> bool:
        """False for a line that is no part of the table."""
        if len(text) > 300 or _FILLING.sub("", _TOKEN.sub("", text)):
            return False
        tokens = list(_TOKEN.finditer(text))
        if tokens and tokens[0]["number"] and not (self._waiting or self._lacks_figures(text)):
            return False
        for token in tokens:
            if token["name"]:
                name = token["name"].lower().replace(" ", "")[:3]
                self._waiting += [name] * (name not in self._waiting)
                self._is_a_score_due = True
            else:
                self._take_number(token["number"], is_bare=token["number"].isdecimal() and not token["open"])
        return True

    def _take_number(self, written: str, *, is_bare: bool) -> None:
        number = to_int(written)
        if self._waiting and is_bare:
            self._last = self._figures[self._waiting.pop(0)] = [number]
            self._is_a_score_due = False
        elif self._waiting and self._is_a_score_due:  # The modifier stands alone.
            self._last = self._figures[self._waiting.pop(0)] = [d20.score_from_attribute(number), number]
        else:
            self._last.append(number)

    def _lacks_figures(self, text: str) -> bool:
        """Not a page number."""
        return self.has_begun and (not text.isdecimal() or text == "0")

    def read(self, warnings: Warnings) -> tuple[dict[str, str], dict[str, str]]:
        """The scores, and the saves that stand among them."""
        figures = self._figures
        rows = self._last[1:]
        if len(rows) in (6, 12):  # A row of modifiers, and perhaps one of saves, below the scores.
            figures = {key: [own[0], *rows[place::6]] for place, (key, own) in enumerate(figures.items())}
        saves = {}
        for key, (score, *rest) in figures.items():
            modifier = d20.attribute_from_score(score)
            if rest and abs(rest[0]) != abs(modifier):
                warnings.add(
                    f"attributes.{_WHOLE[SCORE_ORDER.index(key)]}",
                    _DISAGREE,
                    score=score,
                    modifier=f"{rest[0]:+}",
                )
            if len(rest) > 1:
                saves[key] = str(rest[1])
        return {key: str(own[0]) for key, own in figures.items()}, saves
