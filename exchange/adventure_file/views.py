from pathlib import PurePath
from tempfile import TemporaryFile
from typing import Any

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from adventures.access import adventure_of
from adventures.importers.markdown import MAX_CHARACTERS
from adventures.models import Adventure
from campaign.access import gm_of
from campaign.change import FormToken
from campaign.submit import posted, submit
from common.fields import Form, LongText
from common.heavy_work import Work, heavy
from common.request_size import takes_body_of
from exchange.adventure_file.reading import MAX_BYTES, import_adventure, import_markdown
from exchange.adventure_file.writing import export_adventure
from rules.text import Refused

_FOR_THE_FORM = 100_000


class _ImportForm(Form):
    file = forms.FileField(
        label=_("A file"),
        help_text=_("An adventure from Dunkel, Markdown, or the JSON of a One Page Dungeon."),
        required=False,
        widget=forms.FileInput({"data-at-once": ""}),
    )
    text = LongText(label=_("Or paste a text"), limit=MAX_CHARACTERS, rows=10)

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["text"]):
            raise forms.ValidationError(_("Choose a file or paste a text, but not both."))


@heavy("POST", Work.ARCHIVE)
@takes_body_of(MAX_BYTES + _FOR_THE_FORM)
def import_(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)

    def act(data: dict[str, Any], token: FormToken) -> Adventure:
        if not (file := data["file"]):
            return import_markdown(gm, data["text"], token=token)
        name = PurePath(file.name).stem.replace("_", " ").replace("-", " ").strip()
        return import_adventure(gm, file, name[:1].upper() + name[1:], token)

    return submit(
        request,
        _ImportForm(posted(request), request.FILES or None),
        act,
        title=str(_("Bring in an adventure")),
        back=reverse("adventures:index", args=[campaign_id]),
        then=Adventure.get_absolute_url,
        template="exchange/adventure.html",
    )


@heavy("GET", Work.ARCHIVE)
@require_safe
@never_cache
def export(request: HttpRequest, campaign_id: int, adventure_id: int) -> HttpResponseBase:
    gm = gm_of(request, campaign_id)
    adventure, file = adventure_of(gm, adventure_id), TemporaryFile()  # noqa: SIM115  The response closes it.
    try:
        export_adventure(gm, adventure_id, file)
    except Refused as refusal:
        file.close()
        messages.info(request, str(refusal.reason))
        return redirect(adventure)
    file.seek(0)
    name = slugify(adventure.page.title, allow_unicode=True) or "adventure"
    return FileResponse(file, as_attachment=True, filename=f"{name}.zip", content_type="application/zip")


app_name = "adventure_file"
urlpatterns = [
    path("campaigns/<int:campaign_id>/adventures/import/", import_, name="import"),
    path("campaigns/<int:campaign_id>/adventures/<int:adventure_id>/file/", export, name="export"),
]
