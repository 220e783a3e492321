"""What time has done to someone, in words."""

from rules.character.vitals import Vitals
from rules.play.effect_states import ATTACHED, LAST_ROUND, EffectState
from rules.text import Text

WAKES = Text("{name} wakes", "{name} vaknar")
LETS_GO = Text("{name} lets go", "{name} släpper taget")
_ENDS = {ATTACHED: LETS_GO, LAST_ROUND: Text("{name} falls", "{name} faller")}


def befell(name: str, before: Vitals, drained: Vitals, after: Vitals) -> list[Text]:
    """`drained` is after the drainers' due, and `after` once the time itself has passed."""
    news = []
    if lost := before.life - drained.life:
        wording = Text("{name} is drained of {amount} life", "{name} förlorar {amount} livspoäng i blod")
        news.append(wording.format(name=name, amount=lost))
    if after.is_dead and not before.is_dead:
        news.append(Text("{name} dies", "{name} dör").format(name=name))
    return news


def ran_out(name: str | Text, effect: EffectState) -> Text:
    if effect.is_placed:
        return Text("{effect} ends", "{effect} upphör").format(effect=effect.name)
    if "sleep" in effect.tags:
        return WAKES.format(name=name)
    if effect.key in _ENDS:
        return _ENDS[effect.key].format(name=name)
    return Text("{effect} ends for {name}", "{name}: {effect} upphör").format(effect=effect.name, name=name)
