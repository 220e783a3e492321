"""The adventure that a new campaign is offered."""

import json
import re
from io import BytesIO

import pytest
from django.utils.translation import gettext, override

from adventures.first import add_first_adventure, begin_first_adventure, first_document
from adventures.forecast import ahead_in
from exchange.adventure_file.reading import import_adventure
from journal.models import Link
from rules.forecast.expedition import forecast_adventure
from rules.text import reader_language
from rules.underworld.tuning import stand_ins
from sessions.play import scenes
from tests.cast import client_of, text_of
from tests.journal.vault import zipped


@pytest.fixture(params=["sv", "en"])
def language(request):
    before = reader_language.set(request.param)
    yield request.param
    reader_language.reset(before)


def test_it_is_an_ordinary_file_whose_links_all_lead_somewhere(cast, language):
    adventure = import_adventure(cast.gm, BytesIO(zipped({"adventure.json": first_document()})))
    assert (
        adventure.places.count(),
        adventure.places.filter(spots__trap=None, spots__isnull=False).count(),
    ) == (10, 8)
    assert not list(Link.objects.filter(target="").values_list("name"))


def test_both_languages_have_the_same_figures():
    def figures(language):
        before = reader_language.set(language)
        document = json.loads(first_document())
        reader_language.reset(before)
        return re.findall(r"[\d.]*\d", json.dumps(document, ensure_ascii=False))

    assert figures("sv") == figures("en")


def test_every_button_that_it_names_is_called_so():
    def buttons(language):
        before = reader_language.set(language)
        notes = (each["gm_text"] for each in json.loads(first_document())["places"])
        bold = [
            each for text in notes for each in re.findall(r"\*\*(.+?)\*\*", text) if not each.endswith(".")
        ]
        reader_language.reset(before)
        return [part for each in bold for part in each.split(" → ")]

    with override("sv"):
        assert [gettext(each) for each in buttons("en")] == buttons("sv")


@pytest.mark.parametrize(
    ("heroes", "most"),
    [
        (("warrior", "priest", "scout"), 0.3),
        (("warrior", "mage", "skald"), 0.3),
        (("warrior", "mage", "priest", "scout"), 0.2),
        (("warrior", "mage", "priest", "scout", "berserker"), 0.1),
    ],
)
def test_new_heroes_who_fight_everything_mostly_get_through(cast, heroes, most):
    legs = ahead_in(cast.gm, add_first_adventure(cast.gm)).legs
    prospects = forecast_adventure(stand_ins(heroes), legs, cast.campaign.options, runs=300)
    assert 0 < prospects.someone_dies.count / prospects.runs < most
    assert prospects.get_through.count / prospects.runs > 0.85


def test_the_players_get_the_first_text_and_neither_the_notes_nor_the_invitation(cast):
    begin_first_adventure(cast.gm)
    table = f"{cast.campaign.get_absolute_url()}table/"
    for_gm, for_player = (client_of(each).get(table) for each in (cast.gm, cast.owner))
    assert all(each in text_of(for_gm) for each in ("Nine grey farms", "Germund", "scan this"))
    assert "Nine grey farms" in text_of(for_player)
    assert not any(each in for_player.content.decode() for each in ("Germund", "/invitations/"))


def test_the_invitation_does_not_come_back_after_the_evening(cast):
    begin_first_adventure(cast.gm)
    scenes.start_session(cast.gm)
    scenes.end_session(cast.gm)
    assert "scan this" not in text_of(client_of(cast.gm).get(f"{cast.campaign.get_absolute_url()}table/"))
