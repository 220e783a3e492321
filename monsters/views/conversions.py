from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from campaign.access import gm_of
from campaign.change import FormToken
from campaign.models import LogEntry
from campaign.submit import posted, submit
from common.fields import Form
from common.heavy_work import heavy
from monsters import conversion as converter
from monsters.access import conversion_of, saved_monsters
from monsters.actions import conversions as actions
from monsters.forms.conversions import ChoiceForm, SourceForm
from monsters.forms.lists import SearchForm
from monsters.models import Conversion, Monster
from monsters.views.bestiary import page_of
from rules.monsters.creature import MonsterSheet
from rules.monsters.fit import fitted


@heavy("POST")
def convert(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)

    def act(data: dict[str, Any], token: FormToken) -> Conversion:
        file = data["file"]
        converted = converter.convert(file.read() if file else data["text"])
        return actions.start_conversion(gm, file.name if file else _("pasted text"), converted, token)

    return submit(
        request,
        SourceForm(posted(request), request.FILES or None),
        act,
        title=_("Convert from d20"),
        back=reverse("monsters:bestiary", args=[campaign_id]),
        then=Conversion.get_absolute_url,
        template="monsters/convert.html",
        context={"member": gm, "megabytes": converter.MAX_MEGABYTES, "most": converter.MAX_MONSTERS},
    )


@require_safe
def template(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm_of(request, campaign_id)
    response = HttpResponse(converter.csv_template(get_language()), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, _("monsters.csv")) or ""
    return response


def _found(conversion: Conversion, form: SearchForm) -> QuerySet[Monster]:
    drafts = form.search.narrow(conversion.drafts.order_by("id"))
    return drafts.exclude(stored_remarks=[]) if form.given["warned"] else drafts


@require_safe
def preview(request: HttpRequest, campaign_id: int, conversion_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    conversion, form = conversion_of(gm, conversion_id), SearchForm(request.GET)
    namesakes = saved_monsters(gm).filter(name_sv=OuterRef("name_sv"))
    page = page_of(request, _found(conversion, form).annotate(is_known=Exists(namesakes)))
    context = {
        "member": gm,
        "conversion": conversion,
        "form": form,
        "page": page,
        "passed_over": [
            each
            for first in conversion.drafts.order_by("id")[:1]
            for each in first.remarks
            if each.field == "passed_over"
        ],
        "drafts": [
            (draft, MonsterSheet(fitted(draft.block, gm.campaign.book)[0], gm.campaign.book))
            for draft in page
        ],
        "counts": conversion.drafts.aggregate(
            all=Count("id"),
            kept=Count("id", filter=Q(keep=True)),
            warned=Count("id", filter=~Q(stored_remarks=[])),
        ),
    }
    return render(request, "monsters/preview.html", context)


@require_POST
def choose(request: HttpRequest, campaign_id: int, conversion_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    form = ChoiceForm(request.POST)
    saving = request.POST.get("then") == "save"
    bestiary = reverse("monsters:bestiary", args=[campaign_id])

    def act(data: dict[str, Any], token: FormToken) -> LogEntry | None:
        if saving:
            return actions.finish_conversion(gm, conversion_id, data["shown"], data["kept"], token)
        among, kept = data["shown"], data["kept"]
        if data["then"]:
            found = _found(conversion_of(gm, conversion_id), SearchForm(request.GET))
            among = list(found.values_list("pk", flat=True))
            kept = among if data["then"] == "all" else []
        actions.choose_drafts(gm, conversion_id, among, kept)
        return None

    here = reverse(
        "monsters:preview", args=[campaign_id, conversion_id]
    ) + f"?{request.GET.urlencode()}".rstrip("?")
    return submit(request, form, act, title=_("Convert from d20"), back=bestiary if saving else here)


@require_POST
def discard(request: HttpRequest, campaign_id: int, conversion_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST),
        lambda data, token: actions.discard_conversion(gm, conversion_id, token),
        title=_("Convert from d20"),
        back=reverse("monsters:bestiary", args=[campaign_id]),
    )
