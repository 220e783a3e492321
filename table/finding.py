"""What Ctrl-K finds besides the commands, which are already on the page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.access import member_of
from reference.search import search as search_rules
from search import world
from search.query import Query
from search.views import SearchForm

_OF_EACH_SORT = slice(4)


@require_safe
def find(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member, form = member_of(request, campaign_id), SearchForm(request.GET)
    typed = form.cleaned_data["q"] if form.is_valid() else ""
    query, found = Query.of(typed), []
    if query.words:
        sources = (
            (_("Character"), world.characters),
            (_("Page"), world.pages),
            (_("Monster"), world.monsters),
            (_("House rule"), world.rules_of_the_house),
        )
        found = [
            (hit.title, hit.url, sort)
            for sort, source in sources
            for hit in source(member, query, _OF_EACH_SORT)
        ]
        for place, _lines in search_rules(typed)[_OF_EACH_SORT]:
            url = f"{reverse('reference:chapter', args=[place.chapter.key])}#{place.article.anchor}"
            found.append((str(place.article.name), url, _("Rule")))
        found.sort(key=lambda each: not each[0].casefold().startswith(typed.casefold()))
    context = {
        "found": found,
        "typed": typed,
        "problems": form.errors.get("q", []),
        "campaign_id": campaign_id,
    }
    return render(request, "table/found.html", context)
