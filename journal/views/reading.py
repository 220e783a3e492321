from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaign.access import member_of
from campaign.models import Member
from campaign.models.campaigns import RESTORABLE_FOR
from journal.access import (
    Right,
    page_of,
    pages_of,
    pictures_of,
    restorable_by,
    restorable_pictures_of,
    right_to,
    versions_of,
)
from journal.drafts import Draft
from journal.forms import PictureForm, QuestForm, ReadersForm
from journal.links import Directory, backlinks
from journal.models import Audience, Kind, Page, Quest, QuestState
from journal.reading import ICONS, reading_of

PAGES_AT_ONCE = 100
VERSIONS_AT_ONCE = 50


@require_safe
def index(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    # An adventure's pages are listed in it, until they are shown.
    of_adventures = Q(adventure__isnull=False) | Q(
        place__isnull=False, place__adventure__page__deleted_at=None
    )
    pages = pages_of(member).exclude(
        pk__in=pages_of(member).filter(of_adventures, audience=Audience.GM).values("pk")
    )
    in_use = set(pages.order_by().values_list("kind", flat=True).distinct())
    kind = request.GET.get("kind", "")
    kind = kind if kind in Kind.values else ""
    listed = (pages.filter(kind=kind) if kind else pages).values(
        "pk", "title", "kind", "audience", "quest__state"
    )
    context = {
        "member": member,
        "pages": Paginator(listed, PAGES_AT_ONCE).get_page(request.GET.get("page")),
        "kind": kind,
        "kinds": {each.value: each for each in Kind if each in in_use},
        "icons": ICONS,
        "states": QuestState,
        "has_deleted": bool(restorable_by(member)),
    }
    return render(request, "journal/index.html", context)


def _about(member: Member, page: Page) -> dict[str, object]:
    """What templates/journal/base_page.html needs."""
    right = Right.READ if member.campaign.archived_at else right_to(member, page)
    return {
        "member": member,
        "page_id": page.pk,
        "page_title": page.title,
        "may_edit": right >= Right.EDIT,
        "may_manage": right >= Right.MANAGE,
    }


@require_safe
def page(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = page_of(member, page_id)
    directory = Directory(member)
    context = _about(member, page) | {
        "reading": reading_of(Draft.of(page, directory), directory, page, is_live=True),
        "audience": Audience(page.audience),
        "pictures": list(pictures_of(member, page).values("pk", "caption", "width", "height", "gm_only")),
        "mentions": backlinks(directory, f"page:{page.pk}"),
        "picture_form": PictureForm(member=member),
        "readers": [],
        "showing_id": None,
        "adventure_id": None,
    }
    if page.kind == Kind.QUEST:
        quest = Quest.objects.filter(page=page).first() or Quest()
        context |= {"quest_state": QuestState(quest.state), "quest_states": QuestState}
        context |= {"quest_form": QuestForm(initial={"reward": quest.reward})} if member.is_gm else {}
    if context["may_edit"]:
        context["removed_pictures"] = list(restorable_pictures_of(member, page).values("pk", "caption"))
        context["days"] = RESTORABLE_FOR.days
    if member.is_gm:
        parts = Page.objects.filter(pk=page.pk).values_list("adventure", "place__adventure").get()
        context["adventure_id"] = next(filter(None, parts), None)
        shown = page.showings.filter(void=False).exclude(audience=Audience.ALL)
        context["showing_id"] = shown.order_by("id").values_list("entry", flat=True).last()
    if context["may_manage"]:
        readers = list(page.readers.select_related("user").order_by("user__username"))
        context["readers"] = [each.name for each in readers]
        context["sharing_form"] = ReadersForm(None, member, page)
    return render(request, "journal/page.html", context)


@require_safe
def history(request: HttpRequest, campaign_id: int, page_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = page_of(member, page_id)
    versions = versions_of(member).filter(page=page).select_related("author__user").defer("text", "gm_text")
    shown = Paginator(versions, VERSIONS_AT_ONCE).get_page(request.GET.get("page"))
    return render(request, "journal/history.html", _about(member, page) | {"versions": shown})


@require_safe
def version(request: HttpRequest, campaign_id: int, page_id: int, version_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = page_of(member, page_id)
    version = get_object_or_404(versions_of(member), page=page, pk=version_id)
    directory = Directory(member)
    draft = Draft.of(version, directory)
    was_public = page.versions.filter(shown_to_all=True, title=version.title, text=version.text).exists()
    context = _about(member, page) | {
        "reading": reading_of(draft, directory, page),
        "version": {"pk": version.pk, "by": version.author.name, "saved_at": version.saved_at},
        "is_current": draft == Draft.of(page, directory),
        "would_reveal": member.is_gm and page.audience != Audience.GM and not was_public,
    }
    return render(request, "journal/version.html", context)


@require_safe
def deleted(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    pages = [(each.pk, each.title, each.restorable_until) for each in restorable_by(member)]
    return render(
        request, "journal/deleted.html", {"member": member, "pages": pages, "days": RESTORABLE_FOR.days}
    )
