"""An event in a sentence, with its outcome first."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.models import LogKind
from rules.play.casting import WAYWARD
from rules.text import NO_TEXT, Text, signed, unsigned
from sessions.play.feed import Card, RollLine

_MOST_IN_A_HEADLINE = 2
_ATTACKS = (
    Text("{name} misses {target}", "{name} missar {target}"),
    Text("{name} hits {target}", "{name} träffar {target}"),
)
_TESTS = (
    Text("{name} fails at {what}", "{name} misslyckas med {what}"),
    Text("{name} succeeds at {what}", "{name} lyckas med {what}"),
)
_SAVES = (
    Text("{name} fails the save", "{name} missar sitt Tålighetsslag"),
    Text("{name} makes the save", "{name} klarar sitt Tålighetsslag"),
)
_ROLLS = Text("{name} rolls {total}", "{name} slår {total}")
_GETS = Text("{name} gets {total} on {what}", "{name} får {total} på {what}")
_MASKED = Text("{name} rolls {total} and a hidden bonus", "{name} slår {total} och en dold justering")
_FALLS = {
    "dead": (Text("{names} dies", "{names} dör"), Text("{names} die", "{names} dör")),
    "dying": (Text("{names} is dying", "{names} är döende"), Text("{names} are dying", "{names} är döende")),
    "unconscious": (
        Text("{names} is out cold, but alive", "{names} svimmar, men lever"),
        Text("{names} are out cold, but alive", "{names} svimmar, men lever"),
    ),
    "fallen": (Text("{names} falls", "{names} faller"), Text("{names} fall", "{names} faller")),
}
_CONSIDERS = Text("{name} weighs a hero point", "{name} funderar på ett hjältepoäng")


class Telling(NamedTuple):
    key: str
    """It changes when the die is rolled again."""
    die: int | None
    mood: str
    """What it means for the party: "good", "bad", "perfect" or "plain"."""
    headline: Text
    detail: Text


def tell(card: Card) -> Telling:
    rolled = [line for line in card.lines if line.order and line.purpose != WAYWARD]
    rolled.sort(key=lambda line: line.order)
    if card.is_reversed or not rolled:
        news = () if card.is_reversed else card.news
        return Telling("", None, "plain", card.text, _sentences(*news, _awaited(card)))
    tests = [line for line in rolled if line.is_test and line.purpose != "death_save"]
    main = [line for line in tests if line.purpose == "attack"] or tests or rolled
    own = [line for line in main if line.is_mine and line.has_player]
    # Of a test that several were asked for, a player is told their own first.
    told = own if card.kind == LogKind.CHECK and len(own) == 1 else main
    saves = [line for line in rolled if line.purpose == "death_save" and _is_ours(line)]
    shown = saves[-1] if saves else max(told, key=_weight)
    die = shown.faces[0] if shown.faces and (shown.is_test or len(shown.faces) == 1) else shown.total
    key = f"{shown.id}-{shown.attempts}"
    if shown.purpose == "initiative":
        totals = (Text.join([_name(card, each), Text.same(_total(each))], ": ") for each in main)
        return Telling(key, die, "plain", card.text, _sentences(Text.join(totals), _awaited(card)))

    if _awaited(card) and not card.news and all(each.purpose == "damage" for each in rolled):
        return Telling(key, die, "plain", card.text, _awaited(card))

    outcomes = _falls(card) or card.news[:_MOST_IN_A_HEADLINE]
    headline = Text.join(outcomes, ". ") or _deed(card, told)
    if (len(told) == 1 or saves) and (shown.perfect or shown.fumble):
        cry = Text("Perfect!", "Perfekt!") if shown.perfect else Text("Fumble!", "Fummel!")
        headline = Text.join([cry, headline], " ")
    boost = Text("{amount} for a hero point", "{amount} av ett hjältepoäng").format(
        amount=signed(shown.boost)
    )
    rest = [*[boost] * bool(shown.boost), *(each for each in card.news if each not in outcomes)]
    background = _background(card, main, is_told=not outcomes and told is main)
    return Telling(key, die, _mood(card, told), headline, _sentences(*rest, *background, _awaited(card)))


def _background(card: Card, main: Sequence[RollLine], *, is_told: bool) -> list[Text]:
    """What led to the headline. With `is_told`, that is already the rolls' own outcome."""
    line = main[-1]
    if len(main) == 1 and line.purpose in ("attack", "check", "dice") and card.kind != LogKind.FIRST_AID:
        return [_what_it_was(line) if is_told or not (card.news or card.falls) else _deed(card, main)]
    is_worth_telling = not is_told and (len(main) > 1 and (line.is_test or card.kind == LogKind.CHECK))
    return [card.text, _deed(card, main)] if is_worth_telling else [card.text]


