import pytest
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from characters.models import Character
from journal.actions.deletion import delete_page
from journal.links import Directory
from journal.markdown import safe_markdown
from monsters.actions.bestiary import reveal
from rules.monsters.bestiary import bestiary
from rules.text import Text

MONSTER, ENTRY = next(iter(bestiary().items()))
TRUE_NAME = ENTRY.block.name.sv


def test_links_lead_to_pages_and_characters_in_any_letter_case(cast, desk):
    tower = desk.write("Örnens torn")
    page = desk.write("Byn", "[[ÖRNENS  torn|tornet]], [[aslaug]] och `[[Aslaug]]`")
    sheet = cast.character.get_absolute_url()
    assert desk.links(cast.owner, page) == {"tornet": tower.get_absolute_url(), "aslaug": sheet}
    assert desk.links(cast.spectator, page)["aslaug"] == cast.campaign.get_absolute_url()
    assert desk.mentions(cast.owner, tower.get_absolute_url()) == ["Byn"]
    assert desk.mentions(cast.owner, sheet) == ["Byn"]


def test_links_survive_renaming_even_if_another_takes_the_name(cast, desk):
    tower = desk.write("Tornet")
    page = desk.write("Byn", "[[Tornet]] [[Aslaug]]")
    desk.edit(tower, title="Ruinen")
    Character.objects.update(name="Kraka")
    usurper = desk.write("Tornet")
    desk.edit(page, text="[[Tornet]] och [[Aslaug]]")
    expected = {"Tornet": tower.get_absolute_url(), "Aslaug": cast.character.get_absolute_url()}
    assert desk.links(cast.owner, page) == expected
    assert desk.mentions(cast.owner, tower.get_absolute_url()) == ["Byn"]
    assert desk.mentions(cast.owner, usurper.get_absolute_url()) == []


def test_a_retired_character_is_still_linked_and_found_but_not_a_deleted_one(cast, desk):
    page = desk.write("Byn", "[[Aslaug]]")
    Character.objects.update(retired_at=timezone.now())
    assert list(desk.links(cast.other, page)) == desk.search(cast.other, "asl", "characters") == ["Aslaug"]
    Character.with_retired.update(deleted_at=timezone.now())
    assert list(desk.links(cast.other, page)) == desk.search(cast.other, "asl", "characters") == []


def test_a_link_written_before_its_page_finds_it_also_after_renaming(cast, desk):
    page = desk.write("Byn", "[[Tornet]]")
    tower = desk.write("Tornet")
    desk.edit(tower, title="Ruinen")
    assert desk.links(cast.owner, page) == {"Tornet": tower.get_absolute_url()}
    assert desk.mentions(cast.owner, tower.get_absolute_url()) == ["Byn"]
    assert tower.get_absolute_url() in safe_markdown("[[Tornet]]", cast.owner)


def test_a_link_to_a_secret_or_deleted_page_looks_like_one_to_no_page(cast, desk):
    text = f"[[Kryptan]] [[Graven]] [[{TRUE_NAME}]]"
    unwritten = safe_markdown(text, cast.owner)
    desk.write("Kryptan", to="gm")
    delete_page(cast.gm, desk.write("Graven"))
    page = desk.write("Byn", text)
    shown = desk.open(cast.owner, page.get_absolute_url()).css_first(".markdown p").html
    assert shown == unwritten.strip()
    assert set(desk.links(cast.gm, page)) == {"Kryptan", TRUE_NAME}


def test_a_secret_title_cannot_be_guessed_before_or_after_the_page_is_shared(cast, desk):
    page = desk.write("Mördaren", to="gm")
    guess = desk.write("Gissning", "[[Mördaren]]", by=cast.owner)
    desk.edit(page, title="Bagaren")
    desk.share(page, "all")
    assert desk.links(cast.owner, guess) == {}
    assert desk.mentions(cast.owner, page.get_absolute_url()) == []


def test_backlinks_leave_out_secret_pages_and_the_gms_part(cast, desk):
    tower = desk.write("Tornet")
    desk.write("Byn", "", "[[Tornet]]")
    desk.write("Kryptan", "[[Tornet]]", to="gm")
    assert desk.mentions(cast.owner, tower.get_absolute_url()) == []
    assert desk.mentions(cast.gm, tower.get_absolute_url()) == ["Byn", "Kryptan"]


def test_a_monsters_true_name_does_not_lead_players_to_its_disguise(cast, desk):
    reveal(cast.gm, MONSTER, Text.same("Främlingen"), Text.same("Blek"))
    page = desk.write("Byn", f"[[{TRUE_NAME}]] [[Främlingen]]")
    entry = desk.url("monsters:monster", MONSTER)
    assert desk.links(cast.owner, page) == {"Främlingen": cast.campaign.get_absolute_url()}
    assert desk.links(cast.gm, page) == {TRUE_NAME: entry, "Främlingen": entry}
    assert desk.mentions(cast.gm, entry) == ["Byn"]


def test_markdown_gives_headings_lists_tables_and_line_breaks(cast):
    html = safe_markdown(
        "# A\n**b**\n[[c]]\n\n- d\n\n|e|\n|--:|\n|1|\n\n[f](https://example.org)", cast.spectator
    )
    for expected in ("<h2>A</h2>", "<strong>b</strong><br>\nc", "<li>d</li>", "<td>1</td>", "example.org"):
        assert expected in html


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[tryck](javascript:alert(1))",
        "[tryck](JaVaScRiPt:alert(1))",
        "<javascript:alert(1)>",
        "{{ 7 * 7 }}",
    ],
)
def test_script_and_html_stay_text(cast, text):
    paragraph = LexborHTMLParser(safe_markdown(text, cast.owner)).css_first("p")
    assert paragraph.text() == text
    assert not list(paragraph.iter())


