"""What one tap does can be taken back. Anything else asks first, in a panel or on a page of its own."""

from django.urls import resolve
from selectolax.lexbor import LexborHTMLParser

from tests.journeys.every_page import every_page

HAS_AN_UNDO = ""
HAS_AN_OPPOSITE = ""
LOSES_NOTHING = ""


def one_tap_routes(html):
    """Of the forms with nothing to fill in, on a page that is more than that form."""
    for form in LexborHTMLParser(html).css("main form[method=post]:not(.panel form)"):
        if not form.css("input:not([type=hidden]), select, textarea"):
            yield resolve(form.attributes["action"].partition("?")[0]).view_name


def test_every_button_that_acts_at_once_is_known_to_be_safe(cast):
    found = {route for page in every_page(cast, False) for route in one_tap_routes(page.html)}
    assert found - {*HAS_AN_UNDO.split(), *HAS_AN_OPPOSITE.split(), *LOSES_NOTHING.split()} == set()
    assert {"overview:rest", "journal:delete"} <= found
