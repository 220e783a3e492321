"""Adventures and their places."""

from django.db.models import Max, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from adventures.access import adventure_of, notify, place_of, places_of
from adventures.links import near_at_hand
from adventures.models import Adventure, Place
from campaign.access import require_gm
from campaign.change import CampaignChange, FormToken, gm_change
from campaign.conflicts import Settlement
from campaign.models import LogEntry, LogKind, Member
from campaign.models.campaigns import oldest_restorable
from journal.actions.writing import blank_page, edit_page, save_page
from journal.drafts import Draft
from journal.models import Audience, Kind, Page
from rules.text import Refused, Text

MAX_PLACES = 200
_NEW_ADVENTURE = Text("New adventure", "Nytt äventyr")
_NEW_PLACE = Text("Place {number}", "Plats {number}")


def secret_page(changing: CampaignChange, draft: Draft) -> Page:
    page = blank_page(changing, draft.title, draft.kind)
    save_page(changing, page, draft)
    return page


def add_adventure(changing: CampaignChange, page: Page) -> Adventure:
    """It is run at the table, unless another is."""
    running = changing.campaign.adventures.filter(is_running=True)
    running.exclude(page__deleted_at=None).update(is_running=False)
    adventure = changing.campaign.adventures.create(page=page, is_running=not running.exists())
    _log(changing, adventure, Text("Began the adventure {title}", "Började på äventyret {title}"))
    return adventure


def _log(changing: CampaignChange, adventure: Adventure, text: Text) -> LogEntry:
    notify(changing)
    return changing.log(LogKind.ADVENTURE, text.format(title=adventure.page.title), secret=True)


def create_adventure(actor: Member, title: str = "", token: FormToken = None) -> Adventure:
    with gm_change(actor, token) as changing:
        adventure = add_adventure(changing, secret_page(changing, Draft(title or str(_NEW_ADVENTURE))))
        _add_place(changing, adventure)
        return adventure


def add_place(
    actor: Member, adventure_id: int, token: FormToken = None, *, draft: Draft | None = None
) -> Place:
    with gm_change(actor, token) as changing:
        return _add_place(changing, adventure_of(changing.actor, adventure_id), draft)


def check_place_count(count: int) -> None:
    if count > MAX_PLACES:
        reason = Text("An adventure has at most {limit} places.", "Ett äventyr har högst {limit} platser.")
        raise Refused(reason.format(limit=MAX_PLACES))


def _add_place(changing: CampaignChange, adventure: Adventure, draft: Draft | None = None) -> Place:
    count = adventure.places.filter(page__deleted_at=None).count() + 1
    check_place_count(count)
    draft = draft or Draft(str(_NEW_PLACE.format(number=count)), Kind.PLACE)
    page = blank_page(changing, draft.title, Kind.PLACE)
    save_page(changing, page, draft, near_at_hand(changing.actor, adventure))
    notify(changing)
    last = adventure.places.aggregate(last=Max("position", default=0))["last"]
    return adventure.places.create(page=page, position=last + 1)


def page_in(gm: Member, adventure: Adventure, page_id: int) -> Page:
    """Its own, or one of its places'."""
    if page_id == adventure.page_id:
        return adventure.page
    return get_object_or_404(places_of(gm), adventure=adventure, page=page_id).page


def write(
    actor: Member,
    adventure_id: int,
    page_id: int,
    draft: Draft,
    begun_from: str,
    settlement: Settlement | None = None,
    token: FormToken = None,
) -> None:
    with gm_change(actor, token) as changing:
        gm = changing.actor
        adventure = adventure_of(gm, adventure_id)
        page, meant = page_in(gm, adventure, page_id), near_at_hand(gm, adventure)
        edit_page(gm, page, draft, begun_from, settlement, meant=meant, as_one_types=True)


def change_place(
    actor: Member,
    place_id: int,
    token: FormToken = None,
    *,
    move_by: int = 0,
    rest: str | None = None,
    visited: bool | None = None,
) -> None:
    with gm_change(actor, token) as changing:
        place = place_of(changing.actor, place_id)
        place.rest = place.rest if rest is None else rest
        place.visited = place.visited if visited is None else visited
        place.save(update_fields=["rest", "visited"])
        if move_by:
            order = list(places_of(changing.actor).filter(adventure=place.adventure))
            at = order.index(place)
            order.insert(max(0, at + move_by), order.pop(at))
            for position, each in enumerate(order, 1):
                each.position = position
            Place.objects.bulk_update(order, ["position"])
        notify(changing)


def set_place_deleted(actor: Member, place_id: int, deleted: bool, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        kept = Place.objects.filter(adventure__campaign=changing.campaign).exclude(
            page__deleted_at__lte=oldest_restorable()
        )
        place = get_object_or_404(kept, pk=place_id)
        if not deleted:
            check_place_count(
                place.adventure.places.filter(page__deleted_at=None).exclude(pk=place.pk).count() + 1
            )
        page = place.page
        page.deleted_at = (page.deleted_at or timezone.now()) if deleted else None
        page.save(update_fields=["deleted_at"])
        page.withdraw_showings(changing)
        notify(changing, players_too=page.audience != Audience.GM)
        text = (
            Text("Deleted the place {title}", "Tog bort platsen {title}")
            if deleted
            else Text("Restored the place {title}", "Återställde platsen {title}")
        )
        return changing.log(LogKind.ADVENTURE, text.format(title=page.title), secret=True)


def deleted_adventures_of(gm: Member) -> QuerySet[Adventure]:
    return (
        require_gm(gm)
        .campaign.adventures.filter(page__deleted_at__gt=oldest_restorable())
        .select_related("page")
    )


def delete_adventure(actor: Member, adventure_id: int, token: FormToken = None) -> LogEntry:
    """The places that the players have been shown stay in the journal."""
    with gm_change(actor, token) as changing:
        adventure, now = adventure_of(changing.actor, adventure_id), timezone.now()
        unshown = changing.campaign.pages.filter(
            place__adventure=adventure, audience=Audience.GM, deleted_at=None
        )
        unshown.update(deleted_at=now)
        adventure.page.deleted_at = now
        adventure.page.save(update_fields=["deleted_at"])
        adventure.page.withdraw_showings(changing)
        adventure.is_running = False
        adventure.save(update_fields=["is_running"])
        notify(changing, players_too=adventure.page.audience != Audience.GM)
        return _log(changing, adventure, Text("Deleted the adventure {title}", "Tog bort äventyret {title}"))


def restore_adventure(actor: Member, adventure_id: int, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        adventure = get_object_or_404(deleted_adventures_of(changing.actor), pk=adventure_id)
        pages = changing.campaign.pages.filter(deleted_at=adventure.page.deleted_at)
        pages.filter(pk__in=[adventure.page_id, *adventure.places.values_list("page", flat=True)]).update(
            deleted_at=None
        )
        notify(changing, players_too=adventure.page.audience != Audience.GM)
        return _log(
            changing, adventure, Text("Restored the adventure {title}", "Återställde äventyret {title}")
        )
