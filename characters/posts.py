"""The shape of a view that only takes a form about one character."""

from collections.abc import Callable
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.change import FormToken
from campaign.submit import submit
from characters.access import Right, access_to

Act = Callable[..., object]
Data = dict[str, Any]


def character_post(needed: Right, form_class: type[BaseForm]) -> Callable[[Act], Callable[..., HttpResponse]]:
    """Make a view of `act(here, data, token, **path_arguments)`, for a route with a `character_id`."""

    def decorate(act: Act) -> Callable[..., HttpResponse]:
        @require_POST
        def view(request: HttpRequest, character_id: int, **arguments: Any) -> HttpResponse:
            here = access_to(request, character_id, needed)

            def run(data: Data, token: FormToken) -> object:
                return act(here, data, token, **arguments)

            character = here.character
            return submit(
                request,
                form_class(request.POST),
                run,
                title=character.name,
                back=character.get_absolute_url(),
            )

        return view

    return decorate
