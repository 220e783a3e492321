"""What texts, waiting rolls and fights can grow into."""

import pytest
from django.urls import reverse

from benchmarks.server.hog import GROWING_TABLES
from characters.creation.actions import create_character
from exchange.archive import importing
from journal import markdown
from journal.models import Page
from sessions.play import answers, chat, fights, trials
from sessions.play.feed import feed_for
from sessions.play.table_access import TableAccess
from tests.cast import BJORNULF, client_of, refusal, statements, text_of
from tests.exchange import archives
from tests.journal.desk import Desk
from tests.monsters import foes
from tests.permissions.test_every_route import rolled_back

REUSED_ADDRESS = f"[a]: https://example.org/{'x' * 10_000}\n\n" + "[a]" * 3_000


@pytest.mark.parametrize(
    ("text", "cause"),
    [(GROWING_TABLES, "5000 cells"), (REUSED_ADDRESS, "addresses come to")],
    ids=["cells", "links"],
)
def test_a_text_that_grows_too_much_is_refused_and_one_that_is_stored_stays_small(cast, text, cause):
    desk = Desk(cast)
    for field in "text", "gm_text":
        assert cause in text_of(desk.post(cast.gm, "journal:preview", **{field: text}))
        assert cause in refusal(desk.write, "Tornet", **{field: text})

    page, stored = desk.write("Tornet"), f"[[Tornet]] står här.\n\n{text[:19_900]}"
    Page.objects.update(text=stored)
    assert len(client_of(cast.owner).get(page.get_absolute_url()).content) < 100_000
    assert desk.links(cast.owner, page) == {"Tornet": page.get_absolute_url()}
    assert desk.search(cast.owner, "står") == ["Tornet"]
    desk.edit(page, title="Det höga tornet")
    assert (page.title, page.text) == ("Det höga tornet", stored.strip())


def test_a_search_reads_only_the_part_of_a_page_around_the_word(cast, monkeypatch):
    desk, read, parse = Desk(cast), [], markdown.parsed
    desk.write(
        "Tornet",
        "Trappan är **lång**.\n" * 500
        + "Överst bor [en **lindorm**](https://example.org).\n"
        + "Slut.\n" * 900,
    )
    monkeypatch.setattr(markdown, "parsed", lambda text, env: read.append(len(text)) or parse(text, env))
    found = desk.open(cast.owner, desk.url("search:results"), q="lindorm").css_first("#found-pages li")
    assert "är lång. Överst bor en lindorm. Slut." in found.text()
    assert 0 < sum(read) < 2_000


def waiting_for(member):
    return feed_for(TableAccess(member))


def test_of_many_unanswered_rolls_the_newest_are_raised_and_the_rest_follow_as_they_are_answered(cast):
    asked = [trials.request_test(cast.gm, [cast.character.uid], "save.will")[0].pk for _ in range(70)]
    for _ in range(25):
        chat.say(cast.gm, "Hallå?")

    page = client_of(cast.owner).get(reverse("table:table", args=[cast.campaign.pk])).text
    assert page.count(" is-check waiting") == 10
    assert "More rolls wait for you" in page
    answered = []
    while (feed := waiting_for(cast.owner)).waiting:
        assert feed.has_more_waiting == (len(answered) < 60)
        for card in feed.waiting:
            answers.answer(cast.owner, card.lines[0].id)
            answered.append(card.id)
    assert answered == asked[::-1]


def test_rolls_that_others_cannot_see_push_out_none_of_theirs(cast):
    [entry] = trials.request_test(cast.gm, [cast.character.uid], "save.will")
    other = create_character(cast.other, "Björnulf", BJORNULF)
    for _ in range(55):
        trials.request_test(cast.gm, [other.uid], "save.will", audience="roller")
    for _ in range(25):
        chat.say(cast.gm, "Hallå?")
    assert [card.id for card in waiting_for(cast.owner).waiting] == [entry.pk]


def test_a_page_of_the_feed_has_fewer_cards_if_they_have_many_rolls_and_none_is_skipped(cast):
    fights.start_fight(cast.gm, fights.Arrivals(ref="vatte", count=60))
    band = [each.uid for each in TableAccess(cast.gm).in_fight()]
    asked = [trials.request_test(cast.gm, band, "save.will")[0].pk for _ in range(5)]
    first = waiting_for(cast.gm)
    second = feed_for(TableAccess(cast.gm), first.older)
    assert [card.id for card in first.cards] == asked[:1:-1]
    assert [card.id for card in second.cards[:2]] == asked[1::-1]


@pytest.mark.parametrize("options", [{"in_bands": False}, {"in_bands": False, "hidden": True}, {}], ids=str)
def test_a_fight_of_a_hundred_takes_no_more_queries_than_one_of_four(cast, options):
    def queries(count):
        with rolled_back(), statements() as run:
            fights.start_fight(
                cast.gm, fights.Arrivals(ref="troll", count=count, **options), surprised="party"
            )
            fights.join_fight(cast.gm, fights.Arrivals(ref="vatte", count=count, **options))
            assert len(TableAccess(cast.gm).in_fight()) == 2 * count
        return len(run)

    assert queries(50) <= queries(2) < 130


def test_an_import_goes_by_bytes(cast, monkeypatch):
    for _ in range(12):
        chat.say(cast.gm, "Hej")
    files = archives.unzipped(archives.exported(cast.gm))
    for place in range(12):
        files = archives.with_row(files, "log", {"text_sv": "å" * 130_000}, place)
    batches, insert = [], importing._insert
    monkeypatch.setattr(
        importing,
        "_insert",
        lambda table, rows, pk: batches.append((table.name, len(rows))) or insert(table, rows, pk),
    )
    archives.imported(cast.outsider, archives.zipped(files))
    assert [count for name, count in batches if name == "log"][:6] == [2] * 6


def test_the_longest_event_that_the_pages_can_make_moves_with_its_campaign(cast):
    name = "Å" * 100
    monster = foes.monster(cast, name)
    fights.start_fight(cast.gm, fights.Arrivals(ref=str(monster.pk), count=100, in_bands=False))
    everyone = [each.uid for each in TableAccess(cast.gm).in_fight()]
    trials.request_test(cast.gm, everyone, "save.will", dc=15, audience="gm")
    archive = archives.exported(cast.gm)
    assert max(len(row["text_sv"]) for row in archives.rows_in(archives.unzipped(archive), "log")) > 10_000
    moved = archives.imported(cast.outsider, archive)
    assert archives.essence(archives.exported(archives.gm_in(moved))) == archives.essence(archive)
