from dataclasses import dataclass
from datetime import datetime

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from markupsafe import Markup

from campaign.access import member_of
from campaign.models import Member
from common.fields import Form, WholeNumber
from journal.markdown import plain_text
from search import history, world
from search.excerpts import Highlighter
from search.hits import Hit, Source
from search.query import Query

MAX_QUERY = 100
_IN_OVERVIEW = 5
_IN_ONE_GROUP = 25
_GROUPS: dict[str, tuple[object, Source]] = {
    "pages": (_("Journal"), world.pages),
    "pictures": (_("Pictures"), world.pictures),
    "characters": (_("Characters"), world.characters),
    "things": (_("Gear"), world.things),
    "notes": (_("Private notes"), world.private_notes),
    "monsters": (_("Monsters"), world.monsters),
    "house-rules": (_("House rules"), world.rules_of_the_house),
    "about": (_("The campaign"), world.about),
    "evenings": (_("Game sessions"), history.evenings),
    "recaps": (_("Chronicle"), history.recaps),
    "chat": (_("Chat"), history.chat),
    "log": (_("Log"), history.log),
}


class SearchForm(Form):
    q = forms.CharField(label=_("Search"), max_length=MAX_QUERY, required=False)
    only = forms.ChoiceField(choices=[(key, key) for key in _GROUPS], required=False)
    page = WholeNumber(min_value=1, max_value=10_000, required=False)


@dataclass(frozen=True)
class _Line:
    title: Markup
    url: str
    excerpt: Markup
    note: str
    when: datetime | None


@dataclass(frozen=True)
class _Group:
    key: str
    heading: str
    lines: list[_Line]
    has_more: bool


@require_safe
def search(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    form = SearchForm(request.GET)
    asked = form.cleaned_data if form.is_valid() else {}
    query, only = Query.of(asked.get("q", "")), asked.get("only", "")
    page = (only and asked["page"]) or 1
    context = {
        "member": member,
        "form": form,
        "typed": asked.get("q", ""),
        "only": only,
        "page": page,
        "groups": _groups(member, query, only, page) if query.words else [],
    }
    return render(request, "search/results.html", context)


def _groups(member: Member, query: Query, only: str, page: int) -> list[_Group]:
    size = _IN_ONE_GROUP if only else _IN_OVERVIEW
    wanted = slice((page - 1) * size, page * size + 1)
    found = {key: _GROUPS[key][1](member, query, wanted) for key in ([only] if only else _GROUPS)}
    texts = (text for hits in found.values() for hit in hits[:size] for text in (hit.title, *hit.texts))
    highlighter = Highlighter(query, texts)
    return [
        _Group(key, str(_GROUPS[key][0]), [_line(hit, highlighter) for hit in hits[:size]], len(hits) > size)
        for key, hits in found.items()
        if hits
    ]


def _line(hit: Hit, highlighter: Highlighter) -> _Line:
    texts = [plain_text(highlighter.surroundings(each)) if hit.is_markdown else each for each in hit.texts]
    text = next(filter(highlighter.finds, texts), texts[0] if texts else "")
    return _Line(highlighter.excerpt(hit.title), hit.url, highlighter.excerpt(text), hit.note, hit.when)
