from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.access import gm_of
from campaign.change import FormToken
from campaign.models import Member
from campaign.submit import posted, submit
from monsters.access import entry_of, party_of
from monsters.actions.bestiary import change_monster, create_monster
from monsters.forms.builder import BLANK, MonsterForm
from monsters.models import Monster
from monsters.presentation import STAT_BLOCK
from rules.monsters.block import StatBlock
from rules.monsters.creature import MonsterSheet
from rules.monsters.worth import worth_of


def _tally(gm: Member, block: StatBlock) -> dict[str, object]:
    book = gm.campaign.book
    return {
        "worth": worth_of(block, book),
        "sheet": MonsterSheet(block, book),
        "party": party_of(gm),
        **STAT_BLOCK,
    }


def build(
    request: HttpRequest, campaign_id: int, ref: str = "", monster_id: int | None = None
) -> HttpResponse:
    """A blank monster, a copy of the entry `ref`, or the campaign's own `monster_id`."""
    gm = gm_of(request, campaign_id)
    entry = entry_of(gm, ref or str(monster_id)) if ref or monster_id is not None else None
    start, source = (entry.block, entry.row) if entry else (BLANK, None)
    row = None if ref else source
    form = MonsterForm(
        posted(request), start, gm.campaign.book, source.remarks if source else (), row.version if row else 0
    )

    def act(data: dict[str, Any], token: FormToken) -> Monster:
        if row and (row.conversion_id or not data["as_new"]):
            saved = change_monster(gm, row.pk, data["version"], form.block, token)
        else:
            saved = create_monster(gm, form.block, token, original=source.original if source else "")
        messages.success(request, _("%(name)s is saved.") % {"name": saved.name})
        return saved

    if row and row.conversion:
        back = row.conversion.get_absolute_url() + f"?{request.GET.urlencode()}".rstrip("?")
    else:
        back = entry.get_absolute_url() if entry else reverse("monsters:bestiary", args=[campaign_id])
    return submit(
        request,
        form,
        act,
        title=_("Change %(name)s") % {"name": row.name} if row else _("New monster"),
        back=back,
        then=lambda saved: back if saved.conversion_id else saved.get_absolute_url(),
        template="monsters/builder.html",
        context={"member": gm, "row": row, "source": source, **_tally(gm, start)},
    )


@require_POST
def tally(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """The FP total of what stands in the builder now. Saves nothing."""
    gm = gm_of(request, campaign_id)
    data = request.POST.copy()
    data["name"] = data.get("name", "").strip() or "?"
    form = MonsterForm(data, BLANK, gm.campaign.book, retired_too=True)
    if form.is_valid():
        return render(request, "monsters/parts/tally.html", _tally(gm, form.block))
    name, errors = next(iter(form.errors.items()))
    problem = f"{form.fields[name].label}: {errors[0]}" if name in form.fields else errors[0]
    return render(request, "monsters/parts/tally.html", {"problem": problem})
