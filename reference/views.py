from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from reference.chapters import CHAPTER_KEYS, chapters, look_up, places
from reference.search import MAX_QUERY, Hit, search

_MOST_HITS = 30


def _page(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    frame = {"chapters": chapters().values(), "query": "", "max_query": MAX_QUERY}
    return render(request, f"reference/{template}.html", frame | context)


@login_not_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    hits = search(query) if len(query) <= MAX_QUERY else []
    return _page(request, "index", query=query, hits=hits[:_MOST_HITS], count=len(hits))


@login_not_required
@require_safe
def chapter(request: HttpRequest, key: str) -> HttpResponse:
    if key not in CHAPTER_KEYS:
        raise Http404
    in_order = [None, *chapters().values(), None]
    place = CHAPTER_KEYS.index(key)
    previous, shown, following = in_order[place : place + 3]
    return _page(request, "chapter", chapter=shown, previous=previous, following=following)


@login_not_required
@require_safe
def marked(request: HttpRequest, kind: str) -> HttpResponse:
    """All of our rulings, or all of the campaign options."""
    hits = (Hit(place, [line for line in place.article.lines if line.kind == kind]) for place in places())
    return _page(request, "marked", kind=kind, hits=[hit for hit in hits if hit.lines])


@login_not_required
@require_safe
def term(request: HttpRequest, key: str) -> HttpResponse:
    if not (place := look_up(key)):
        raise Http404
    return redirect(f"{reverse('reference:chapter', args=[place.chapter.key])}#{place.article.anchor}")
