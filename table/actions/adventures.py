"""Running an adventure: its places, live text, traps, loot and random tables."""

from typing import Annotated, Literal
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from adventures.access import trap_of
from adventures.actions import loot, mapping, running, tapping, traps, writing
from adventures.inputs import HoardText
from campaign.change import FormToken
from campaign.models import LogEntry, LogKind, Member
from campaign.receipts import Receipt, receipt_for
from characters.gear.forms import Money
from common.inputs import Ask, Flag, Given, Id, Key, PathId, text, whole
from monsters.actions.encounters import invent_npc as invent
from monsters.models import Individual
from rules.tables.entries import MAX_COPPER
from sessions.models.table import MAX_MESSAGE
from sessions.play import things, trials
from sessions.play.placing import living_party
from sessions.play.table_access import TableAccess
from sessions.wrap_up import recap
from table.actions.declaring import Actions, OwnPage
from table.actions.fields import TickedCreatures
from table.screens import table_url

actions = Actions()
_PLACE, _TRAP, _LOOT = "places/<int:place_id>/", "traps/<int:trap_id>/", "loot/<int:loot_id>/"
_API_LOOT = "/loot/{loot_id}"


class AdventureChoice(Given):
    adventure_id: Id | None = Field(None, description="Leave it out to run none.")


@actions.add("adventure/", "/running-adventure", for_gm=True)
def run_adventure(by: Member, token: FormToken, given: AdventureChoice) -> None:
    """For a GM: it stands beside the stage."""
    running.run_adventure(by, given.adventure_id, token)


class PlaceChoice(Given):
    place_id: Id | None = Field(None, description="Leave it out for the adventure's background.")
    arrives: Flag = Field(
        False, description="The party goes there, and the place that it leaves is ticked off."
    )


@actions.add("place/", "/current-place", for_gm=True)
def open_place(by: Member, token: FormToken, given: PlaceChoice) -> None:
    """For a GM."""
    running.open_place(by, given.place_id, token, arrives=given.arrives)


class Tick(Given):
    visited: Flag = False


@actions.add(_PLACE + "tick/", for_gm=True)
def tick_place(by: Member, token: FormToken, place_id: PathId, given: Tick) -> None:
    writing.change_place(by, place_id, token, visited=given.visited)


@actions.add(_PLACE + "show/", "/places/{place_id}/show", for_gm=True)
def show_place(by: Member, token: FormToken, place_id: PathId) -> None:
    """For a GM: its title and what is read aloud become everyone's, and go on the stage."""
    running.show_place(by, place_id, token)


@actions.add(_PLACE + "party/", for_gm=True)
def bring_party_to_place(by: Member, token: FormToken, place_id: PathId) -> None:
    mapping.bring_party_to_place(by, place_id, token)


@actions.add("encounters/<int:encounter_id>/start/", "/encounters/{encounter_id}/start", for_gm=True)
def start_encounter(by: Member, token: FormToken, encounter_id: PathId) -> None:
    """For a GM: a fight begins with the party, or it joins the one that goes on."""
    running.start_encounter(by, encounter_id, token)


class Tap(Given):
    tap: Annotated[str, text(400, 1)]


def _receipt(entry: LogEntry) -> Receipt:
    """A roll on a table is read, not regretted."""
    return Receipt(entry.text) if entry.kind in (LogKind.TABLE, LogKind.DICE) else receipt_for(entry)


@actions.add("pages/<int:page_id>/tap/", for_gm=True, has_receipt=True)
def tap_text(by: Member, token: FormToken, page_id: PathId, given: Tap) -> Receipt | None:
    told = tapping.tap(by, page_id, given.tap, token)
    return _receipt(told) if isinstance(told, LogEntry) else Receipt(told) if told else None


class TableRoll(Given):
    key: Key = Field(description="One of `/tables`.", examples=["table:rumours"])
    secret: Flag = False


@actions.add("tables/roll/", "/tables/roll", for_gm=True, has_receipt=True)
def roll_table(by: Member, token: FormToken, given: TableRoll) -> Receipt:
    """For a GM."""
    return _receipt(tapping.roll_table(by, given.key, token, secret=given.secret))


def _with_in_hand(npc: Individual) -> str:
    return f"{table_url(npc.campaign_id)}?hand={npc.uid}"


@actions.add("npc/", "/npcs", for_gm=True, then=_with_in_hand)
def invent_npc(by: Member, token: FormToken) -> Individual:
    """For a GM: a villager with a name, a face and a motive."""
    return invent(by, token)


