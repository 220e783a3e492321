"""A roll as a question, and what its dice mean."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice import D20, Dice
from rules.numbers import Number, Part
from rules.play.checks import FUMBLE, PERFECT, succeeds
from rules.text import Text

SOMETHING = Text("Something", "Något")
"""What one who acts unseen is called."""


@dataclass(frozen=True)
class Who:
    uid: str
    name: Text
    is_monster: bool = False


@dataclass(frozen=True)
class Question:
    step: str
    """Its name within the script: an answer is kept for as long as its step is asked for."""
    purpose: str
    label: Text
    dice: Dice
    roller: Who | None
    parts: tuple[Part, ...] = ()
    affects: tuple[Who, ...] = ()
    """Besides the roller."""
    dc: int | None = None
    dc_secret: bool = False
    is_test: bool = False
    """A 1 fumbles, a 20 is perfect, and a hero point can boost it."""
    perfect_from: int = PERFECT
    gm_only: bool = False
    key: str = ""
    against: str = ""
    """The keys of the roller's number and of the defence that it meets, for what is hidden in them."""


def a_test(
    step: str, purpose: str, roller: Who, number: Number, dc: int | None, *, secret: bool = False
) -> Question:
    return Question(
        step,
        purpose,
        number.label,
        D20,
        roller,
        number.parts,
        dc=dc,
        dc_secret=secret,
        is_test=True,
        key=number.key,
    )


@dataclass(frozen=True)
class Result:
    total: int
    success: bool | None = None
    fumble: bool = False
    perfect: bool = False
    hidden: int = 0
    """What unidentified things add. It counts in the outcome, but not in the `total`."""


def judge(
    dice: Dice,
    faces: Sequence[int],
    modifier: int,
    dc: int | None,
    *,
    is_test: bool = False,
    perfect_from: int = PERFECT,
    hidden: int = 0,
) -> Result:
    total = dice.total(faces) + modifier
    if not is_test:
        return Result(total, None if dc is None else total + hidden >= dc, hidden=hidden)
    face = faces[0]
    success = None if dc is None else succeeds(face, modifier + hidden, dc)
    return Result(total, success, face == FUMBLE, face >= perfect_from and success is not False, hidden)


def overruled(result: Result, dc: int | None, total: int | None, success: bool | None) -> Result:
    """The GM's last word: another total, another outcome, or both."""
    if total is not None:
        result = Result(total, None if dc is None else total >= dc)
    return result if success is None else Result(result.total, success)


def is_decided_by_die(face: int) -> bool:
    """No boost can change the outcome."""
    return face in (FUMBLE, PERFECT)
