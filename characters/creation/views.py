from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.access import gm_of, member_of, require_player
from campaign.change import FormToken
from campaign.edits import submit_edit
from campaign.models import LogEntry
from campaign.submit import posted, submit
from characters.access import CharacterAccess, Right, access_to
from characters.creation import actions as creation
from characters.creation.forms import CharacterForm, CorrectionForm, NameForm, PaperCharacterForm, PlayerForm
from characters.models import Character, Currency
from characters.posts import Data, character_post
from common.fields import Form


def create(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = require_player(member_of(request, campaign_id))
    form = CharacterForm(posted(request), book=member.campaign.book)
    free = Character.objects.filter(campaign=member.campaign, claimable=True).values(
        "pk", "name", "guest_name"
    )
    return submit(
        request,
        form,
        lambda data, token: creation.create_character(
            member, data["name"], form.attributes, token, archetype=data["archetype"], picks=form.picks
        ),
        title=_("New character"),
        back=member.campaign.get_absolute_url(),
        then=lambda character: _next_step(character, from_paper=False),
        template="characters/creation/create.html",
        context={"member": member, "free": free},
    )


def enter(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    initial = {"points_received": gm.campaign.options.starting_points}
    form = PaperCharacterForm(posted(request), book=gm.campaign.book, initial=initial)

    def act(data: Data, token: FormToken) -> Character:
        points = {Currency.IMPROVEMENT: data["points_received"], Currency.FATE: data["fate_points"]}
        chosen = {name: data[name] for name in ("guest_name", "any_sum", "archetype", "die", "is_new")}
        return creation.enter_character(
            gm,
            data["name"],
            form.attributes,
            points,
            token,
            picks=form.picks,
            copper=data["copper"] or 0,
            **chosen,
        )

    return submit(
        request,
        form,
        act,
        title=_("Enter a character from paper"),
        back=gm.campaign.get_absolute_url(),
        then=lambda character: _next_step(character, from_paper=True),
        template="characters/creation/create.html",
        context={"member": gm, "free": []},
    )


def _next_step(character: Character, from_paper: bool) -> str:
    has_more_to_buy = from_paper or not character.archetype
    return reverse("characters:improve" if has_more_to_buy else "characters:sheet", args=[character.pk])


@require_safe
def manage(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.EDIT)
    character = here.character
    context = here.context(name_form=NameForm(initial={"name": character.name}))
    if here.member.is_gm:
        context["player_form"] = PlayerForm(character=character)
        context["correction_form"] = CorrectionForm(initial=character.attributes)
    return render(request, "characters/creation/manage.html", context)


@character_post(Right.OWN, NameForm)
def rename(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return creation.rename(here.member, here.character, data["name"], token)


@require_POST
def correct(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.OVERRULE)

    def write(form: CorrectionForm, token: FormToken) -> LogEntry:
        reason, any_sum = form.cleaned_data["reason"], form.cleaned_data["any_sum"]
        return creation.correct_attributes(
            here.member, here.character, form.attributes, reason, token, any_sum=any_sum
        )

    return submit_edit(
        request,
        here.member.campaign_id,
        lambda data: CorrectionForm(data, initial=Character.with_deleted.get(pk=character_id).attributes),
        write,
        title=_("Starting values"),
        back=here.character.get_absolute_url(),
    )


@require_POST
def assign(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.OVERRULE)

    def write(form: PlayerForm, token: FormToken) -> LogEntry:
        guest = {name: form.cleaned_data[name] for name in ("guest_name", "claimable")}
        return creation.assign(here.member, here.character, form.cleaned_data["owner"], token, **guest)

    return submit_edit(
        request,
        here.member.campaign_id,
        lambda data: PlayerForm(data, character=Character.with_deleted.get(pk=character_id)),
        write,
        title=_("Player"),
        back=here.character.get_absolute_url(),
    )


@require_POST
def claim(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.GLANCE)
    player = require_player(here.member)
    return submit(
        request,
        Form(request.POST),
        lambda data, token: creation.claim(player, here.character, token),
        title=here.character.name,
        back=player.campaign.get_absolute_url(),
        then=lambda entry: here.character.get_absolute_url(),
    )


@character_post(Right.OVERRULE, Form)
def approve(here: CharacterAccess, data: Data, token: FormToken) -> LogEntry:
    return creation.approve(here.member, here.character, token)


routes = [
    path("campaigns/<int:campaign_id>/characters/new/", create, name="create"),
    path("campaigns/<int:campaign_id>/characters/from-paper/", enter, name="enter"),
    path("characters/<int:character_id>/manage/", manage, name="manage"),
    path("characters/<int:character_id>/rename/", rename, name="rename"),
    path("characters/<int:character_id>/correct/", correct, name="correct"),
    path("characters/<int:character_id>/assign/", assign, name="assign"),
    path("characters/<int:character_id>/claim/", claim, name="claim"),
    path("characters/<int:character_id>/approve/", approve, name="approve"),
]