class NewNote(Given):
    text: Annotated[str, text(MAX_MESSAGE, 1), Ask(_("A note for the recap"))]


@actions.add("note/", "/notes", for_gm=True)
def add_note(by: Member, token: FormToken, given: NewNote) -> None:
    """For a GM: it goes into the suggested recap."""
    recap.add_note(by, given.text, token)


class Victims(Given):
    target_ids: TickedCreatures


def _trap_name(table: TableAccess, trap_id: int) -> str:
    return trap_of(table.member, trap_id).name


@actions.add(
    _TRAP + "spring/",
    "/traps/{trap_id}/spring",
    for_gm=True,
    own_page=OwnPage(_("Trap"), _("Spring it"), _trap_name),
)
def spring_trap(by: Member, token: FormToken, trap_id: PathId, given: Victims) -> None:
    """For a GM."""
    traps.spring_trap(by, trap_id, given.target_ids, token)


class TrapStanding(Given):
    state: Literal["armed", "found"]


@actions.add(_TRAP + "state/", "/traps/{trap_id}/state", for_gm=True)
def set_trap_state(by: Member, token: FormToken, trap_id: PathId, given: TrapStanding) -> None:
    """For a GM. One that is found stops nobody, and shows on the map."""
    traps.set_trap_state(by, trap_id, given.state, token)


@actions.add(_TRAP + "search/", for_gm=True)
def search_for_trap(by: Member, token: FormToken, trap_id: PathId) -> None:
    party, dc = [each.uid for each in living_party(TableAccess(by))], trap_of(by, trap_id).rule.find_dc
    trials.request_test(by, party, "action.search", token, dc=dc, dc_secret=True)


@actions.add("hoards/<int:hoard_id>/find/", "/hoards/{hoard_id}/find", for_gm=True)
def find_hoard(by: Member, token: FormToken, hoard_id: PathId) -> None:
    """For a GM: its dice are rolled, and it becomes a card among `/loot`."""
    loot.find_hoard(by, hoard_id, token)


class NewLoot(Given):
    contents: Annotated[HoardText, Field(min_length=1)]


@actions.add("loot/", "/loot/new", for_gm=True, own_page=OwnPage(_("Treasure"), _("Roll")))
def make_loot(by: Member, token: FormToken, given: NewLoot) -> None:
    """For a GM: a card among `/loot`, made on the spot."""
    loot.make_loot(by, given.contents, token)


class Trimming(Given):
    line_ids: Annotated[list[PathId], Field(max_length=10_000)] | None = Field(
        None, description="Those to keep. Leave it out for all."
    )
    copper: Annotated[Annotated[int, whole(0, MAX_COPPER)] | None, Ask(_("Coins"), field=Money)] = None
    more: HoardText = ""


@actions.add(_LOOT + "show/", _API_LOOT + "/show", for_gm=True)
def show_loot(by: Member, token: FormToken, loot_id: PathId, given: Trimming) -> None:
    """For a GM: the coins are split, and the things go in the stash, from where they can be claimed."""
    loot.show_loot(by, loot_id, token, **dict(given))


class LootClaim(Given):
    line_id: Id
    creature_id: UUID


@actions.add(_LOOT + "claim/", _API_LOOT + "/claim")
def claim_loot(by: Member, token: FormToken, loot_id: PathId, given: LootClaim) -> None:
    """Take one of a line."""
    loot.claim(by, loot_id, given.line_id, given.creature_id, token)


@actions.add(_LOOT + "close/", _API_LOOT + "/close", for_gm=True, has_receipt=True)
def close_loot(by: Member, token: FormToken, loot_id: PathId) -> Receipt:
    """For a GM: the card goes away. What is left of a shown one stays in the stash."""
    is_shown = loot.set_loot_open(by, loot_id, False, token).is_shown
    said = str(_("The rest is in the stash.") if is_shown else _("The loot is thrown away."))
    return Receipt(said, reverse("table:reopen_loot", args=[by.campaign_id, loot_id]))


@actions.add(_LOOT + "reopen/", for_gm=True)
def reopen_loot(by: Member, token: FormToken, loot_id: PathId) -> None:
    loot.set_loot_open(by, loot_id, True, token)


@actions.add("things/<int:thing_id>/appraise/", for_gm=True, has_receipt=True)
def appraise_thing(by: Member, token: FormToken, thing_id: PathId) -> LogEntry:
    return things.appraise_thing(by, thing_id, token)
