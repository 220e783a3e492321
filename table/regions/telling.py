"""The latest roll in a sentence, with its outcome first."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.text import NO_TEXT, Text, unsigned
from sessions.play.feed import Card, RollLine
from table.regions.turn_order import CreatureView

_HITS = Text("{name} hits {target}", "{name} träffar {target}")
_MISSES = Text("{name} misses {target}", "{name} missar {target}")


class Telling(NamedTuple):
    key: str
    """It changes when the die is rolled again."""
    die: int | None
    mood: str
    """What it means for the party: "good", "bad", "perfect" or "plain"."""
    headline: Text
    sentence: Text


def latest_roll(cards: Sequence[Card], creatures: Mapping[str, CreatureView]) -> Telling | None:
    """Of this scene. `creatures` are by uid, as they are now."""
    rolled = [
        (line.order, card) for card in cards if not card.is_reversed for line in card.lines if _is_told(line)
    ]
    return _tell(max(rolled, key=lambda each: each[0])[1], creatures) if rolled else None


def _is_told(line: RollLine) -> bool:
    return line.is_of_this_scene and line.purpose != "initiative"


def _tell(card: Card, creatures: Mapping[str, CreatureView]) -> Telling:
    lines = sorted(filter(_is_told, card.lines), key=lambda line: line.order)
    tests = [line for line in lines if line.is_test]
    attacks = [line for line in tests if line.purpose == "attack"]
    main = attacks or tests or lines
    last = main[-1]
    die = last.faces[0] if last.is_test and last.faces else last.total
    struck = {line.target.uid for line in lines if line.purpose == "damage" and line.target}
    felled = [
        each for uid, each in creatures.items() if uid in struck and each.is_down and each.state != "fled"
    ]
    headline, mood = _outcome(main, felled)
    sentence = Text.join([_deed(card, main), *card.news], ". ")
    return Telling(f"{last.id}-{last.attempts}", die, mood, headline, sentence)


def _deed(card: Card, main: Sequence[RollLine]) -> Text:
    [line, *others] = main
    if others or line.purpose != "attack" or line.success is None or not (line.roller and line.target):
        return line.name if line.is_test and not others else card.text
    return (_HITS if line.success else _MISSES).format(name=line.roller.name, target=line.target.name)


def _outcome(main: Sequence[RollLine], felled: Sequence[CreatureView]) -> tuple[Text, str]:
    last = main[-1]
    is_ours = not (last.roller and last.roller.is_monster)
    if felled:
        names = ", ".join(each.name for each in felled)
        wording = (
            Text("{names} fall", "{names} faller") if felled[1:] else Text("{names} falls", "{names} faller")
        )
        return wording.format(names=names), _mood(all(each.is_monster for each in felled))
    if len(judged := [line.success for line in main if line.success is not None]) > 1:
        is_attack = last.purpose == "attack"
        wording = (
            Text("{won} of {all} hit", "{won} av {all} träffar")
            if is_attack
            else Text("{won} of {all} succeed", "{won} av {all} lyckas")
        )
        went_well = any(judged) if is_attack else all(judged)
        return wording.format(won=sum(judged), all=len(judged)), _mood(went_well == is_ours)
    if last.perfect:
        return Text("Perfect!", "Perfekt!"), "perfect" if is_ours else "bad"
    if last.fumble:
        return Text("Fumble!", "Fummel!"), _mood(not is_ours)
    if last.success is not None:
        return last.verdict, _mood(last.success == is_ours)
    if last.is_undecided:
        return Text("A hero point?", "Ett hjältepoäng?"), "plain"
    return NO_TEXT if last.total is None else Text("Total {total}", "Summa {total}").format(
        total=unsigned(last.total)
    ), "plain"


def _mood(is_good: bool) -> str:
    return "good" if is_good else "bad"
