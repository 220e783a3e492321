"""Two tabs save the same text."""

import pytest
from django.urls import reverse

from characters.sheet.texts import TEXTS, read_text, version_of, write_text
from rules.text import Refused
from tests.cast import client_of, text_of
from tests.journal.desk import pressing


def save(cast, text, which="background", **button):
    url = reverse("characters:write_text", args=[cast.character.pk, which])
    return client_of(cast.owner).post(url, {"text": text, "version": version_of(""), **button})


@pytest.mark.parametrize("which", TEXTS)
def test_the_second_tab_sees_both_versions_and_neither_is_lost(cast, which):
    save(cast, "Född i norr", which)
    conflict = save(cast, "Född i söder", which)
    assert conflict.status_code == 422
    assert "Född i norr" in text_of(conflict)
    assert "Född i söder" in text_of(conflict)
    assert read_text(cast.owner, cast.fresh(), which) == "Född i norr"


@pytest.mark.parametrize(
    ("button", "result"), [("keep_both", "Norr\n\nSöder"), ("replace", "Söder"), ("keep_saved", "Norr")]
)
def test_the_writer_settles_the_conflict(cast, button, result):
    save(cast, "Norr")
    save(cast, "Söder", **pressing(save(cast, "Söder"), button))
    assert cast.fresh().background == result


@pytest.mark.parametrize("button", ["keep_both", "replace"])
def test_a_third_version_that_came_meanwhile_is_a_new_conflict(cast, button):
    save(cast, "Norr")
    pressed = pressing(save(cast, "Söder"), button)
    write_text(cast.owner, cast.character, "background", "Väster", version_of("Norr"))
    assert save(cast, "Söder", **pressed).status_code == 422
    assert cast.fresh().background == "Väster"


def test_keeping_both_never_makes_a_text_too_long_to_be_saved_again(cast):
    save(cast, "a" * 15_000)
    reply = save(cast, "b" * 15_000, **pressing(save(cast, "b" * 15_000), "keep_both"))
    assert "20000 characters" in text_of(reply)
    assert "b" * 15_000 in text_of(reply)
    assert cast.fresh().background == "a" * 15_000


def test_the_same_text_from_both_tabs_is_no_conflict(cast):
    save(cast, "Rad ett\r\nRad två")
    assert save(cast, "Rad ett\nRad två").status_code == 303


@pytest.mark.parametrize("which", TEXTS)
def test_two_tabs_that_change_different_lines_are_both_saved(cast, which):
    save(cast, "Ett\nTvå", which)
    for text in ("ETT\nTvå", "Ett\nTVÅ"):
        assert save(cast, text, which, version=version_of("Ett\nTvå")).status_code == 303
    assert read_text(cast.owner, cast.fresh(), which) == "ETT\nTVÅ"


def test_a_players_own_comment_is_for_them_and_the_gm(cast):
    save(cast, "Smed %%och tjuv%%")
    seen = [read_text(who, cast.fresh(), "background") for who in (cast.owner, cast.gm, cast.other)]
    assert seen == ["Smed %%och tjuv%%", "Smed %%och tjuv%%", "Smed"]


def test_the_gms_comment_on_a_sheet_outlasts_the_players_edit_unseen(cast):
    write_text(cast.gm, cast.character, "background", "Smed. %%Kungason.%%", version_of(""))
    save(cast, "Duktig smed.", version=version_of("Smed."))
    assert cast.fresh().background == "Duktig smed. %%Kungason.%%"
    assert read_text(cast.owner, cast.fresh(), "background") == "Duktig smed."
    with pytest.raises(Refused, match="private notes"):
        write_text(cast.owner, cast.character, "background", "Smed %%tjuv%%", version_of("Duktig smed."))
