"""No secret leaking, and users' text staying text, on every page of a lived-in campaign."""

import re
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.http import HttpResponse
from django.urls import resolve, reverse
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from adventures.actions import loot, mapping, running, stocking, tapping, writing
from campaign.actions import archiving, invitations
from campaign.conflicts import version_of
from campaign.models import Campaign, Role
from characters.creation import actions as creation
from characters.gear import things
from characters.models import Character
from characters.sheet import texts
from dunkel.management.commands.demo import _played_campaign
from journal.actions import pins
from journal.actions.deletion import delete_page
from journal.actions.pictures import add_picture
from journal.actions.quests import set_quest
from journal.actions.writing import create_page, edit_page
from journal.drafts import Draft, Sharing
from maps.actions import library
from maps.importers.files import read_map
from monsters.actions import bestiary, encounters
from rolls import actions as rolls
from rolls.models import Audience, Roll
from rules import dice
from rules.monsters.bestiary import bestiary as book
from rules.play.effect_states import EffectState
from rules.play.traps import TrapRule
from rules.text import Text
from sessions.play import answers, chat, fights, gm_overrides, moves, trials
from sessions.schedule import actions as planning
from sessions.wrap_up.recap import add_note
from table.frames import LiveTable
from tests.adventures.tower import give, thing
from tests.cast import client_of, make_user, text_of
from tests.crawler import crawl, is_html
from tests.hostile import HOSTILE, LONG_HOSTILE, assert_inert
from tests.journal.desk import photo
from tests.maps import files
from tests.monsters import foes
from tests.permissions.test_every_route import ROUTES, rolled_back
from tests.table.watching import Browser

MARKER = "xyzzyplugh"  # Long, or a random CSRF token would now and then spell it.
# Pages repeat what was searched for, so the search is for a prefix.
SEARCHES = (MARKER[:-1], HOSTILE)
MOST = 25
LIFE, DC, BONUS = 947, 83, 761
NUMBERS = re.compile(rf"(?<![\w.,#/-])({LIFE}|{DC}|{BONUS}|{BONUS + 1})(?![\w%]|[.,]\d)")


class Secrets:
    """`secrets("kind")` is a word to hide. Each kind has its own, so that a leak names its source."""

    def __init__(self):
        self.words, self.slots = set(), []

    def __call__(self, kind):
        return f"{self.word(kind)} {HOSTILE}"

    def word(self, kind):
        self.words.add(MARKER + kind)
        return MARKER + kind


def hide_monsters(gm, secret):
    block = book()["troll"].block.changed(
        name=Text.same(secret("monster")),
        description=Text.same(secret("looks")),
        motive=Text.same(secret("motive")),
    )
    ref = str(bestiary.create_monster(gm, block).pk)
    draft = foes.conversion(SimpleNamespace(gm=gm), foes.spreadsheet(secret("draft")))
    ambush = encounters.create_encounter(gm, "Bakhåll")
    encounters.change_encounter(gm, ambush.pk, name=secret("encounter"), notes=secret("tactics"))
    encounters.add_monsters(gm, ambush.pk, ref, 1)
    lurker, brute = (encounters.create_npc(gm, ref, "Namnlös") for _ in range(2))
    encounters.change_individual(gm, lurker.pk, name=secret("hidden"), life=9, notes="")
    encounters.change_individual(gm, brute.pk, name=HOSTILE, life=LIFE, notes=secret("notes"))

    fights.join_fight(gm, fights.Arrivals([brute.uid]))
    fights.join_fight(gm, fights.Arrivals([lurker.uid], hidden=True))
    gm_overrides.add_condition(gm, [lurker.uid], EffectState(Text.same(secret("condition"))))
    gm_overrides.set_values(gm, lurker.uid, life=5, reason=secret("correction"))
    trials.roll_test(gm, lurker.uid, "action.hide")
    secret.slots += [
        ambush.get_absolute_url(),
        reverse("monsters:individual", args=[gm.campaign_id, brute.pk]),
        reverse("monsters:monster", args=[gm.campaign_id, ref]),
        reverse("monsters:preview", args=[gm.campaign_id, draft.pk]),
    ]


def hide_rolls(gm, character, other, secret):
    chat.roll_dice(gm, dice.parse(f"1t2+{BONUS - 1}"), Text.same(secret("roll")), audience=Audience.GM)
    trials.request_test(
        gm, [character.uid], "action.spot", dc=12, audience=Audience.GM, reason=secret("test")
    )
    trials.request_test(gm, [character.uid], "save.will", dc=DC, dc_secret=True, reason=HOSTILE)
    answers.answer(character.owner, Roll.objects.latest("pk").pk, [10])
    chat.say(gm, secret("whisper"), to_id=other.owner.pk)
    chat.say(other.owner, secret("confession"), to_id=gm.pk)
    chat.say(other.owner, f"/r 1t6 {secret('whisperedroll')}", to_id=gm.pk)