def latest_roll(cards: Sequence[Card]) -> Telling | None:
    """Of this scene, and not from before the initiative."""
    rolled = [
        (line, card)
        for card in cards
        for line in card.lines
        if line.is_of_this_scene and not card.is_reversed
    ]
    line, card = max(rolled, key=lambda each: each[0].order, default=(None, None))
    return tell(card) if line and card and line.purpose != "initiative" else None


def table_offered(card: Card) -> str:
    """The key of the random table that a fumble or a perfect hit of this scene calls for."""
    blows = [each for each in card.lines if each.purpose == "attack" and each.is_of_this_scene]
    if card.is_reversed or not any(each.fumble or each.perfect for each in blows):
        return ""
    return "fumbles" if any(each.fumble for each in blows) else "perfect_hits"


def worth_rerolling(card: Card) -> RollLine | None:
    """The last roll that went badly for the party, or else the last that fate can reach."""
    offered = [line for line in card.lines if line.fated]
    bad = [line for line in offered if line.success is not None and line.success != _is_ours(line)]
    return (bad or offered)[-1] if offered else None


def _weight(line: RollLine) -> tuple[int, ...]:
    """Of several dice, the one to show large."""
    return (
        line.is_undecided,
        line.perfect,
        line.is_mine and line.has_player,
        line.purpose == "attack" and bool(line.success),
        line.order,
    )


def _sentences(*texts: Text) -> Text:
    return Text.join(filter(None, texts), ". ")


def _name(card: Card, line: RollLine) -> Text:
    if line.roller:
        return line.roller.name
    return line.label if line.purpose == "opposed" else Text.same(card.actor)


def _total(line: RollLine) -> str:
    """Of a monster's roll, a player knows the die at most."""
    known = [each for each in (line.total, *line.faces) if each is not None]
    return unsigned(known[0]) if known else "?"


def _is_ours(line: RollLine) -> bool:
    return bool(line.roller and not line.roller.is_monster)


def _awaited(card: Card) -> Text:
    names = dict.fromkeys(line.roller.name for line in card.lines if line.is_unrolled and line.roller)
    if names:
        return Text("Waiting for {names}", "Väntar på {names}").format(names=Text.listed(names))
    is_blind = any(line.is_blind for line in card.lines)
    return Text("Only the GM sees the result", "Bara SL ser resultatet") if is_blind else NO_TEXT


def _falls(card: Card) -> list[Text]:
    told = []
    for state, (one, several) in _FALLS.items():
        if names := [each.who.name for each in card.falls if each.state == state]:
            told.append((several if names[1:] else one).format(names=Text.listed(names)))
    return told


def _what_it_was(line: RollLine) -> Text:
    if line.purpose == "dice":
        return Text.join(filter(None, [line.label, line.dice]), ": ")
    return NO_TEXT if line.purpose == "check" and not line.is_undecided else line.label


def _deed(card: Card, main: Sequence[RollLine]) -> Text:
    line, judged = main[-1], [each.success for each in main if each.success is not None]
    if undecided := [each for each in main if each.is_undecided]:
        return _CONSIDERS.format(name=_name(card, max(undecided, key=_weight)))
    if len(judged) > 1:
        wording = (
            Text("{won} of {all} hit", "{won} av {all} träffar")
            if line.purpose == "attack"
            else Text("{won} of {all} succeed at {what}", "{won} av {all} lyckas med {what}")
        )
        return wording.format(won=sum(judged), all=len(judged), what=line.label)
    if line.success is None:
        return Text.listed(_what_it_came_to(card, each) for each in main)
    if line.purpose == "attack" and line.target:
        return _ATTACKS[line.success].format(name=_name(card, line), target=line.target.name)
    wordings = _SAVES if line.purpose == "death_save" else _TESTS
    return wordings[line.success].format(name=_name(card, line), what=line.label)


def _what_it_came_to(card: Card, line: RollLine) -> Text:
    is_a_test = line.is_test and line.roller and line.purpose != "opposed"
    wording = _MASKED if line.total is None and line.faces else _GETS if is_a_test else _ROLLS
    return wording.format(name=_name(card, line), total=_total(line), what=line.label)


def _mood(card: Card, main: Sequence[RollLine]) -> str:
    line = main[-1]
    if any(not each.who.is_monster for each in card.falls):
        return "bad"
    if len(main) == 1 and line.perfect and _is_ours(line):
        return "perfect"
    if card.falls:
        return "good"
    if judged := [each for each in main if each.success is not None]:
        if line.purpose == "attack":
            verdicts = {any(each.success for each in judged) == _is_ours(line)}
        else:
            verdicts = {each.success == _is_ours(each) for each in judged}
    elif line.purpose in ("damage", "healing") or line.fumble:
        verdicts = {_is_ours(line) != line.fumble}
    else:
        verdicts = set()
    return ("good" if True in verdicts else "bad") if len(verdicts) == 1 else "plain"
