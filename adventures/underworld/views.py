import secrets
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from adventures.access import adventure_of, place_of
from adventures.models import Adventure
from adventures.underworld import actions
from campaign.access import gm_of
from campaign.change import FormToken
from campaign.models import Member
from campaign.submit import posted, submit
from common.fields import Form, WholeNumber
from common.heavy_work import heavy
from monsters.access import party_characters
from rules.underworld.level import BANDS, LAST_SEED, ROOMS, Order
from rules.underworld.tables import DWELLERS


class _OrderForm(Form):
    dwellers = forms.ChoiceField(label=_("Who lives there"), initial="goblins")
    danger = forms.ChoiceField(label=_("The risk that someone dies"), initial="low")
    size = forms.ChoiceField(label=_("Size"), initial="small")
    map = forms.TypedChoiceField(label=_("Map"), coerce=int, empty_value=None, required=False)
    seed = WholeNumber(
        label=_("Seed (optional)"),
        help_text=_("The same seed, choices and party give the same level."),
        min_value=0,
        max_value=LAST_SEED,
        required=False,
    )

    def __init__(self, *args: Any, gm: Member, **options: Any) -> None:
        super().__init__(*args, **options)
        maps = gm.campaign.maps.filter(deleted_at=None, shown=False).values_list("pk", "name")
        choices = {
            "dwellers": [(key, str(each.name)) for key, each in DWELLERS.items()],
            "danger": [(key, str(each.name)) for key, each in BANDS.items()],
            "size": [(key, _("%(count)s rooms") % {"count": count}) for key, count in ROOMS.items()],
            "map": [("", _("Draw a new one")), *maps],
        }
        for name, own in choices.items():
            self.fields[name].choices = own  # type: ignore[attr-defined]


@heavy("POST")
def generate(request: HttpRequest, campaign_id: int, above_id: int | None = None) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    above = adventure_of(gm, above_id) if above_id else None
    as_above = level.order.model_dump(include={"size", "danger"}) if above and (level := above.level) else {}

    def act(data: dict[str, Any], token: FormToken) -> Adventure:
        seed = secrets.randbelow(LAST_SEED + 1) if data["seed"] is None else data["seed"]
        order = Order(seed=seed, size=data["size"], dwellers=data["dwellers"], danger=data["danger"])
        return actions.generate(gm, order, token, map_id=data["map"], above_id=above_id)

    return submit(
        request,
        _OrderForm(posted(request), gm=gm, initial=as_above),
        act,
        title=str(_("The level below") if above else _("A level of the Underworld")),
        back=above.get_absolute_url() if above else reverse("adventures:index", args=[campaign_id]),
        then=Adventure.get_absolute_url,
        template="adventures/generate.html",
        context={"member": gm, "party": list(party_characters(gm).values_list("name", flat=True))},
    )


@heavy("POST")
@require_POST
def roll_again(request: HttpRequest, campaign_id: int, place_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST),
        lambda _data, token: actions.roll_again(gm, place_id, token),
        title=str(_("Roll the room again")),
        back=place_of(gm, place_id).get_absolute_url(),
    )
