import re
from dataclasses import replace

import pytest
from django.test import Client
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from reference import chapters, listings
from reference.chapters import CHAPTER_KEYS, look_up, places
from reference.search import search
from reference.values import values
from rules import terms
from rules.options import Options
from rules.tables.book import BOOK, TABLES, read_table

SECTIONS = {
    key: row
    for chapter in CHAPTER_KEYS
    for key, row in read_table(f"reference/{chapter}")["sections"].items()
}


def page(path, language="sv", **query):
    response = Client(headers={"accept-language": language}).get(path, query)
    assert response.status_code == 200
    return LexborHTMLParser(response.text)


def words(node):
    return " ".join(node.text(separator=" ").split())


def found(query):
    return [hit.place.article.key for hit in search(query)]


def test_every_number_and_entry_leads_to_an_anchor_that_exists_once(client):
    entries = [f"{table}.{key}" for table in TABLES for key in BOOK.table(table)]
    others = ["level", "improvement_points", "fate_points", "hero_points", "death", "coins"]
    pages = {f"/rules/{key}/": page(f"/rules/{key}/") for key in CHAPTER_KEYS}
    for key in [*BOOK.numbers, *entries, *others]:
        path, anchor = client.get(reverse("reference:term", args=[key])).url.split("#")
        assert len(pages[path].css(f"#{anchor}")) == 1, key
        assert key not in entries or anchor == key.replace(".", "-")


@pytest.mark.parametrize(
    ("key", "target"),
    [
        ("defence.touch", "combat/#defence"),
        ("action.climb", "actions/#actions-climb"),
        ("effects.shield", "magic/#effects-shield"),
        ("weapons.house_flail", "equipment/#weapons"),
        ("action.house_swim", "actions/#actions"),
        ("abilities.house_rage", "improvements/#abilities"),
    ],
)
def test_a_term_leads_to_its_article_and_a_house_entry_to_its_family(client, key, target):
    assert client.get(f"/rules/term/{key}/").url == f"/rules/{target}"


@pytest.mark.parametrize("path", ["/rules/term/nonsense/", "/rules/nonsense/"])
def test_what_is_not_in_the_rules_is_not_found(client, path):
    assert client.get(path).status_code == 404


def test_no_term_leads_to_two_places():
    claimed = [term for _, article in places() for term in {article.key, *article.terms}]
    assert len(claimed) == len(set(claimed))


def test_both_languages_have_the_same_marks_and_figures_line_for_line():
    def shape(prose):
        return [sorted(re.findall(r"^\[.*?\]|\{\w+\}", line)) for line in prose.splitlines()]

    for key, row in SECTIONS.items():
        assert shape(row["en"]) == shape(row["sv"]), key


def test_the_prose_states_no_figure_of_its_own_and_uses_all_of_the_engines():
    prose = " ".join(row["en"] + row["sv"] for row in SECTIONS.values())
    assert set(re.findall(r"\d+", prose.replace("d20", ""))) <= {"0", "1"}
    assert set(re.findall(r"\{(\w+)\}", prose)) == set(values())


