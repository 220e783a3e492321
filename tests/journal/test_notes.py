"""A GM's Markdown files and Obsidian folders."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.hidden import without_comments
from exchange.models import IncomingNotes, IncomingPicture
from exchange.notes import actions
from exchange.notes.folder import Folder
from exchange.notes.reading import Notes
from rules.text import Refused, Text
from tests.cast import client_of, refusal, text_of
from tests.journal.desk import photo
from tests.journal.vault import VAULT, held, read, uploads, zipped


def brought(cast, files=VAULT):
    notes = held(cast.gm, files)
    actions.bring_in_notes(cast.gm, notes.pk, range(1000))
    return {each.title: each for each in cast.campaign.pages.all()}


def widths(desk, who, page):
    return [
        each.attributes["width"] for each in desk.open(who, page.get_absolute_url()).css("main img[width]")
    ]


def test_a_zipped_folder_is_previewed_and_then_becomes_secret_pages(cast, desk):
    desk.post(cast.gm, "notes:upload", notes=uploads({"valv.zip": zipped(VAULT)}))
    preview = desk.open(cast.gm, desk.url("notes:preview"))
    assert [each.text() for each in preview.css(".rows b")] == ["Start", "Åsa", "Kvarnbyn"]
    assert [each.text() for each in preview.css("#left-out b")] == [
        "Valv/Regler.pdf",
        "Valv/bilder/oanvänd.jpg",
    ]
    assert "borta.png" in preview.css(".rows li")[2].text()
    assert not cast.campaign.pages.exists()

    ticked = [each.attributes["value"] for each in preview.css("[name=kept][checked]")]
    desk.post(cast.gm, "notes:bring_in", IncomingNotes.objects.get().pk, kept=ticked)
    village, start, asa = cast.campaign.pages.order_by("title")
    assert [(each.kind, each.audience) for each in (village, start, asa)] == [
        ("place", "gm"),
        ("note", "gm"),
        ("person", "gm"),
    ]
    assert desk.links(cast.gm, start) == {
        "byn": f"{village.get_absolute_url()}#heading-smedjan",
        "Åsa": asa.get_absolute_url(),
    }
    assert desk.mentions(cast.gm, village.get_absolute_url()) == ["Start", "Åsa"]
    assert widths(desk, cast.gm, start) == ["40"]
    assert "Kvarnbyn" not in text_of(client_of(cast.owner).get(desk.url("journal:index")))
    assert not IncomingPicture.objects.exists()


@pytest.mark.parametrize("after_the_bar", ["300", "300x200", "Torget"])
def test_a_picture_with_a_width_stands_in_the_players_text_too(cast, desk, after_the_bar):
    village = brought(cast, {"Byn.md": f"Före ![[torg.jpg|{after_the_bar}]] efter", "torg.jpg": photo(41)})[
        "Byn"
    ]
    desk.share(village, "all")
    paragraph = desk.open(cast.owner, village.get_absolute_url()).css_first(".markdown p")
    assert (paragraph.text().split(), len(paragraph.css("img"))) == (["Före", "efter"], 1)


def test_a_picture_in_a_comment_stays_secret_when_the_page_is_shared(cast, desk):
    village = brought(cast)["Kvarnbyn"]
    desk.share(village, "all")
    assert (widths(desk, cast.owner, village), widths(desk, cast.gm, village)) == (["50"], ["50", "60"])
    assert "lönngång" not in desk.open(cast.owner, village.get_absolute_url()).html


def test_namesakes_stay_apart_and_a_link_means_the_nearest(cast, desk):
    pages = brought(
        cast,
        {
            "Norr/Värdshuset.md": "![[a/skylt.jpg]] ![[b/skylt.jpg]]",
            "Norr/Vägen.md": "[[Värdshuset]] och [[Söder/Värdshuset|det andra]]",
            "Söder/Värdshuset.md": "",
            "a/skylt.jpg": photo(41),
            "b/skylt.jpg": photo(42),
        },
    )
    north, south = pages["Värdshuset (Norr)"], pages["Värdshuset (Söder)"]
    assert desk.links(cast.gm, pages["Vägen"]) == {
        "Värdshuset": north.get_absolute_url(),
        "det andra": south.get_absolute_url(),
    }
    assert widths(desk, cast.gm, north) == ["41", "42"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_loose_files_as_they_are_saved(encoding):
    text = "# Åsa\r\n\r\nHon är smed och bor på ön.\r\n"
    (page,) = Notes(Folder(uploads({unicodedata.normalize("NFD", "Åsa.MD"): text.encode(encoding)}))).pages
    assert (page.title, page.text) == ("Åsa", "# Åsa\n\nHon är smed och bor på ön.")


@pytest.mark.parametrize(("system", "name"), [(3, "A\u030asa".encode()), (0, "Åsa".encode("cp850"))])
def test_the_names_in_a_zip_from_macos_or_windows(system, name):
    content = zipped({"x" * len(name) + ".md": "Smed"}).replace(b"x" * len(name) + b".md", name + b".md")
    at = content.index(b"PK\1\2") + 5
    (page,) = Notes(Folder(uploads({"v.ZIP": content[:at] + bytes([system]) + content[at + 1 :]}))).pages
    assert page.title == "Åsa"


def test_a_long_note_goes_on_on_further_pages_and_no_comment_is_cut_open(cast, desk):
    text = "".join(f"## Dag {n}\n\n{'ord ' * 200}\n\n%%\nhemligt\n\nhemligt\n%%\n\n" for n in range(60))
    pages = brought(cast, {"Logg.md": text})
    assert list(pages) == ["Logg", "Logg (2)", "Logg (3)"]
    assert sum(each.text.count("ord") for each in pages.values()) == 60 * 200
    assert not any("hemligt" in without_comments(each.text) for each in pages.values())
    assert desk.links(cast.gm, pages["Logg"]) == {"Logg (2)": pages["Logg (2)"].get_absolute_url()}


def test_more_pictures_than_a_page_holds_go_on_the_next():
    pictures = {f"{n}.jpg": photo() for n in range(25)}
    notes = read({"Galleri.md": "\n".join(f"![[{each}]]" for each in pictures), **pictures})
    assert [len(each.pictures) for each in notes.pages] == [20, 5]


def test_a_known_title_starts_unticked_and_links_then_lead_to_the_page_that_is_there(cast, desk):
    village, notes = desk.write("Kvarnbyn"), held(cast.gm)
    ticked = desk.open(cast.gm, desk.url("notes:preview")).css("[name=kept][checked]")
    actions.bring_in_notes(cast.gm, notes.pk, [int(each.attributes["value"]) for each in ticked])
    assert cast.campaign.pages.count() == 3
    assert desk.links(cast.gm, cast.campaign.pages.get(title="Åsa")) == {
        "kvarnbyn": village.get_absolute_url()
    }


def test_it_is_all_or_nothing_and_once(cast, monkeypatch):
    notes, save = held(cast.gm), actions.save_page

    def failing(changing, page, *more):
        if page.title == "Start":
            raise Refused(Text("Full", "Fullt"))
        save(changing, page, *more)

    with monkeypatch.context() as patched:
        patched.setattr(actions, "save_page", failing)
        assert refusal(actions.bring_in_notes, cast.gm, notes.pk, range(3)) == "Full"
    assert not cast.campaign.pages.exists()
    actions.bring_in_notes(cast.gm, notes.pk, range(3))
    assert "no longer waiting" in refusal(actions.bring_in_notes, cast.gm, notes.pk, range(3))
    assert cast.campaign.pages.count() == 3


def test_a_file_that_cannot_be_read_is_named_and_the_rest_is_offered():
    notes = read({"Bra.md": "![[trasig.png]]", "trasig.png": "ingen bild", "Lång.md": "a" * 20_001})
    assert [each.title for each in notes.pages] == ["Bra"]
    assert {str(each.path) for each in notes.left_out} == {"trasig.png", "Lång.md"}


@pytest.mark.parametrize(
    ("files", "cause"),
    [({"bild.jpg": photo()}, "no note here"), ({"valv.zip": zipped(VAULT)[:200]}, "not a whole zip file")],
)
def test_a_refusal_names_its_cause(cast, desk, files, cause):
    assert cause in text_of(desk.post(cast.gm, "notes:upload", notes=uploads(files)))


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from([*"![]()|#%\\/.\n ", "![[", "]]", "a.jpg", "%%", "![](", "%00", "..", "A"])).map(
        "".join
    ),
    st.text("aå[]|#. \t", max_size=6),
)
def test_any_note_under_any_name_can_be_stored(text, name):
    for page in read({f"x{name}x.md": text, "a.jpg": photo()}).pages:
        assert page.title == page.title.strip() != ""
        assert not set(page.title) & set("[]|")
        assert "\0" not in page.text + "".join(page.links) + "".join(page.missing_pictures)


@pytest.mark.parametrize("aliases", ["[Hem, Byn]", "Hem", "\n  - Hem"])
def test_a_link_may_use_an_alias(aliases):
    notes = read({"A.md": "[[hem]]", "B.md": f"---\naliases: {aliases}\n---\nText", "C.md": "---\na: [\n---"})
    assert notes.pages[0].links == {"hem": 1}
