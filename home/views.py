from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from adventures.first import begin_first_adventure
from campaign.access import gm_of, member_of, require_player
from campaign.actions.archiving import restorable_seats
from campaign.change import FormToken
from campaign.edits import submit_edit
from campaign.forms import SettingsForm
from campaign.models import Campaign, LogEntry, LogKind, Member
from campaign.paging import log_page
from campaign.receipts import Receipt, receipt_for
from campaign.submit import posted, submit
from characters.advancement import awards
from characters.advancement.forms import AwardForm
from characters.advancement.news import news_of
from characters.loaders import characters_of, names_in_play
from characters.models.magic import Prayer
from characters.vitals.forms import RestForm
from home.actions import change_settings
from home.covers import CoverForm, cover_ids
from home.log_rows import rows_of
from home.party import card_for
from home.undoing import undo_whole
from journal.quests import quests_of
from sessions.play.hints import hint_for
from sessions.schedule.agenda import Agenda


@login_not_required
@require_safe
def start(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "home/welcome.html")
    seats = Member.objects.filter(user=request.user).select_related("campaign").prefetch_related("characters")
    seats = seats.prefetch_related("borrowed").order_by("campaign__name", "campaign_id")
    context = {
        "seats": seats,
        "covers": cover_ids(*(each.campaign_id for each in seats)),
        "deleted": [seat.campaign for seat in restorable_seats(request.user)],
    }
    return render(request, "home/campaigns.html", context)


@require_safe
def party(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    characters = list(characters_of(member.campaign))
    cards = [card_for(member, character) for character in characters]
    context: dict[str, object] = {
        "member": member,
        "cards": sorted(cards, key=lambda card: not card.is_mine),
        "news": news_of(
            [card.character for card in cards if card.character and card.character.owner_id == member.pk]
        ),
        "agenda": Agenda(member),
        "quests": quests_of(member),
        "cover": cover_ids(campaign_id).get(campaign_id),
        "hint": next(
            (hint_for(member, each.character) for each in cards if each.is_mine and each.character), ""
        ),
    }
    if member.is_gm:
        context["is_blank"] = not (
            member.campaign.adventures.exists() or member.campaign.game_sessions.exists()
        )
        context["award_form"] = AwardForm(party=characters, hero_points=member.campaign.options.hero_points)
        prayers = Prayer.objects.open().filter(creature__campaign=member.campaign)
        context["prayers"] = prayers.select_related("creature")
    return render(request, "home/party.html", context)


@require_POST
def first_adventure(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST),
        lambda _data, token: begin_first_adventure(gm, token),
        title=_("Adventures"),
        back=gm.campaign.get_absolute_url(),
        then=lambda _adventure: reverse("table:table", args=[campaign_id]),
    )


def award(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm, sent = gm_of(request, campaign_id), posted(request)
    party = characters_of(gm.campaign) if sent is None else names_in_play(gm.campaign_id)
    form = AwardForm(sent, party=party, hero_points=gm.campaign.options.hero_points)

    def act(data: dict[str, Any], token: FormToken) -> Receipt:
        first, *others = awards.award(gm, data["characters"], form.amounts, data["reason"], token)
        several = _("%(count)s characters got points.") % {"count": 1 + len(others)}
        return receipt_for(first, several if others else "")

    context = {"button": _("Award"), "remembers": "characters improvement fate hero"}
    return submit(
        request, form, act, title=_("Award points"), back=gm.campaign.get_absolute_url(), context=context
    )


@require_POST
def pass_time(request: HttpRequest, campaign_id: int, action: Callable[..., LogEntry]) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        RestForm(request.POST),
        lambda data, token: action(gm, token, let_die=data["let_die"]),
        title=_("Game time"),
        back=gm.campaign.get_absolute_url(),
    )


def settings(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)

    def form_of(data: QueryDict | None) -> SettingsForm:
        now = Campaign.objects.get(pk=campaign_id)
        return SettingsForm(
            data, initial={"name": now.name, "description": now.description, **now.options.model_dump()}
        )

    def write(form: SettingsForm, token: FormToken) -> LogEntry:
        return change_settings(
            gm, form.cleaned_data["name"], form.cleaned_data["description"], form.options, token
        )

    return submit_edit(
        request,
        campaign_id,
        form_of,
        write,
        title=_("Settings"),
        back=request.path,
        template="home/settings.html",
        context={"member": gm, "cover": cover_ids(campaign_id).get(campaign_id), "cover_form": CoverForm()},
    )


@require_safe
def log(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    entries = gm.campaign.log.seen_by(gm).exclude(kind=LogKind.MESSAGE)
    page = log_page(request, entries.select_related("joint").prefetch_related("creatures"))
    return render(request, "home/log.html", {"member": gm, "page": page, "rows": rows_of(page.entries)})


@require_POST
def undo(request: HttpRequest, campaign_id: int, entry_id: int) -> HttpResponse:
    member = require_player(member_of(request, campaign_id))

    def act(data: dict[str, Any], token: FormToken) -> Receipt:
        first, *others = undo_whole(member, entry_id, token=token)
        return Receipt(_("Undone for all %(count)s.") % {"count": 1 + len(others)} if others else first.text)

    return submit(request, Form(request.POST), act, title=_("Undo"), back=member.campaign.get_absolute_url())


@require_safe
def more(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Links to what has no tab of its own."""
    return render(request, "home/more.html", {"member": member_of(request, campaign_id)})
