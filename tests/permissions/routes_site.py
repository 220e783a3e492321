from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

from tests.cast import PASSWORD
from tests.permissions.walk import ANYONE, SIGNED_IN, Route

NEW_PASSWORD = "vättarnas mormor"
CHANGE = {"old_password": PASSWORD, "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}


def reset_link(cast):
    user = cast.outsider
    return [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]


ROUTES = [
    Route("accounts:sign_in", ANYONE),
    Route("accounts:sign_in", ANYONE, post={"username": "ulf", "password": PASSWORD}),
    Route("accounts:sign_up", ANYONE),
    Route("accounts:sign_up", ANYONE, post={"username": "Nyss", "password": NEW_PASSWORD}),
    Route("accounts:sign_out", ANYONE, post={}),
    Route("accounts:language", ANYONE, post={"language": "sv"}),
    Route("accounts:forgotten_password", ANYONE),
    Route("accounts:set_password", ANYONE, reset_link),
    Route("accounts:settings", SIGNED_IN),
    Route("accounts:settings", SIGNED_IN, post={"language": "sv", "theme": "dark"}),
    Route("accounts:email", SIGNED_IN),
    Route("accounts:email", SIGNED_IN, post={"email": "anna@example.org", "password": PASSWORD}),
    Route("accounts:change_password", SIGNED_IN),
    Route("accounts:change_password", SIGNED_IN, post=CHANGE),
    Route("reference:index", ANYONE),
    Route("reference:rulings", ANYONE),
    Route("reference:options", ANYONE),
    Route("reference:chapter", ANYONE, ("combat",)),
    Route("reference:term", ANYONE, ("fate_points",)),
]
