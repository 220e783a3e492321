from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.access import gm_of
from campaign.actions.house_rules import add_entry
from campaign.models import Member
from campaign.submit import posted, submit
from monsters.conversion import convert_feat, convert_spell
from monsters.forms.house_rules import FeatForm, PasteForm, ReviewForm, SpellForm
from rules.text import Refused


def _review(gm: Member, table: str) -> dict[str, object]:
    return {"member": gm, "action": reverse(f"monsters:save_{table}", args=[gm.campaign_id])}


def paste(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Reads the text and shows what it would become. Saves nothing."""
    gm = gm_of(request, campaign_id)
    form = PasteForm(posted(request))
    if form.is_valid():
        table, text = form.cleaned_data["table"], form.cleaned_data["text"]
        review: ReviewForm
        try:
            if table == "effects":
                review = SpellForm(None).show(convert_spell(text))
            else:
                review = FeatForm(None).show(convert_feat(text))
        except Refused as refusal:
            form.add_error("text", str(refusal.reason))
        else:
            return render(request, "monsters/review_rule.html", {"form": review, **_review(gm, table)})
    return render(
        request, "monsters/paste_rule.html", {"member": gm, "form": form}, status=422 if form.errors else 200
    )


@require_POST
def save(request: HttpRequest, campaign_id: int, table: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    form = SpellForm(request.POST) if table == "effects" else FeatForm(request.POST)
    return submit(
        request,
        form,
        lambda data, token: add_entry(gm, table, form.rule, token),
        title=_("A spell or feat from 3.5"),
        back=reverse("house_rules:index", args=[campaign_id]),
        template="monsters/review_rule.html",
        context=_review(gm, table),
    )
