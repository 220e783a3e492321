"""The shape of a view that takes one form at the table."""

from collections.abc import Callable
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from campaign.access import gm_of, member_of, require_player
from campaign.change import FormToken
from campaign.submit import posted, submit
from sessions.forms.gm import TableForm
from sessions.roster import Roster
from table.screens import table_url

Act = Callable[..., object]
About = Callable[..., object]
View = Callable[..., HttpResponse]


def _view(
    act: Act,
    form_class: type[BaseForm],
    for_gm: bool,
    title: Promise | str,
    button: Promise | str,
    receipt: bool = False,
    about: About | None = None,
) -> View:
    def view(request: HttpRequest, campaign_id: int, **arguments: Any) -> HttpResponse:
        member = gm_of(request, campaign_id) if for_gm else require_player(member_of(request, campaign_id))
        extra = {"roster": Roster(member)} if issubclass(form_class, TableForm) else {}
        form = form_class(posted(request), initial=request.GET.dict(), **extra)  # type: ignore[arg-type]

        def run(data: dict[str, Any], token: FormToken) -> object:
            result = act(member, form, token, **arguments)
            return result if receipt else None

        heading = f"{title}: {about(member, **arguments)}" if about else str(title)
        return submit(
            request, form, run, title=heading, back=table_url(campaign_id), context={"button": button}
        )

    return view


def table_post(
    form_class: type[BaseForm], *, for_gm: bool = False, receipt: bool = False
) -> Callable[[Act], View]:
    """Make a view of `act(member, form, token, **path_arguments)`. The action checks whose creature it is.

    The feed shows what happened, so only a form that also stands on another page needs a `receipt`.
    """
    return lambda act: require_POST(_view(act, form_class, for_gm, _("The table"), _("Save"), receipt))


def gm_page(
    form_class: type[BaseForm], title: Promise | str, button: Promise | str, about: About | None = None
) -> Callable[[Act], View]:
    """As `table_post`, for a GM's form with a page of its own. `about(gm, **arguments)` ends its title."""
    return lambda act: _view(act, form_class, True, title, button, about=about)
