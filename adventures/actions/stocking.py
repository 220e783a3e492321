"""What a place holds: encounters, traps, hoards and handouts."""

from typing import Any

from django.db.models import Model
from django.shortcuts import get_object_or_404
from django.utils.text import capfirst

from adventures.access import hoard_of, notify, place_of, trap_of
from adventures.actions.writing import secret_page
from adventures.links import claim_name
from adventures.models import Hoard, Trap, TrapState
from campaign.change import CampaignChange, FormToken, gm_change
from campaign.models import Member
from characters.gear.library import Library
from journal.access import page_of
from journal.drafts import Draft
from journal.models import MAX_TITLE, Kind, Page
from monsters.access import encounter_of, saved_monsters
from monsters.actions import encounters
from monsters.models import PreparedEncounter
from rules.gear.hoards import Contents, read_hoard
from rules.monsters.bands import read_band
from rules.play.traps import TrapRule
from rules.text import Refused, Text

MAX_OF_A_SORT = 20
"""In one place."""
_A_HOARD = Text("Treasure", "Skatt")


def check_count(count: int) -> None:
    if count > MAX_OF_A_SORT:
        reason = Text(
            "A place holds at most {limit} of a sort.", "En plats rymmer högst {limit} av varje sort."
        )
        raise Refused(reason.format(limit=MAX_OF_A_SORT))


def own_monsters(gm: Member) -> dict[str, str]:
    rows = saved_monsters(gm).order_by("id").values_list("pk", "name_sv", "name_en")
    return {name.casefold(): str(pk) for pk, *names in rows for name in names}


def add_encounter(
    actor: Member,
    place_id: int,
    token: FormToken = None,
    *,
    name: str = "",
    monsters: str = "",
    encounter_id: int | None = None,
) -> PreparedEncounter:
    """A new one of `monsters`, such as "4 goblins and a troll", or else one that is prepared."""
    with gm_change(actor, token) as changing:
        gm, place = changing.actor, place_of(changing.actor, place_id)
        check_count(place.encounters.filter(removed=False).count() + 1)
        band = read_band(monsters, own_monsters(gm))
        if not (band or encounter_id):
            raise Refused(
                Text(
                    "Write who is there, such as 4 goblins.", "Skriv vilka som är där, till exempel 4 vättar."
                )
            )
        name = (name or capfirst(" ".join(monsters.split())))[:MAX_TITLE]
        encounter = encounter_of(gm, encounter_id) if encounter_id else encounters.create_encounter(gm, name)
        for ref, count in band:
            encounters.add_monsters(gm, encounter.pk, ref, count)
        place.encounters.add(encounter)
        claim_name(gm, place.adventure, encounter.name)
        notify(changing)
        return encounter


def add_handout(
    actor: Member,
    place_id: int,
    token: FormToken = None,
    *,
    title: str = "",
    text: str = "",
    page_id: int | None = None,
) -> Page:
    with gm_change(actor, token) as changing:
        place = place_of(changing.actor, place_id)
        check_count(place.handouts.filter(deleted_at=None).count() + 1)
        if not (title or page_id):
            raise Refused(Text("Give it a title, or choose a page.", "Ge den en titel eller välj en sida."))
        if page_id and (title or text):
            raise Refused(
                Text(
                    "Write a new one or choose a page, not both.",
                    "Skriv en ny eller välj en sida, inte båda.",
                )
            )
        page = (
            page_of(changing.actor, page_id)
            if page_id
            else secret_page(changing, Draft(title, Kind.HANDOUT, text))
        )
        place.handouts.add(page)
        claim_name(changing.actor, place.adventure, page.title)
        notify(changing)
        return page


def put_trap(
    actor: Member,
    place_id: int | None,
    trap_id: int | None,
    name: str,
    rule: TrapRule,
    token: FormToken = None,
) -> Trap:
    """A new one in the place, or else the one with that id."""
    with gm_change(actor, token) as changing:
        if trap_id:
            trap = trap_of(changing.actor, trap_id)
        else:
            trap = Trap(place=place_of(changing.actor, place_id or 0))
            check_count(trap.place.traps.filter(removed=False).count() + 1)
        trap.name, trap.stored = name, rule.checked(changing.campaign.book).model_dump(mode="json")
        trap.save()
        claim_name(changing.actor, trap.place.adventure, name)
        notify(changing)
        return trap


def contents_of(changing: CampaignChange, text: str) -> Contents:
    return read_hoard(text, changing.campaign.book, Library(changing.campaign).refs)


def put_hoard(
    actor: Member, place_id: int | None, hoard_id: int | None, name: str, text: str, token: FormToken = None
) -> Hoard:
    """The one with that id, or else a new one, which needs no place."""
    with gm_change(actor, token) as changing:
        hoard = hoard_of(changing.actor, hoard_id) if hoard_id else Hoard(campaign=changing.campaign)
        if place_id:
            hoard.place = place_of(changing.actor, place_id)
            check_count(hoard.place.hoards.filter(removed=False).count() + 1)
        hoard.name = name or str(_A_HOARD)
        hoard.stored = contents_of(changing, text).model_dump(mode="json", exclude_defaults=True)
        hoard.save()
        if hoard.place:
            claim_name(changing.actor, hoard.place.adventure, hoard.name)
        notify(changing)
        return hoard


def set_hoard_removed(actor: Member, hoard_id: int, removed: bool, token: FormToken = None) -> Hoard:
    with gm_change(actor, token) as changing:
        hoard = hoard_of(changing.actor, hoard_id)
        hoard.removed = removed
        hoard.save(update_fields=["removed"])
        check_count(hoard.place.hoards.filter(removed=False).count() if hoard.place else 0)
        notify(changing)
        return hoard


def set_held(
    actor: Member, place_id: int, sort: str, held_id: int, is_held: bool, token: FormToken = None
) -> Model:
    """Take a trap, an encounter or a handout from the place, or put it back."""
    with gm_change(actor, token) as changing:
        gm, place = changing.actor, place_of(changing.actor, place_id)
        if sort == "trap":
            trap = get_object_or_404(place.traps, pk=held_id)
            trap.removed = not is_held
            trap.save(update_fields=["removed"])
            check_count(place.traps.filter(removed=False).count())
            notify(changing, players_too=trap.state != TrapState.ARMED)
            return trap
        row: Model = encounter_of(gm, held_id) if sort == "encounter" else page_of(gm, held_id)
        held: Any = place.encounters if sort == "encounter" else place.handouts
        (held.add if is_held else held.remove)(row)
        check_count(
            max(
                place.encounters.filter(removed=False).count(), place.handouts.filter(deleted_at=None).count()
            )
        )
        notify(changing)
        return row
