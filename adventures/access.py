"""Fetching what a GM asks for. Players never get an adventure: only its pages, as they are shown."""

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from adventures.models import Adventure, Hoard, Place, Trap
from campaign.access import require_gm
from campaign.change import CampaignChange
from campaign.models import Member

TOPIC = "adventures"


def notify(changing: CampaignChange, *, players_too: bool = False) -> None:
    """The table keeps what it has read of an adventure until the journal changes."""
    changing.notify(TOPIC, "journal", secret=not players_too)


def adventures_of(gm: Member) -> QuerySet[Adventure]:
    adventures = Adventure.objects.filter(campaign=require_gm(gm).campaign_id, page__deleted_at=None)
    return adventures.select_related("page").defer("page__words", "page__gm_words")


def adventure_of(gm: Member, adventure_id: int) -> Adventure:
    return get_object_or_404(adventures_of(gm), pk=adventure_id)


def places_of(gm: Member) -> QuerySet[Place]:
    places = Place.objects.filter(adventure__in=adventures_of(gm).values("pk"), page__deleted_at=None)
    return places.select_related("page", "adventure").defer("page__words", "page__gm_words")


def place_of(gm: Member, place_id: int) -> Place:
    return get_object_or_404(places_of(gm), pk=place_id)


def traps_of(gm: Member) -> QuerySet[Trap]:
    """With the removed ones."""
    return Trap.objects.filter(place__in=places_of(gm).values("pk"))


def trap_of(gm: Member, trap_id: int) -> Trap:
    return get_object_or_404(traps_of(gm), pk=trap_id)


def hoards_of(gm: Member) -> QuerySet[Hoard]:
    """With the removed ones."""
    return require_gm(gm).campaign.hoards.filter(Q(place=None) | Q(place__in=places_of(gm).values("pk")))


def hoard_of(gm: Member, hoard_id: int) -> Hoard:
    return get_object_or_404(hoards_of(gm), pk=hoard_id)
