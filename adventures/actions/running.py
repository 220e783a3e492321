"""Running an adventure at the table."""

from collections.abc import Sequence

from adventures.access import adventure_of, notify, place_of
from adventures.actions.loot import put_away_loot
from adventures.models import Adventure, Place, Spot
from campaign.change import CampaignChange, FormToken, gm_change
from campaign.models import LogEntry, LogKind, Member
from journal.actions import sharing
from journal.stage import shown_in
from monsters.access import encounter_of
from rules.text import Refused, Text
from sessions.play import fights, placing
from sessions.play.table_access import TableAccess


def run_adventure(actor: Member, adventure_id: int | None, token: FormToken = None) -> None:
    """In place of the one that ran."""
    with gm_change(actor, token) as changing:
        _run(changing, adventure_of(changing.actor, adventure_id) if adventure_id else None)


def _run(changing: CampaignChange, adventure: Adventure | None) -> None:
    adventures = changing.campaign.adventures
    adventures.filter(is_running=True).update(is_running=False)
    adventures.filter(pk=adventure.pk if adventure else 0).update(is_running=True)
    notify(changing)


def open_place(
    actor: Member, place_id: int | None, token: FormToken = None, *, arrives: bool = False
) -> None:
    """With no place, the background. When the party `arrives`, the place that it leaves is ticked off."""
    with gm_change(actor, token) as changing:
        if not place_id:
            changing.campaign.adventures.filter(is_running=True).update(current=None)
            notify(changing)
            return
        place = place_of(changing.actor, place_id)
        _run(changing, place.adventure)
        if arrives:
            arrive(changing, place.pk, place.adventure.current_id)
        else:
            _turn_to(changing, place.pk)


def _turn_to(changing: CampaignChange, place_id: int, visited: Sequence[int] = ()) -> None:
    Adventure.objects.filter(places=place_id).update(current=place_id)
    Place.objects.filter(pk__in=visited).update(visited=True)
    notify(changing)


def arrive(changing: CampaignChange, place_id: int, leaving: int | None = None) -> None:
    """Unannounced. The GMs' log keeps it, so that the recap knows where the last place ends."""
    _turn_to(changing, place_id, visited=[place_id, leaving or 0])
    put_away_loot(changing)
    title = Place.objects.values_list("page__title", flat=True).get(pk=place_id)
    changing.log(LogKind.PLACE, Text.same(title), secret=True)


def show_place(actor: Member, place_id: int, token: FormToken = None) -> LogEntry:
    """What is read aloud becomes everyone's."""
    with gm_change(actor, token) as changing:
        place = place_of(changing.actor, place_id)
        _turn_to(changing, place.pk, visited=[place.pk])
        return sharing.reveal_page(changing.actor, place.page, is_arrival=True)


def start_encounter(actor: Member, encounter_id: int, token: FormToken = None) -> None:
    """A fight begins, or it joins the one that goes on. On a map it first stands up in its place."""
    with gm_change(actor, token) as changing:
        gm, table = changing.actor, TableAccess(changing.actor)
        members = table.load(
            encounter_of(gm, encounter_id).individuals.order_by("id").values_list("uid", flat=True)
        )
        foes = [each for each in members if each.vitals.can_act]
        if not foes:
            raise Refused(Text("Nobody in it is left to fight.", "Ingen av dem är kvar och kan slåss."))
        shown = table.state.shown_map
        spots = Spot.objects.filter(
            map=shown.map.pk if shown else 0, trap=None, place__encounters=encounter_id
        )
        if not any(each.pk in table.state.pieces for each in members) and (spot := spots.first()):
            placing.place_encounter(gm, spot.map_id, encounter_id, (spot.x, spot.y))
        uids = [each.uid for each in foes]
        if table.fight:
            fights.join_fight(gm, fights.Arrivals(uids))
        else:
            fights.start_fight(
                gm, fights.Arrivals([*(each.uid for each in placing.living_party(table)), *uids])
            )
        if shown_in(gm.campaign_id):
            sharing.take_down(gm)  # It would hide the foes.
        notify(changing)
