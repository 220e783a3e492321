"""What a GM's [[links]] can set off."""

from collections.abc import Iterator

from adventures.access import hoards_of, places_of, traps_of
from adventures.models import Adventure
from campaign.models import Member
from journal.access import pages_of
from journal.addresses import fold_name
from journal.links import LinkTarget
from journal.models import Kind, Link
from rules.random_tables import included_tables

_TAPS = {Kind.HANDOUT.value: "show", Kind.TABLE.value: "roll"}


def link_targets(gm: Member) -> Iterator[LinkTarget]:
    campaign = gm.campaign_id
    pages = pages_of(gm).filter(kind__in=[*_TAPS, Kind.PLACE]).order_by()
    for pk, title, kind, place in pages.values_list("pk", "title", "kind", "place"):
        yield LinkTarget(
            f"page:{pk}", (title,), "journal:page", (campaign, pk), "go" if place else _TAPS.get(kind, "")
        )
    for pk, name in (
        gm.campaign.prepared_encounters.filter(removed=False).order_by("id").values_list("pk", "name")
    ):
        yield LinkTarget(f"encounter:{pk}", (name,), "monsters:encounter", (campaign, pk), "start")
    for pk, name in hoards_of(gm).filter(removed=False).values_list("pk", "name"):
        yield LinkTarget(f"hoard:{pk}", (name,), "adventures:change_hoard", (campaign, pk), "find")
    for pk, name in traps_of(gm).filter(removed=False).values_list("pk", "name"):
        yield LinkTarget(f"trap:{pk}", (name,), "table:spring_trap", (campaign, pk))
    for key, table in included_tables().items():
        yield LinkTarget(
            f"table:{key}", (table.name.sv, table.name.en), "adventures:tables", (campaign,), "roll"
        )


def near_at_hand(gm: Member, adventure: Adventure) -> dict[str, str]:
    """The keys of what the adventure holds, by name. Another adventure may have the same names."""
    places = places_of(gm).filter(adventure=adventure)
    named = (
        ("trap", traps_of(gm).filter(place__adventure=adventure, removed=False).values_list("name", "pk")),
        ("hoard", hoards_of(gm).filter(place__adventure=adventure, removed=False).values_list("name", "pk")),
        ("encounter", places.filter(encounters__removed=False).values_list("encounters__name", "encounters")),
        ("page", places.filter(handouts__isnull=False).values_list("handouts__title", "handouts")),
        ("page", places.values_list("page__title", "page")),
    )
    return {fold_name(name): f"{sort}:{pk}" for sort, rows in named for name, pk in rows}


def claim_name(gm: Member, adventure: Adventure, name: str) -> None:
    """A link is often written before what it means, and may have found a namesake elsewhere."""
    own, name = near_at_hand(gm, adventure), fold_name(name)
    if name in own:
        pages = [adventure.page_id, *adventure.places.values_list("page", flat=True)]
        links = Link.objects.filter(page__in=pages, name=name).exclude(target__in=own.values())
        links.update(target=own[name])
