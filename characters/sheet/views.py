from functools import partial

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from campaign.conflicts import version_of
from campaign.submit_text import submit_text
from characters.access import Right, access_to
from characters.advancement.forms import FateForm
from characters.magic import views as magic
from characters.models import Character
from characters.sheet import texts
from characters.sheet.forms import TextForm
from characters.vitals.forms import DamageForm, HealingForm
from rolls.models import Roll, State
from rules.play.checks import odds
from rules.terms import BASE_DC


@require_safe
def sheet(request: HttpRequest, character_id: int) -> HttpResponse:
    here = access_to(request, character_id, Right.READ)
    may_roll = here.may_edit and here.character.approved
    context = here.context(
        texts=tuple(
            (which, texts.read_text(here.member, here.character, which))
            for which in texts.TEXTS
            if here.is_owner or which != texts.PRIVATE
        ),
        text_form=_text_form,
        rolling={
            "allowed": may_roll,
            "at_a_tap": may_roll and here.member.campaign.in_session and "explain" not in request.GET,
        },
        damage_form=DamageForm,
        healing_form=HealingForm,
        fate_form=FateForm,
        peril=_peril(here.character) if here.may_edit else None,
        **magic.sheet_context(here),
    )
    return render(request, "characters/sheet/sheet.html", context)


def _peril(character: Character) -> dict[str, int | None] | None:
    """The save that a wound calls for, or else a dying character's one try at waking."""
    vitals = character.vitals
    if vitals.saves_due and (roll := _waiting_saves(character).first()):
        roll_id, modifier = roll.pk, roll.modifier
    elif vitals.may_try_waking:
        roll_id, modifier = None, character.fighter.waking_save.total
    else:
        return None
    return {"roll_id": roll_id, "modifier": modifier, "dc": BASE_DC, "odds": odds(modifier, BASE_DC)}


def _waiting_saves(character: Character) -> QuerySet[Roll]:
    return Roll.objects.filter(death_save__wound__creature=character, void=False, state=State.UNROLLED)


def _text_form(which: str, text: str) -> TextForm:
    return TextForm(initial={"text": text, "version": version_of(text)}, auto_id=f"{which}-%s")


@require_POST
def write_text(request: HttpRequest, character_id: int, which: str) -> HttpResponse:
    here = access_to(request, character_id, Right.EDIT)
    if which not in texts.TEXTS:
        raise Http404
    write = partial(texts.write_text, here.member, here.character, which)
    name, back = here.character.name, here.character.get_absolute_url()
    return submit_text(request, TextForm(request.POST), write, title=name, back=back)


routes = [
    path("characters/<int:character_id>/", sheet, name="sheet"),
    path("characters/<int:character_id>/texts/<slug:which>/", write_text, name="write_text"),
]
