"""Keeping count of what a creature does in its turn."""

from collections.abc import Collection, Sequence

from rules.monsters.creature import Strike
from rules.play.fighters import CONJURED
from rules.text import Refused, Text

ACTION = "action"
ATTACK = "attack"
UNTRAINED = "untrained"
FREE_STRIKE = "free_strike"
"""With what an effect has conjured."""
HAS_ACTED = Text(
    "{name} has already acted this turn.", "{name} har redan gjort sin handling i det här draget."
)


def went_for(uid: str) -> str:
    return f"at {uid}"


def of_attack(key: str, routine: Sequence[Strike], targets: Sequence[str]) -> list[str]:
    if key.startswith(CONJURED):
        return [FREE_STRIKE]
    untrained = [UNTRAINED] * (not all(each.trained for each in routine))
    return [ACTION, ATTACK, *untrained, *map(went_for, targets)]


def irregularity(
    name: str, done: Collection[str], new: Sequence[str], *, is_its_turn: bool
) -> tuple[Text, Text] | None:
    """A warning, and the mark that the deed gets if it is done all the same. Raises `Refused`."""
    if UNTRAINED in new and UNTRAINED in done:
        reason = Text(
            "{name} is not trained in that weapon, and attacks with it only once a round.",
            "{name} är inte tränad med det vapnet och kan bara anfalla med det en gång per runda.",
        )
        raise Refused(reason.format(name=name))
    if not is_its_turn:
        warning = Text("It is not {name}'s turn.", "Det är inte dags för {name}.")
        return warning.format(name=name), Text("Out of turn", "Utanför sitt drag")
    if new[0] in done:
        return HAS_ACTED.format(name=name), Text("An extra action", "En extra handling")
    return None


def check_may_take_stance(done: Collection[str]) -> None:
    if ATTACK in done:
        raise Refused(
            Text("That is declared before the turn's attack.", "Det måste sägas före dragets anfall.")
        )
