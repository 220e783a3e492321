"""The pages about the API. Its operations are in operations.py."""

from exchange.api.tokens import create_token
from tests.permissions.walk import ANYONE, SIGNED_IN, Route


def annas_token(cast):
    create_token(cast.owner.user, "Bot")
    return {"revoked": cast.owner.user.api_tokens.get().pk}


ROUTES = [
    Route("api_pages:reference", ANYONE),
    Route("api_pages:openapi", ANYONE),
    Route("api_pages:tokens", SIGNED_IN),
    Route("api_pages:tokens", SIGNED_IN, post={"name": "Bot"}),
    Route("api_pages:revoke", SIGNED_IN, post=annas_token),
]
