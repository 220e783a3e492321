"""What a GM should know before ending a scene, a fight or an evening."""

from collections.abc import Iterable
from typing import NamedTuple

from campaign.models import LogKind
from characters.models import Character
from rules.play.questions import Who
from rules.text import Text
from sessions.play.feed import Feed
from sessions.play.scenes import REQUESTS
from sessions.play.table_access import TableAccess

_DYING = Text("{name} is dying.", "{name} är döende.")
_SAVE_DUE = Text("{name} has yet to save against death.", "{name} har inte slagit sitt Tålighetsslag.")
_FATE_LEFT = Text(
    "{name} is dead, but has a fate point that could still change that.",
    "{name} är död, men har ett ödespoäng som ännu kan ändra på det.",
)
_DIGESTED = Text(
    "{name} is digested in {time}, unless {devourer} dies first.",
    "{name} är upplöst om {time}, om inte {devourer} dör innan dess.",
)
_WAITING = Text("A roll is still waiting: {what}", "Ett slag väntar fortfarande: {what}")


def lives_at_stake(party: Iterable[Character]) -> list[Text]:
    """The characters are loaded with their sheets."""
    return [wording.format(name=each.name) for each in party if (wording := _danger_to(each))]


def _danger_to(character: Character) -> Text | None:
    vitals = character.vitals
    if vitals.saves_due:
        return _SAVE_DUE
    if vitals.is_dying:
        return _DYING
    # The checkpoint is from the end of the last scene, before which fate cannot reach.
    is_newly_dead = vitals.is_dead and not character.checkpoint_vitals.is_dead
    return _FATE_LEFT if is_newly_dead and character.fate_points else None


class Digestion(NamedTuple):
    victim: str
    devourer: Who
    time_left: Text

    @property
    def told(self) -> Text:
        return _DIGESTED.format(name=self.victim, devourer=self.devourer.name, time=self.time_left)


def digestions(table: TableAccess) -> list[Digestion]:
    """A devourer that is only out cold goes on with it."""
    engulfed = [
        (each, source, left)
        for each in table.party
        if not each.vitals.is_dead
        for row, left in each.conditions
        if row.lasting.is_fatal and (source := row.lasting.source)
    ]
    found = table.state.find([source.uid for _each, source, _left in engulfed])
    return [
        Digestion(each.name, devourer.who, left)
        for each, source, left in engulfed
        if (devourer := found.get(source.uid)) and not devourer.vitals.is_dead
    ]


def before_leaving(table: TableAccess) -> list[Text]:
    return [*lives_at_stake(table.party), *(each.told for each in digestions(table))]


def before_an_ending(table: TableAccess, feed: Feed) -> list[Text]:
    return [*before_leaving(table), *_rolls_waiting(feed)]


def _rolls_waiting(feed: Feed) -> list[Text]:
    """Damage that is rolled afterwards would change how the fight ended."""
    return [
        _WAITING.format(what=card.text)
        for card in feed.waiting
        if card.kind not in (*REQUESTS, LogKind.INITIATIVE)
        and any(line.is_unrolled and line.purpose != "death_save" for line in card.lines)
    ]