def hide_pages(gm, other, secret):
    def edit(page, **changes):
        saved = Draft.of(page, gm)
        edit_page(gm, page, replace(saved, **changes), saved.version)

    links = " [[Mörkdalen]] [[Aslaug]]"
    hidden = create_page(gm, Draft(secret("title"), text=secret("oldtext") + links), Sharing("gm"))
    edit(hidden, text=secret("text") + links)
    create_page(gm, Draft(secret("letter"), text=links), Sharing("chosen", frozenset({other.owner.pk})))
    delete_page(gm, create_page(gm, Draft(secret("deleted")), Sharing("gm")))
    public = create_page(
        gm,
        Draft(HOSTILE, text=LONG_HOSTILE, gm_text=secret("oldpart")),
        Sharing("all", readers_may_edit=True),
    )
    edit(public, text=LONG_HOSTILE + links, gm_text=f"{secret('part')} [[{hidden.title}]]")
    add_picture(gm, public, photo(), secret("caption"), gm_only=True)
    add_picture(gm, public, photo(), HOSTILE)
    for page in hidden, public:
        oldest = [gm.campaign_id, page.pk, page.versions.earliest("pk").pk]
        secret.slots += [page.get_absolute_url(), reverse("journal:version", args=oldest)]


def hide_places(gm, secret):
    """The party is in the hall of tests/maps/files.py."""
    content = files.saved(files.uvtt(files.picture(side=8)))
    shown, kept = (library.add_map(gm, read_map(content), name) for name in (HOSTILE, secret("map")))
    mapping.bring_party(gm, shown.pk, (5, 5))
    lurker = encounters.create_npc(gm, "troll", secret("piece"))
    moves.move(gm, shown.pk, lurker.uid, (20, 5))
    page = create_page(gm, Draft(secret("pinned")), Sharing("gm"))
    for at, label, is_secret in (
        ((4, 4), secret("pin"), True),
        ((20, 4), secret("farpin"), False),
        ((6, 6), HOSTILE, False),
    ):
        pins.put_pin(
            gm,
            shown.pk,
            None,
            at,
            label=label,
            text=label,
            secret=is_secret,
            page_id=page.pk,
            leads_to_id=kept.pk,
        )
    secret.slots += [reverse("table:table", args=[gm.campaign_id])]


def hide_adventure(gm, character, secret):
    """The party is in its first place, and has a magic thing of each sort."""
    adventure = writing.create_adventure(gm, secret("adventure"))
    here = writing.add_place(gm, adventure.pk, draft=Draft(HOSTILE, "place", HOSTILE, secret("placenotes")))
    ahead = writing.add_place(gm, adventure.pk, draft=Draft(secret("place"), "place", secret("aloud")))
    hidden = {
        "description": secret("told"),
        "note": secret("thingnote"),
        "curse": secret("curse"),
        "worth": 100 * LIFE,
    }
    sword = thing(secret("truename"), HOSTILE, table="weapons", key="longsword", enchantment=DC, **hidden)
    give(gm, character, sword, in_hand=True)
    give(gm, character, thing(secret("wand"), "Pinne", use="invoke", effect="sleep", charges=DC))
    things.create_thing(gm, thing(secret("unfound"), secret("unseenlooks")))
    things.create_thing(gm, thing(secret.word("ring"), "Ring", bonuses={"save": DC}, **hidden))
    stocking.add_encounter(gm, here.pk, name=secret("band"), monsters="2 vättar")
    stocking.add_handout(gm, here.pk, title=secret("handout"), text=secret("handouttext"))
    hoard = stocking.put_hoard(gm, here.pk, None, secret("hoard"), f"{LIFE} gp\n{secret('coffer')}")
    trap = stocking.put_trap(gm, here.pk, None, secret("trap"), TrapRule(find_dc=DC, damage="1t6"))
    hall = gm.campaign.maps.get(shown=True)
    mapping.put_spot(gm, hall.pk, (4, 8), trap_id=trap.pk)
    mapping.put_spot(gm, hall.pk, (8, 4), place_id=ahead.pk)
    running.open_place(gm, here.pk)
    running.show_place(gm, here.pk)
    loot.find_hoard(gm, hoard.pk)
    stone = f"En alldeles vanlig gråsten med inskriften {secret('trimmed')}"
    card = loot.make_loot(gm, f"{MARKER}ring\n{MARKER}ring\nBägare, värd {LIFE} gp\n{stone}")
    loot.show_loot(gm, card.pk, line_ids=[each.pk for each in card.lines.all()][:2])
    loot.claim(character.owner, card.pk, card.lines.exclude(item=None).first().pk, character.uid)
    table = create_page(gm, Draft(secret("table"), "table", f"- {secret('entry')}\n" * 2), Sharing("gm"))
    tapping.roll_table(gm, f"page:{table.pk}", secret=True)
    add_note(gm, secret("note"))
    for title, audience in (secret("quest"), "gm"), (HOSTILE + "!", "all"):
        quest = create_page(gm, Draft(title, "quest"), Sharing(audience))
        set_quest(gm, quest.pk, state="done", reward=DC)
    secret.slots += [
        adventure.get_absolute_url(),
        reverse("adventures:booklet", args=[gm.campaign_id, adventure.pk]),
    ]


