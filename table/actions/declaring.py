from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, get_type_hints

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from campaign.access import member_of, require_gm, require_player
from campaign.change import FormToken
from campaign.models import Member
from campaign.submit import posted, submit
from common.inputs import Given, InputForm
from sessions.play.table_access import TableAccess
from table.screens import table_url

Act = TypeVar("Act", bound=Callable[..., object])

CREATURE = "<uuid:creature_id>/"
ROLL = "rolls/<int:roll_id>/"


@dataclass(frozen=True)
class OwnPage:
    """A GM's form that is drawn from the input's declaration, on a page of its own or in a dialog."""

    title: Any
    button: Any
    about: Callable[..., object] | None = None
    """Of the roster and the address's arguments: what ends the title."""
    initial: Callable[..., dict[str, Any]] | None = None
    """Of the same: what the form opens with."""
    remembers: str = ""
    """The names of the fields that the GM's device fills in as they last were."""
    template: str = "form_page.html"


@dataclass(frozen=True)
class TableAction:
    act: Callable[..., object]
    """Takes `by`, `token`, its input as `given` if it has one, and the address's arguments. Its name is the
    route's and the API operation's, and its docstring is for the API's readers.
    """
    page: str | None
    """Under the table's address."""
    api: str | None = None
    """Under the campaign's address in the API."""
    for_gm: bool = False
    own_page: OwnPage | None = None
    is_an_ending: bool = False
    """Its page asks first, and the API replies with what the page would have warned of."""
    has_receipt: bool = False
    """The feed shows what happened, so only a form that also stands on another page needs one."""
    then: Callable[[Any], str] | None = None
    afterwards: Callable[[HttpRequest, Member, Any], None] | None = None
    """For a page's own memory of the input."""

    @cached_property
    def parameters(self) -> dict[str, Any]:
        hints = get_type_hints(self.act, include_extras=True)
        return {name: hint for name, hint in hints.items() if name not in ("by", "token", "return")}

    def permitted(self, member: Member) -> Member:
        """The action itself checks whose creature it is."""
        return require_gm(member) if self.for_gm else require_player(member)

    @property
    def route(self) -> URLPattern:
        view = self._view if self.own_page else require_POST(self._view)
        return path(f"campaigns/<int:campaign_id>/table/{self.page}", view, name=self.act.__name__)

    def _view(self, request: HttpRequest, campaign_id: int, **arguments: Any) -> HttpResponse:
        member = self.permitted(member_of(request, campaign_id))
        if self.own_page:
            require_gm(member)  # Its choices are the GM's to know.
        table, model = TableAccess(member), self.parameters.get("given")
        page = self.own_page or OwnPage(_("The table"), _("Save"))
        initial = (page.initial(table, **arguments) if page.initial else {}) | request.GET.dict()
        form = InputForm(model or Given, posted(request), table, initial=initial)

        def run(data: dict[str, Any], token: FormToken) -> object:
            result = self.act(by=member, token=token, **arguments, **({"given": form.given} if model else {}))
            if self.afterwards:
                self.afterwards(request, member, form.given)
            return result if self.has_receipt or self.then else None

        title = f"{page.title}: {page.about(table, **arguments)}" if page.about else str(page.title)
        back, context = table_url(campaign_id), {"button": page.button, "remembers": page.remembers}
        return submit(
            request,
            form,
            run,
            title=title,
            back=back,
            then=self.then,
            template=page.template,
            context=context,
        )


class Actions(list[TableAction]):
    def add(self, page: str | None, api: str | None = None, **options: Any) -> Callable[[Act], Act]:
        def declare(act: Act) -> Act:
            self.append(TableAction(act, page, api, **options))
            return act

        return declare
