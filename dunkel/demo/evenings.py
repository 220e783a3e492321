"""Three evenings that have been played, and the next two."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from dunkel.demo.table import Table, player_of
from sessions.models import Reply
from sessions.schedule import actions as planning
from sessions.stash import actions as stash
from sessions.wrap_up.actions import CharacterOutcome, Outcome, wrap_up

_SHEEP = (
    "Vi kom till [[Mörkdalen]] i skymningen och fick höra om [[De försvunna fåren]].\n\n"
    "Samma natt klättrade fyra vättar över gärdsgården. [[Aslaug]] fick ett spjut i sidan men höll grinden."
)
_TROLL = (
    "Spåren slutade vid brunnen. [[Björnulf]] klättrade ner, nästan hela vägen.\n\n"
    "Där nere bodde ett troll. [[Ärla]] höll det kvar med gåtor ända tills solen gick upp."
)
_GATE = (
    "Vi gick upp till [[Det gamla tornet]]. Porten är igenmurad **inifrån**, och murbruket är varmt.\n\n"
    "- [[Mjölnar-Tova]] ville inte följa med\n- Någon har lagt ett får på trappan\n- Klockorna ringde igen"
)


def add(table: Table) -> None:
    today = timezone.localdate()
    everyone = {character.pk: CharacterOutcome() for character in table.party}
    without_priest = everyone | {table.priest.pk: CharacterOutcome(present=False)}
    finds = "3 x Fackla\nDolk\nBronsnyckel: formad som en orm"
    evenings = (
        Outcome(everyone, 1, copper=1003, recap=_SHEEP, title="Vättarna i fårhagen"),
        Outcome(without_priest, 2, copper=10_000, finds=finds, recap=_TROLL, title="Trollet i brunnen"),
        Outcome(everyone, 1, fate=1, recap=_GATE, title="Den murade porten"),
    )
    for weeks_ago, outcome in zip((3, 2, 1), evenings, strict=True):
        wrap_up(table.gm, None, replace(outcome, played_on=today - timedelta(weeks=weeks_ago)))
    stash.move_coins(player_of(table.scout), table.scout, 1500, take=False)

    start = timezone.localtime().replace(hour=18, minute=30, second=0, microsecond=0) + timedelta(days=5)
    first, _second = planning.schedule(table.gm, planning.Plan(start, place="Vid köksbordet hos SL"), weeks=2)
    for character, reply in (
        (table.warrior, Reply.YES),
        (table.mage, Reply.YES),
        (table.priest, Reply.MAYBE),
    ):
        planning.answer(player_of(character), first.pk, reply)