def rewrite(character, which, text):
    begun = version_of(texts.read_text(character.owner, character, which))
    texts.write_text(character.owner, character, which, text, begun)


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(rolls, "roller", dice.seeded_roller(1))
        campaign, secret = _played_campaign(), Secrets()
        gm = campaign.members.get(role=Role.GM)
        mine, other = (Character.objects.get(name=name) for name in ("Aslaug", "Ärla"))
        spectator = invitations.join(make_user("Sixten"), invitations.invite(gm, Role.SPECTATOR, 1))
        creation.rename(other.owner, other, HOSTILE)
        rewrite(mine, "background", LONG_HOSTILE)
        rewrite(other, "notes", secret("private"))
        hide_pages(gm, other, secret)
        hide_monsters(gm, secret)
        hide_rolls(gm, mine, other, secret)
        hide_places(gm, secret)
        hide_adventure(gm, mine, secret)
        chat.say(mine.owner, LONG_HOSTILE)
        yield SimpleNamespace(gm=gm, player=mine.owner, spectator=spectator, **vars(secret))
        transaction.set_rollback(True)


def pages_of(member, *starts, **limits):
    feed = reverse("sessions:feed", args=[planning.renew_feed(member).code])
    display = reverse("table:display", args=[member.campaign_id])
    return crawl(member, ["/", feed, display, *starts], SEARCHES, **limits)


def secrets_in(reply):
    sent = reply.getvalue().decode(errors="replace") + str(reply.headers)
    words = set(re.findall(MARKER + "[a-z]*", sent.lower()))
    if not is_html(reply):
        return words
    # Ids, tokens and drawings are full of numbers, so these are looked for in the text alone.
    return words | set(NUMBERS.findall(LexborHTMLParser(reply.content).text(separator=" ")))


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ("player", {"characters:download", "characters:print", "characters:history", "journal:version"}),
        ("spectator", {"journal:version"}),
    ],
)
def test_no_secret_is_in_anything_that_can_be_reached(world, db, who, expected):
    pages = pages_of(getattr(world, who), per_route=MOST)
    reached = Counter(resolve(url.partition("?")[0]).view_name for url in pages)
    # Only the book's terms, of which there are over a hundred, may be cut short.
    assert {route for route, count in reached.items() if count >= MOST} <= {"house_rules:term"}
    assert reached.keys() >= expected | {
        "search:results",
        "table:table",
        "journal:picture",
        "people:hall",
    }
    assert {url: found for url, reply in pages.items() if (found := secrets_in(reply))} == {}
    assert {url: reply.status_code for url, reply in pages.items() if reply.status_code >= 400} == {}
    for url, reply in pages.items():
        assert_inert(reply, url)


def test_the_same_crawl_finds_every_secret_for_the_gm_except_private_notes(world, db):
    """It fetches each route once, and starts from the pages of the secrets, to keep the test quick."""
    pages = pages_of(world.gm, *world.slots, per_route=1)
    found = set().union(*map(secrets_in, pages.values()))
    assert world.words - found == {MARKER + "private", MARKER + "trimmed"}
    assert {str(LIFE), str(DC)} <= found
    assert found & {str(BONUS), str(BONUS + 1)}
    assert {url: reply.status_code for url, reply in pages.items() if reply.status_code >= 400} == {}
    for url, reply in pages.items():
        assert_inert(reply, url)


def test_an_archived_campaign_offers_only_forms_that_still_work(world, cast):
    archiving.archive(world.gm)
    offered = {
        resolve(form.attributes["action"].partition("?")[0]).view_name
        for reply in pages_of(world.gm, per_route=1).values()
        if is_html(reply)
        for form in LexborHTMLParser(reply.content).css("form[method=post]")
    }
    assert "people:reopen" in offered
    posts = {route.name: route for route in ROUTES if route.post is not None}
    for name in sorted(offered):
        if name.startswith(("accounts:", "campaign:create", "people:delete_account")):
            continue
        with rolled_back():
            route = posts[name]
            url = reverse(name, args=route.args(cast) if callable(route.args) else route.args)
            data = route.post(cast) if callable(route.post) else route.post
            Campaign.objects.filter(pk=cast.campaign.pk).update(archived_at=timezone.now())
            assert "is archived" not in text_of(client_of(cast.gm).post(url, data)), name


def test_no_secret_is_in_a_frame(world, db):
    """Each socket claims an empty page, and so is sent all of its table."""
    gm = world.gm
    browsers = [*map(Browser, (world.player, world.spectator)), Browser(gm, "table:display"), Browser(gm)]
    for browser in browsers:
        browser.socket, browser.digest = browser.socket.replace(browser.digest, "none"), "none"
    pages = {browser.open_page(): browser for browser in browsers}
    LiveTable(gm.campaign_id).push(list(pages), None, lambda page, text: pages[page].receive(text))
    *others, to_the_gm = (secrets_in(HttpResponse("".join(each.frames[0]["regions"]))) for each in browsers)
    assert [set(each) for each in others] == [set()] * 3
    assert MARKER + "hidden" in to_the_gm