def test_a_change_in_the_engine_shows_in_the_reference(monkeypatch):
    monkeypatch.setattr(terms, "BASE_LIFE", 7)
    dagger = BOOK.weapons["dagger"].model_copy(update={"price": 350})
    monkeypatch.setattr(listings, "BOOK", replace(BOOK, weapons={**BOOK.weapons, "dagger": dagger}))
    fresh = chapters.chapters.__wrapped__()
    assert fresh["life"].sections[0].lines[0].text.en == "Life points = 7 + Constitution + improvements"
    assert fresh["equipment"].sections[3].entries[0].price.en.split() == ["3", "gp", "5", "sp"]


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("level", "Grad = alla FP du har fått ÷ 6"),
        ("odds", "SG 18 5 % 15 % 25 % 35 % 55 %"),
        ("death", "1t20 + Tålighet + livspoäng ≥ 10"),
        ("coins", "1 pp = 10 gp = 100 sp = 1000 kp"),
        ("range", "1–10 11–20 21–30 31–40 Anfall 0 −2 −4 −6"),
        ("area", "1t6 i skada för varje hel sträcka på 6 m"),
        ("heroics", "+4 på försvaret i stället för +2"),
        ("turning", "Summan 14 ger 4, vilket räcker till 2 mumier"),
        ("hero_points", "Poäng 5 6 6 7"),
        ("boost", "1–5 6–10 11–15 16+ Bästa av 1t6 2t6 3t6 4t6"),
        ("scores", "d20 2 4 6 8 10 12 14 16 18"),
        ("archetypes.priest", "Präst 6 FP"),
        (
            "weapons.longbow",
            "Långbåge 75 gp 1t8 · stick · stridsvapen · tvåhands · skott · avståndssteg 30 m",
        ),
        ("effects.hold_door", "30 m + 3 m per utförargrad"),
        ("feats.improved_critical", "Stridsvärde +8, träning i vapnet"),
        ("monsters.gelatinkub", "Livspoäng 4t8 Försvar 12"),
    ],
)
def test_the_figures_are_those_of_the_game(term, expected):
    chapter, article = look_up(term)
    assert expected in words(page(f"/rules/{chapter.key}/").css_first(f"#{article.anchor}"))


def test_every_ruling_in_the_tables_is_marked_and_listed():
    listed = words(page("/rules/rulings/", "en").css_first(".reading"))
    for table in TABLES:
        for key, entry in BOOK.table(table).items():
            if entry.ruling:
                assert ("ruling", entry.ruling, "") in look_up(f"{table}.{key}").article.lines
                assert entry.ruling.en in listed
    assert "On a tie, both roll again." in listed
    assert len(page("/rules/tests/").css("#opposed .ruling")) == 2


def test_every_option_that_changes_the_game_is_marked_and_listed():
    marked = [line.option for _, article in places() for line in article.lines if line.kind == "option"]
    about_the_site = {"open_sheets", "real_dice"}
    assert set(marked) == Options.model_fields.keys() - about_the_site
    assert len(page("/rules/options/").css(".entry p")) == len(marked)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("VÄTTE", "monsters.vatte"),
        ("va\u0308tte", "monsters.vatte"),
        ("langsvard", "weapons.longsword"),
        ("  LongSword ", "weapons.longsword"),
        ("cover save", "cover_save"),
        ("skyddssl", "cover_save"),
        ("EP", "effect_points"),
        ("sg", "tests"),
        ("sår lätta", "effects.cure_light_wounds"),
        ("Mörker", "effects.light.darkness"),
    ],
)
def test_search_puts_the_named_article_first_however_it_is_typed(query, first):
    assert found(query)[0] == first


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("falling", "area"),
        ("fallskada", "area"),
        ("resting", "healing"),
        ("saving throw", "saves"),
        ("vättar", "monsters.vatte"),
    ],
)
def test_search_knows_the_words_that_people_use(query, first):
    assert first in found(query)[:1]


def test_search_looks_inside_compounds_and_prose_and_wants_every_word():
    assert {"weapons.shortsword", "weapons.longsword", "weapons.greatsword"} <= set(found("svärd"))
    assert "death" in found("avsvimmad")
    assert found("avsvimmad långbåge") == []


def test_matches_are_shown_in_the_readers_language():
    assert page("/rules/", "en", q="dolk").css_first(".hit h2").text() == "Dagger"


@pytest.mark.parametrize(
    ("query", "message"),
    [("<b>zzz</b>", "matches “<b>zzz</b>”"), ("(*\\", "Nothing"), ("dolk " * 99, "at most 100 characters")],
    ids=["markup", "punctuation", "long"],
)
def test_a_search_that_finds_nothing_says_why(query, message):
    assert message in words(page("/rules/", "en", q=query).css_first("#found"))


def test_the_games_author_is_credited():
    assert "Ola Berg" in words(page("/rules/").css_first("main"))
