from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.actions.house_rules import add_house_rule
from campaign.change import gm_change
from campaign.conflicts import version_of
from campaign.models import Campaign
from characters.models import Character
from characters.sheet.texts import write_text
from journal.actions.deletion import delete_page
from journal.actions.pictures import add_picture, remove_picture
from monsters.actions.bestiary import reveal
from monsters.models import Monster
from monsters.search import Search
from reference.search import search as search_rules
from rules.monsters.block import StatBlock
from rules.tables.book import BOOK
from rules.text import Text
from search.excerpts import Highlighter
from search.query import Query
from sessions.models import GameSession
from sessions.play.chat import say
from sessions.stash.actions import stash_of
from tests.cast import client_of, text_of
from tests.journal.desk import photo


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("VÄTTE", "en vätte"),
        ("vätte", "VÄTTARNAS håla"),
        ("vättarna", "en vätte"),
        ("va\u0308tte", "en vätte"),
        ("lindo", "Lindormens torn"),
        ("vättarn", "vättarna"),
        ("tornet", "ett torn"),
        ("torn", "i tornet"),
        ("tornen", "i tornet"),
        ("häxan", "tre häxor"),
        ("häxor", "häxan"),
        ("under tornet", "Under ett torn"),
        ("Hans", "smeden Hans"),
        ("running", "she runs"),
        ("goblins", "a goblin"),
        ("lönndörr", "en <lönndörr> här"),
        ("bakom", "framför/bakom"),
        ("nord-väst", "Nord-väst"),
        ("'vätte' & !(:*", "en vätte"),
        ("2t6", "skada 2t6+3"),
        ("hövding", "en vättehövding"),
        ("hövding", "Vättehövdingarnas råd"),
        ("hövdingen", "VÄTTEHÖVDING"),
        ("hövding", "vätteho\u0308vding"),
        ("vätte", "tre skogsvättar"),
        ("orm", "lindormen"),
        ("björn svärd", "Isbjörnens långsvärd"),
    ],
)
def test_a_word_is_found_in_its_other_forms_and_by_its_beginning(typed, text):
    query = Query.of(typed)
    assert query.among(["något annat", text]) == [1]
    assert "<mark>" in Highlighter(query, [text]).excerpt(text)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("typed", "text"),
    [("vätte drake", "en vätte"), ("får", "far"), ("orm", "storm"), ("ring", "förbättringspoäng")],
)
def test_every_word_must_be_there_and_its_rings_and_dots_count(typed, text):
    assert Query.of(typed).among([text]) == []


def test_an_excerpt_shows_the_place_and_stays_text(cast, desk):
    desk.write("<i>Byn</i>", "Ord " * 200 + "<script>alert(1)</script> **vättarna** kom " + "ord " * 200)
    hit = desk.open(cast.owner, desk.url("search:results"), q="vätte").css_first("#found-pages li")
    assert "<script>alert(1)</script> vättarna kom" in hit.text()
    assert [node.text() for node in hit.css("mark, script, i")] == ["vättarna"]
    assert len(hit.css_first(".excerpt").text()) < 190


def test_titles_come_first_and_the_rest_is_a_page_away(cast, desk):
    for number in range(26):
        desk.write(f"Rum {number:02}", "En vätte")
    desk.write("Vättens håla")
    assert desk.search(cast.owner, "vätte") == ["Vättens håla", "Rum 00", "Rum 01", "Rum 02", "Rum 03"]
    assert desk.search(cast.owner, "vätte", only="pages", page=2) == ["Rum 24", "Rum 25"]


def test_only_the_gm_finds_secrets_and_nobody_finds_the_deleted(cast, desk):
    desk.write("Byn", "Lugn", "Varulv")
    desk.write("Kryptan", "Varulv", to="gm")
    desk.write("Drömmen", "Varulv", to="chosen", readers=[cast.other])
    delete_page(cast.gm, desk.write("Graven", "Varulv"))
    assert desk.search(cast.gm, "varulv") == ["Byn", "Drömmen", "Kryptan"]
    assert desk.search(cast.other, "varulv") == ["Drömmen"]
    assert desk.search(cast.owner, "varulv") == desk.search(cast.owner, "byn varulv") == []


def test_a_characters_texts_are_found_by_those_who_may_read_them(cast, desk):
    write_text(cast.owner, cast.character, "background", "Smedens dotter", version_of(""))
    write_text(cast.owner, cast.character, "notes", "Stal ringen", version_of(""))
    assert desk.search(cast.other, "smed", "characters") == ["Aslaug"]
    assert desk.search(cast.owner, "ring", "notes") == ["Aslaug"]
    assert desk.search(cast.gm, "ring", "notes") == desk.search(cast.other, "ring", "notes") == []
    cast.set_options(open_sheets=False)
    for who in (cast.other, cast.spectator):
        assert desk.search(who, "smed", "characters") == []
        assert desk.search(who, "aslaug", "characters") == ["Aslaug"]
        assert "Smedens" not in desk.open(who, desk.url("search:results"), q="aslaug").html


def test_players_find_only_what_is_revealed_of_a_monster(cast, desk):
    block = StatBlock(name=Text("Bog king", "Myrkungen"), motive=Text.same("Hämnas sin syster"))
    monster = Monster(campaign=cast.campaign).hold(block, BOOK)
    monster.save()
    reveal(cast.gm, str(monster.pk), Text.same("Skepnaden"), Text.same("Luktar dy"))
    assert (
        desk.search(cast.gm, "syster", "monsters")
        == desk.search(cast.gm, "myrkung", "monsters")
        == ["Bog king"]
    )
    assert desk.search(cast.gm, "vätte", "monsters")
    assert desk.search(cast.owner, "luktar", "monsters") == ["Skepnaden"]
    for secret in ("syster", "myrkung", "vätte"):
        assert desk.search(cast.owner, secret, "monsters") == []


