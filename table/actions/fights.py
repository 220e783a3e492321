"""Beginning and ending a fight, its turns, and who is in it."""

from typing import Annotated, ClassVar, Literal
from uuid import UUID

from django.utils.translation import gettext_lazy as _
from pydantic import Field

from adventures.actions import loot
from campaign.change import FormToken
from campaign.models import Member
from common.inputs import Ask, Flag, Given, Id, Key, text, whole
from journal.actions import sharing
from journal.stage import shown_in
from monsters.access import saved_monsters
from monsters.models import MAX_REF
from monsters.search import Search
from sessions.play import fights, placing, turns
from sessions.play.table_access import TableAccess
from table.actions import fields
from table.actions.declaring import CREATURE, Actions, OwnPage
from table.actions.fields import Choices, Creatures, SomeCreatures

MAX_LISTED_MONSTERS = 500

actions = Actions()
_COMBATANT = "/fight/creatures/{creature_id}"
_NONE = None, "–"
MonsterId = Annotated[str, text(MAX_REF, 1)]


def _not_yet_fighting(table: TableAccess) -> Choices:
    others = (each for each in (*table.monsters_in_sight(), *fields.npcs(table)) if not each.vitals.is_dead)
    return fields.named(each for each in (*table.party, *others) if not table.slot_of(each))


def _encounters(table: TableAccess) -> Choices:
    return [_NONE, *table.campaign.prepared_encounters.filter(removed=False).values_list("pk", "name")]


def _monsters(table: TableAccess) -> Choices:
    own = Search().own(saved_monsters(table.member)).defer("stored_block", "original")[:MAX_LISTED_MONSTERS]
    return [
        _NONE,
        *((str(row.pk), row.name) for row in own),
        *((row.ref, row.name) for row in Search().included()),
    ]


class Arrivals(Given):
    """Any of: creatures that exist, those of a prepared encounter, and `count` new ones of a monster."""

    creature_ids: Annotated[Creatures, Ask(_("Who"), choices=_not_yet_fighting)] = []
    encounter_id: Annotated[Id | None, Ask(_("A prepared encounter"), choices=_encounters)] = None
    monster_id: Annotated[MonsterId | None, Ask(_("Monsters from the bestiary"), choices=_monsters)] = Field(
        None, examples=["vatte"]
    )
    count: Annotated[int, whole(1, fights.MAX_COMBATANTS), Ask(_("How many"))] = 1
    in_bands: Annotated[Flag, Ask(_("Like monsters form a band"))] = Field(
        True, description="Like monsters share one initiative."
    )
    hidden: Annotated[Flag, Ask(_("The monsters are hidden from the players"))] = Field(
        False, description="The players do not know of the monsters."
    )

    def for_action(self) -> fights.Arrivals:
        who = self.creature_ids, self.encounter_id, self.monster_id or ""
        return fights.Arrivals(*who, self.count, self.in_bands, self.hidden)


_SURPRISED = [(None, _("Nobody")), ("party", _("The party")), ("monsters", _("The monsters"))]


class NewFight(Arrivals):
    asks: ClassVar = {"creature_ids": Ask(initial=fields.living_party)}

    surprised: Annotated[Literal["party", "monsters"] | None, Ask(_("Surprised"), choices=_SURPRISED)] = None
    players_roll: Annotated[Flag, Ask(_("The players roll their own initiative"))] = Field(
        False, description="The fight waits for the players' initiative."
    )


def _arrivals_page(title: object) -> OwnPage:
    return OwnPage(
        title, _("Roll initiative"), remembers="in_bands players_roll", template="table/arrivals.html"
    )


@actions.add("start-fight/", "/fight", for_gm=True, own_page=_arrivals_page(_("Start a fight")))
def start_fight(by: Member, token: FormToken, given: NewFight) -> None:
    """For a GM. Initiative is rolled."""
    fights.start_fight(
        by, given.for_action(), token, surprised=given.surprised or "", players_roll=given.players_roll
    )
    if shown_in(by.campaign_id):
        sharing.take_down(by)  # It would hide the foes.


@actions.add("fight-in-sight/", "/fight/in-sight", for_gm=True)
def fight_those_in_sight(by: Member, token: FormToken) -> None:
    """For a GM: the monsters in sight on the map join the fight, or one begins with them."""
    placing.fight_those_in_sight(by, token)


@actions.add("leave-in-peace/", "/leave-in-peace", for_gm=True)
def leave_in_peace(by: Member, token: FormToken) -> None:
    """For a GM: the monsters now in sight are no longer counted by `/fight/in-sight`."""
    placing.leave_in_peace(by, token)


class TurnEnd(Given):
    turn: Key = Field(description="The fight's `turn`, so that two who end it at once end only that one.")


@actions.add("next-turn/", "/fight/next-turn")
def next_turn(by: Member, token: FormToken, given: TurnEnd) -> None:
    """End your own turn, or as a GM anyone's."""
    turns.next_turn(by, given.turn, token)


@actions.add("end-fight/", "/fight/end", for_gm=True, is_an_ending=True)
def end_fight(by: Member, token: FormToken) -> None:
    """For a GM. What the fallen had becomes a card among `/loot`."""
    loot.end_fight(by, token)


@actions.add("reinforce/", "/fight/creatures", own_page=_arrivals_page(_("Add to the fight")))
def join_fight(by: Member, token: FormToken, given: Arrivals) -> None:
    """A player may bring their own characters, and a GM anyone."""
    fights.join_fight(by, given.for_action(), token)


@actions.add(CREATURE + "join/")
def join(by: Member, token: FormToken, creature_id: UUID) -> None:
    fights.join_fight(by, fights.Arrivals([creature_id]), token)


@actions.add(CREATURE + "leave/", _COMBATANT + "/leave", for_gm=True)
def leave_fight(by: Member, token: FormToken, creature_id: UUID) -> None:
    """For a GM: take it out of the order."""
    fights.leave_fight(by, creature_id, token)


@actions.add(CREATURE + "flee/", _COMBATANT + "/flee", for_gm=True)
def flee(by: Member, token: FormToken, creature_id: UUID) -> None:
    """For a GM."""
    fights.set_fled(by, [creature_id], True, token)


class Band(Given):
    creature_ids: SomeCreatures


@actions.add("flee/", for_gm=True)
def flee_together(by: Member, token: FormToken, given: Band) -> None:
    fights.set_fled(by, given.creature_ids, True, token)


@actions.add(CREATURE + "return/", _COMBATANT + "/return", for_gm=True)
def return_to_fight(by: Member, token: FormToken, creature_id: UUID) -> None:
    """For a GM: one who has fled comes back."""
    fights.set_fled(by, [creature_id], False, token)


@actions.add(CREATURE + "hide/", _COMBATANT + "/hide", for_gm=True)
def hide_creature(by: Member, token: FormToken, creature_id: UUID) -> None:
    """For a GM: a monster and its band go out of the players' sight."""
    fights.set_hidden(by, creature_id, True, token)


@actions.add(CREATURE + "show/", _COMBATANT + "/show", for_gm=True)
def show_creature(by: Member, token: FormToken, creature_id: UUID) -> None:
    """For a GM: a hidden monster and its band appear."""
    fights.set_hidden(by, creature_id, False, token)
