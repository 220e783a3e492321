"""What the links of a sheet are looked up in, and what the table shows."""

from django.db.models import F, Q, QuerySet

from characters.models import Character
from common.prepared import Argument, Prepared, among
from journal.access import pages_open_to, versions_shown_to
from journal.models import Audience, Link, Page, Showing, Version
from monsters.models import Revelation


@Prepared
def titles(campaign_id: Argument, member_id: Argument, *, is_gm: bool) -> QuerySet[Page, tuple[int, str]]:
    return pages_open_to(campaign_id, member_id, is_gm=is_gm).order_by("id").values_list("pk", "title")


@Prepared
def former_titles(
    campaign_id: Argument, member_id: Argument, *, is_gm: bool
) -> QuerySet[Version, tuple[str, int]]:
    renamed = versions_shown_to(campaign_id, member_id, is_gm=is_gm).exclude(title=F("page__title"))
    return renamed.order_by("page_id").values_list("title", "page_id").distinct()


@Prepared
def characters(campaign_id: Argument) -> QuerySet[Character]:
    return (
        Character.with_retired.filter(campaign=campaign_id).only("name", "owner", "borrower").order_by("id")
    )


@Prepared
def revealed_monsters(campaign_id: Argument) -> QuerySet[Revelation, tuple[str, str, str]]:
    return Revelation.objects.filter(campaign=campaign_id).values_list("ref", "name_sv", "name_en")


@Prepared
def links(
    campaign_id: Argument, keys: Argument, names: Argument, member_id: Argument, *, is_gm: bool
) -> QuerySet[Link, tuple[int, str, str, str]]:
    pages = pages_open_to(campaign_id, member_id, is_gm=is_gm)
    links = Link.objects.filter(Q() if is_gm else Q(in_gm_text=False), page__in=pages)
    links = links.filter(Q(among("target", keys, "text")) | Q(among("name", names, "text")))
    return links.order_by("page__title", "page_id").values_list("page_id", "page__title", "name", "target")


@Prepared
def on_stage(campaign_id: Argument) -> QuerySet[Showing, tuple[int, int, str, str]]:
    for_all = Q(page__campaign=campaign_id, page__audience=Audience.ALL, page__deleted_at=None)
    standing = Showing.objects.filter(for_all, on_stage=True, void=False)
    return standing.order_by().values_list("pk", "page", "page__title", "page__text")


@Prepared
def pinned(campaign_id: Argument) -> QuerySet[Page]:
    pages = Page.objects.filter(campaign=campaign_id, pinned=True, deleted_at=None)
    return pages.defer("words", "gm_words").order_by()
