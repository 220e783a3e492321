"""Rolling dice inside a change, and keeping every face."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone

from campaign.change import CampaignChange
from campaign.models import LogEntry
from common import statements
from rolls.models import Attempt, Audience, Roll, State
from rules.dice import Dice, Roller, secure_roller
from rules.play.questions import Question, is_decided_by_die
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

    def keep(self, entry: LogEntry, purpose: str) -> Roll:
        return keep_all(entry, purpose, [self])[0]


def keep_all(entry: LogEntry, purpose: str, throws: Sequence[Throw]) -> list[Roll]:
    rolls = statements.insert(
        Roll(entry=entry, campaign_id=entry.campaign_id, purpose=purpose, dice=str(each.dice))
        for each in throws
    )
    statements.insert(
        Attempt(roll=roll, faces=each.faces, typed=each.typed)
        for roll, each in zip(rolls, throws, strict=True)
    )
    return rolls


def throw(changing: CampaignChange, dice: Dice, typed_faces: Sequence[int] = ()) -> Throw:
    """Roll, or take what real dice showed. Call `keep` once the log entry that tells of it exists."""
    if typed_faces and not (changing.actor.is_gm or changing.campaign.options.real_dice):
        raise Refused(Text("This campaign lets the server roll.", "I den här kampanjen slår servern."))
    faces = list(typed_faces) or dice.roll(roller)
    return Throw(dice, faces, dice.total(faces), bool(typed_faces))


def pose(entry: LogEntry, question: Question, audience: str = Audience.ALL, hidden: int = 0) -> Roll:
    """A roll that waits for its dice."""
    [roll] = statements.insert([unsaved_roll(entry, question, audience, hidden)])
    roll.forget_tries()
    return roll


def unsaved_roll(entry: LogEntry, question: Question, audience: str, hidden: int = 0) -> Roll:
    roll = Roll(
        entry=entry,
        campaign_id=entry.campaign_id,
        step=question.step,
        purpose=question.purpose,
        label_en=question.label.en,
        label_sv=question.label.sv,
        dice=str(question.dice),
        hidden=hidden,
        dc=question.dc,
        dc_secret=question.dc_secret,
        is_test=question.is_test,
        perfect_from=question.perfect_from,
        audience=Audience.GM if question.gm_only else audience,
        state=State.UNROLLED,
    )
    roll.set_parts(question.parts)
    return roll.frozen_with([])


def attempt(
    changing: CampaignChange, roll: Roll, typed_faces: Sequence[int] = (), *, may_boost: bool = False
) -> Throw:
    """Answer the roll, or answer it anew. If the roller `may_boost`, a secret DC holds the outcome back."""
    thrown = throw(changing, roll.notation, typed_faces)
    statements.insert([unsaved_attempt(changing, roll, thrown, may_boost=may_boost)])
    statements.update(roll, "state", "scene", "overruled_total", "overruled_success")
    roll.forget_tries()
    return thrown


def unsaved_attempt(changing: CampaignChange, roll: Roll, thrown: Throw, *, may_boost: bool) -> Attempt:
    """The roll is changed to agree, but not saved."""
    waits = may_boost and roll.dc_secret and not is_decided_by_die(thrown.faces[0])
    roll.state = State.UNDECIDED if waits else State.DONE
    roll.scene = changing.campaign.scene
    roll.overruled_total = roll.overruled_success = None
    return Attempt(
        roll_id=roll.pk,
        faces=thrown.faces,
        typed=thrown.typed,
        by_id=changing.actor.pk,
        told_at=timezone.now(),
    )
