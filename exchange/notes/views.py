from typing import Any

from django import forms
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from campaign.access import gm_of
from campaign.change import FormToken
from campaign.submit import posted, submit
from common.fields import Form
from common.heavy_work import Work, heavy
from common.request_size import takes_body_of
from exchange.models import IncomingNotes
from exchange.notes import actions
from exchange.notes.folder import MAX_BYTES, Folder
from exchange.notes.reading import MAX_PAGES, Notes
from journal.addresses import fold_name
from rules.text import Text

_FOR_THE_FORM = 100_000
_TITLE = _("Bring in notes")


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _Files(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        one = super().clean
        return [one(each, initial) for each in data or [None]]


class _FilesForm(Form):
    notes = _Files(
        label=_("Files"),
        help_text=_("Markdown files with their pictures, or a whole Obsidian folder as a zip file."),
        allow_empty_file=True,
        widget=_FilesInput({"data-at-once": ""}),
    )


class _ChoiceForm(Form):
    kept = forms.TypedMultipleChoiceField(
        choices=[(each, each) for each in range(MAX_PAGES)], coerce=int, required=False, label=_("Pages")
    )


def _journal(campaign_id: int) -> str:
    return reverse("journal:index", args=[campaign_id])


@heavy("POST", Work.ARCHIVE)
@takes_body_of(MAX_BYTES + _FOR_THE_FORM)
def upload(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)

    def act(data: dict[str, Any], token: FormToken) -> IncomingNotes:
        return actions.hold_notes(gm, Notes(Folder(data["notes"])), token)

    return submit(
        request,
        _FilesForm(posted(request), request.FILES or None),
        act,
        title=str(_TITLE),
        back=_journal(campaign_id),
        then=lambda _notes: reverse("notes:preview", args=[campaign_id]),
        template="exchange/notes.html",
        context={
            "is_waiting": IncomingNotes.objects.filter(member=gm).exists(),
            "member": gm,
            "megabytes": MAX_BYTES // 10**6,
            "most": MAX_PAGES,
        },
    )


@require_safe
def preview(request: HttpRequest, campaign_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    if not (notes := IncomingNotes.objects.filter(member=gm).first()):
        return redirect("notes:upload", campaign_id)
    known = {
        fold_name(each) for each in gm.campaign.pages.filter(deleted_at=None).values_list("title", flat=True)
    }
    pages = notes.pages.defer("text").annotate(picture_count=Count("pictures"))
    context = {
        "member": gm,
        "notes": notes,
        "pages": [(each, fold_name(each.title) in known) for each in pages.order_by("number")],
        "left_out": [(name, Text(english, swedish)) for name, english, swedish in notes.left_out],
    }
    return render(request, "exchange/notes_preview.html", context)


@heavy("POST", Work.ARCHIVE)
@require_POST
def bring_in(request: HttpRequest, campaign_id: int, notes_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        _ChoiceForm(request.POST),
        lambda data, token: actions.bring_in_notes(gm, notes_id, data["kept"], token),
        title=str(_TITLE),
        back=_journal(campaign_id),
    )


@require_POST
def discard(request: HttpRequest, campaign_id: int, notes_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    return submit(
        request,
        Form(request.POST),
        lambda _data, token: actions.discard_notes(gm, notes_id, token),
        title=str(_TITLE),
        back=_journal(campaign_id),
    )


app_name = "notes"
urlpatterns = [
    path("campaigns/<int:campaign_id>/journal/import/", upload, name="upload"),
    path("campaigns/<int:campaign_id>/journal/import/preview/", preview, name="preview"),
    path("campaigns/<int:campaign_id>/journal/import/<int:notes_id>/", bring_in, name="bring_in"),
    path("campaigns/<int:campaign_id>/journal/import/<int:notes_id>/discard/", discard, name="discard"),
]