PIECES = ["[[", "]]", "|", "[", "](", ")", "![", "<", ">", '"', "\n", "`", "*", "&#106;", "\\", " ", "Aslaug"]
PIECES += ["javascript:", "data:image/png,", "<script>", " onclick=", "<img src=x>", "# ", "> "]
HARMLESS = {"body", "p", "a", "br", "em", "strong", "code", "pre", "ul", "li", "blockquote", "hr", "h2"}


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
def test_no_text_gives_an_element_or_address_that_runs(cast, text):
    for node in LexborHTMLParser(safe_markdown(text, Directory(cast.owner))).body.traverse():
        assert node.tag in HARMLESS
        assert set(node.attributes) <= {"href", "class", "rel", "title"}
        assert not (node.attributes.get("href") or "").lower().startswith(("javascript:", "data:"))


def test_a_link_by_a_secret_title_does_not_lead_players_to_the_renamed_page(cast, desk):
    murderer = desk.write("The murderer", to="gm")
    page = desk.write("Byn", "[[The murderer]], [[The murderer|someone]]")
    desk.edit(murderer, title="The baker")
    desk.share(murderer, "all")
    assert desk.links(cast.owner, page) == {}
    assert desk.mentions(cast.owner, murderer.get_absolute_url()) == []
    assert set(desk.links(cast.gm, page).values()) == {murderer.get_absolute_url()}


def test_a_link_in_other_words_works_once_its_page_is_shared(cast, desk):
    hostess = desk.write("Ulfhild", to="gm")
    page = desk.write("Byn", "Hos [[Ulfhild|värdinnan]]")
    assert (
        desk.open(cast.owner, page.get_absolute_url()).css_first(".markdown p").html == "<p>Hos värdinnan</p>"
    )
    desk.share(hostess, "all")
    assert desk.links(cast.owner, page) == {"värdinnan": hostess.get_absolute_url()}


@pytest.mark.parametrize("bar", ["|", "\\|"])
def test_a_link_in_other_words_leaves_its_table_row_whole(cast, desk, bar):
    village = desk.write("Kvarnbyn")
    page = desk.write("Priser", f"| Plats | Pris |\n|---|---|\n| [[Kvarnbyn{bar}byn]] | 12 gp |")
    for who in (cast.gm, cast.owner):
        assert [each.text() for each in desk.open(who, page.get_absolute_url()).css("td")] == ["byn", "12 gp"]
        assert desk.links(who, page) == {"byn": village.get_absolute_url()}
        assert desk.mentions(who, village.get_absolute_url()) == ["Priser"]


def test_a_link_leads_to_a_heading_and_through_a_folder_also_after_renaming(cast, desk):
    village = desk.write("Kvarnbyn", "# Smedjan")
    page = desk.write(
        "Resan", "Se [[Kvarnbyn#Smedjan]], [[Kvarnbyn#Smedjan|smeden]] och [[Platser/Kvarnbyn]]."
    )
    desk.edit(village, title="Ruinen")
    url = village.get_absolute_url()
    smithy = f"{url}#{desk.open(cast.owner, url).css_first('.markdown h2').id}"
    assert list(desk.links(cast.owner, page).values()) == [smithy, smithy, url]
    assert desk.mentions(cast.owner, url) == ["Resan"]


def test_a_title_may_have_a_slash_or_a_hash_of_its_own(cast, desk):
    desk.write("Syd")
    pages = [desk.write(title) for title in ("Nord/Syd", "Rum #3")]
    links = desk.links(cast.owner, desk.write("Karta", "[[Nord/Syd]] [[Rum #3|rummet]]"))
    assert list(links.values()) == [each.get_absolute_url() for each in pages]


def test_the_beginning_of_a_text_is_never_cut_inside_a_link(cast):
    assert (
        safe_markdown("Vi mötte [[Den gamle smeden|en man]] där", cast.gm, limit=20) == "<p>Vi mötte …</p>\n"
    )


def test_a_link_finds_a_title_with_either_apostrophe(cast, desk):
    inn = desk.write("Ulf's krog")
    assert desk.links(cast.owner, desk.write("Byn", "[[Ulf’s krog|där]]")) == {"där": inn.get_absolute_url()}


@pytest.mark.parametrize(
    ("text", "title", "words"),
    [
        ("> [!quote]- Läs högt\n> Det droppar.", "Läs högt", "Läs högt Det droppar."),
        ("> [!NOTE]\n> Det droppar.", None, "Det droppar."),
        ("> [!tip] Bara en rubrik", "Bara en rubrik", "Bara en rubrik"),
    ],
)
def test_a_callout_from_obsidian_is_a_quotation_with_its_title(cast, text, title, words):
    quotation = LexborHTMLParser(safe_markdown(text, cast.owner)).css_first("blockquote")
    assert " ".join(quotation.text().split()) == words
    assert [each.text() for each in quotation.css("strong")] == [title] * bool(title)


@pytest.mark.parametrize(
    ("text", "marked", "words"),
    [
        ("Akta ==den **röda** dörren==!", ["den röda dörren"], "Akta den röda dörren!"),
        ("a == b och c == d", [], "a == b och c == d"),
        ("`==kod==` ==<i>==", ["<i>"], "==kod== <i>"),
    ],
)
def test_a_highlight_from_obsidian_is_marked(cast, text, marked, words):
    paragraph = LexborHTMLParser(safe_markdown(text, cast.owner)).css_first("p")
    assert ([each.text() for each in paragraph.css("mark")], paragraph.text()) == (marked, words)
