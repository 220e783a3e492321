"""How a route says who may use it.

Each `routes_*.py` here has a list `ROUTES`, with one `Route` for each named route and method:

    Route("characters:damage", EDITORS, character, post={"amount": 1})

`args` and `post` may be functions of the `Cast`, and may make what they need. `post` must be valid: those who
are allowed must get past the action, not only the form.
"""

from collections.abc import Callable
from dataclasses import dataclass

VISITORS = ("anonymous", "outsider", "spectator", "other", "owner", "gm")

ANYONE = frozenset(VISITORS)
SIGNED_IN = ANYONE - {"anonymous"}
MEMBERS = SIGNED_IN - {"outsider"}
PLAYERS = MEMBERS - {"spectator"}
EDITORS = PLAYERS - {"other"}
OWNER = frozenset({"owner"})
GM = frozenset({"gm"})


def campaign(cast):
    return [cast.campaign.pk]


def character(cast):
    return [cast.character.pk]


@dataclass(frozen=True)
class Route:
    name: str
    allowed: frozenset
    args: Callable | tuple = ()
    post: Callable | dict | None = None
    """None for a GET."""
    refused: frozenset = frozenset()
    """Those of `allowed` whom the rules, not their role, are expected to refuse."""

    def __str__(self):
        return f"{self.name}-{'get' if self.post is None else 'post'}"