def test_house_rules_are_found_in_either_language(cast, desk):
    with gm_change(cast.gm) as changing:
        add_house_rule(changing, "items", {"name": Text("Troll mirror", "Trollspegel"), "price": 5})
    assert desk.search(cast.spectator, "trollspe", "house-rules") == ["Troll mirror"]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"q": "x" * 101}, "at most 100"),
        ({"q": "a\0b"}, "Null characters"),
        ({"q": "%_\\'"}, "Nothing found"),
    ],
)
def test_a_search_that_cannot_be_made_says_why(cast, desk, query, message):
    assert message in text_of(client_of(cast.owner).get(desk.url("search:results"), query))


def test_the_log_is_found_by_those_who_may_read_it(cast, desk):
    cast.give(fp=2, reason="Besegrade vättarna")
    desk.write("Vättarnas plan", to="gm")
    assert desk.search(cast.gm, "vätte", "log") == ["", "Aslaug"]
    assert desk.search(cast.other, "vätte", "log") == ["Aslaug"]
    cast.set_options(open_sheets=False)
    assert desk.search(cast.other, "vätte", "log") == desk.search(cast.spectator, "vätte", "log") == []


def test_the_end_of_a_compound_is_found_everywhere_but_in_secrets(cast, desk):
    desk.write("Hålan", "En vättehövding")
    desk.write("Byn", "Lugn %%orchövding%%", "Trollhövdingen")
    cast.give(fp=1, reason="Slog vättehövdingen")
    say(cast.owner, "Var är vättehövdingen?")
    GameSession.objects.create(
        campaign=cast.campaign, title="Ett", recap="Jättehövding", started_at=timezone.now()
    )
    found = [desk.search(cast.other, "hövding", group) for group in ("pages", "log", "chat", "recaps")]
    assert found == [["Hålan"], ["Aslaug"], ["Anna"], ["Ett"]]
    assert desk.search(cast.gm, "hövding") == ["Byn", "Hålan"]


def test_pages_that_match_only_in_hidden_parts_leave_no_gap_among_the_results(cast, desk):
    for number in range(20):
        desk.write(f"Rum {number:02}", "En vätte %%ulv%%" if number > 16 else "Tomt %%vätte%%")
    assert desk.search(cast.owner, "vätte") == ["Rum 17", "Rum 18", "Rum 19"]
    assert "More results" not in desk.open(cast.owner, desk.url("search:results"), q="vätte").text()


def test_a_caption_is_found_by_those_who_see_its_picture(cast, desk):
    for title, to, gm_only in (("Byn", "all", False), ("Gården", "all", True), ("Kryptan", "gm", False)):
        add_picture(cast.gm, desk.write(title, to=to), photo(), "Skattkartan", gm_only)
    gone = desk.write("Tornet")
    add_picture(cast.gm, gone, photo(), "Karta")
    remove_picture(cast.gm, gone, gone.pictures.get().pk)
    assert desk.search(cast.owner, "karta", "pictures") == ["Byn"]
    assert desk.search(cast.gm, "karta", "pictures") == ["Byn", "Gården", "Kryptan"]


def test_things_are_found_in_the_stash_and_on_open_sheets(cast, desk):
    with gm_change(cast.gm) as changing:
        stash = stash_of(changing.campaign)
        stash.save()
    stash.items.create(table="items", name="Silvernyckel")
    stash.items.create(table="items", name="Tagen nyckel", quantity=0)
    cast.character.items.create(table="items", name="Ask", note="Har en nyckel i botten")
    assert desk.search(cast.other, "nyckel", "things") == ["Silvernyckel", "Ask"]
    cast.set_options(open_sheets=False)
    assert desk.search(cast.other, "nyckel", "things") == ["Silvernyckel"]
    assert desk.search(cast.spectator, "nyckel", "things") == []


def test_games_are_found_by_their_place_and_planned_ones_by_their_title(cast, desk):
    now = timezone.now()
    GameSession.objects.create(campaign=cast.campaign, title="Spelad", place="Hos Greta", started_at=now)
    GameSession.objects.create(campaign=cast.campaign, title="Gretas hämnd", scheduled_at=now + timedelta(7))
    assert desk.search(cast.spectator, "greta", "evenings") == ["Gretas hämnd", "Spelad"]


def test_the_campaigns_description_and_words_of_remembrance_are_found(cast, desk):
    Campaign.objects.update(description="Om en brunn")
    Character.objects.update(retired_at=timezone.now(), epitaph="Föll i brunnen")
    assert desk.search(cast.spectator, "brunn", "about") == [cast.campaign.name]
    assert desk.search(cast.spectator, "brunn", "characters") == ["Aslaug"]


@pytest.mark.parametrize("typed", ["vättar", "Vättarna", "va\u0308tte"])
def test_the_bestiary_finds_a_name_in_its_other_forms(typed):
    assert "Vätte" in [line.name.sv for line in Search(typed).included()]


def test_the_rules_are_found_by_a_word_in_another_form():
    assert "Långsvärd" in [hit.place.article.name.sv for hit in search_rules("långsvärdet")]
