"""Rolling dice inside a change, and keeping every face."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.change import Deed
from campaign.models import LogEntry
from rolls.models import Attempt, Roll
from rules.dice import Dice, Roller, secure_roller
from rules.text import Refused, Text

roller: Roller = secure_roller
"""The source of every die rolled in play."""


@dataclass(frozen=True)
class Throw:
    dice: Dice
    faces: list[int]
    total: int
    typed: bool

    @property
    def text(self) -> Text:
        faces = " + ".join(map(str, self.faces))
        wording = Text("{dice}, real dice: {faces}", "{dice}, riktig tärning: {faces}")
        return (wording if self.typed else Text.same("{dice}: {faces}")).format(
            dice=self.dice.text, faces=faces
        )

    def keep(self, entry: LogEntry, purpose: str, *, modifier: int = 0, dc: int | None = None) -> Roll:
        roll = Roll.objects.create(
            entry=entry, purpose=purpose, dice=str(self.dice), modifier=modifier, dc=dc
        )
        Attempt.objects.create(roll=roll, faces=self.faces, typed=self.typed)
        return roll


def throw(deed: Deed, dice: Dice, typed_faces: Sequence[int] = ()) -> Throw:
    """Roll, or take what real dice showed. Call `keep` once the log entry that tells of it exists."""
    if typed_faces and not (deed.actor.is_gm or deed.campaign.options.real_dice):
        raise Refused(Text("This campaign lets the server roll.", "I den här kampanjen slår servern."))
    faces = list(typed_faces) or dice.roll(roller)
    return Throw(dice, faces, dice.total(faces), bool(typed_faces))
