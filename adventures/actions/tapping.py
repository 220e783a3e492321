"""What a GM's tap in a page's text, or on a random table, sets off."""

from adventures.access import places_of
from adventures.actions import loot, running
from campaign.change import CampaignChange, FormToken, gm_change
from campaign.models import LogEntry, LogKind, Member, Undo
from journal.access import page_of
from journal.actions.sharing import reveal_page
from journal.links import Directory
from journal.models import Page
from journal.tables import Tables
from rolls.actions import throw
from rolls.models import Audience
from rules import dice
from rules.live_text import Cue
from rules.random_tables import RandomTable, TableRoller, included_tables
from rules.text import Refused, Text
from sessions.play import chat, trials
from sessions.play.placing import living_party
from sessions.play.table_access import TableAccess

_LONGEST_RESULT = 2000
_CHANGED = Text("The page has changed. Look again.", "Sidan har ändrats. Titta igen.")
_NO_TABLE = Text(
    "That table is gone, or has no list to roll on.",
    "Den tabellen är borta, eller saknar en lista att slå på.",
)
_FOR_THE_GM = Text(
    "The loot lies on the table, for you to trim and show.",
    "Bytet ligger på bordet. Se över det och visa det.",
)


def tap(actor: Member, page_id: int, button: str, token: FormToken = None) -> LogEntry | Text | None:
    """`button` is the value of one from `journal.controls`. Gives what there is to tell."""
    with gm_change(actor, token) as changing:
        page, (sort, _colon, which) = page_of(changing.actor, page_id), button.partition(":")
        if sort == "cue" and which in page.cues:
            return _act_on(changing, page, Cue(*page.cues[which]))
        if sort == "link":
            return _follow(changing, which)
        tables = Tables(changing.actor)
        if sort in ("list", "secret-list") and (table := dict(tables.in_page(page)).get(which)):
            return _roll(changing, tables, table, secret=sort != "list")
        raise Refused(_CHANGED)


def _act_on(changing: CampaignChange, page: Page, cue: Cue) -> LogEntry:
    """What stands in a GM's notes is secret until told, and so are the DC and the dice."""
    gm = changing.actor
    if cue.kind == "test":
        party = [each.uid for each in living_party(TableAccess(gm))]
        return trials.request_test(gm, party, cue.what, dc=cue.dc, dc_secret=True)[0]
    if cue.kind == "table":
        return roll_table(gm, cue.what, secret=True)
    if cue.kind == "coins":
        return loot.hand_out_coins(gm, dice.parse(cue.what))
    return chat.roll_dice(gm, dice.parse(cue.what), Text.same(page.title), audience=Audience.GM)


def _follow(changing: CampaignChange, key: str) -> LogEntry | Text | None:
    gm, which = changing.actor, key.partition(":")[2]
    target = Directory(gm).target(key)
    match target and target.tap:
        case "roll":
            return roll_table(gm, key, secret=True)
        case "show":
            return reveal_page(gm, page_of(gm, int(which)))
        case "go" if place := places_of(gm).filter(page=int(which)).first():
            running.open_place(gm, place.pk, arrives=True)
            return None
        case "start":
            running.start_encounter(gm, int(which))
            return Text("The fight is on.", "Striden är i gång.")
        case "find":
            loot.find_hoard(gm, int(which))
            return _FOR_THE_GM
    raise Refused(_CHANGED)


def roll_table(actor: Member, key: str, token: FormToken = None, *, secret: bool) -> LogEntry:
    with gm_change(actor, token) as changing:
        tables = Tables(changing.actor)
        if not (table := tables.called(key)):
            raise Refused(_NO_TABLE)
        return _roll(changing, tables, table, secret=secret)


def _roll(changing: CampaignChange, tables: Tables, table: RandomTable, *, secret: bool) -> LogEntry:
    """The players get the entry, but not the title of a page."""
    text = TableRoller(lambda each: throw(changing, each).total, tables.called).roll(table)
    if secret or table in included_tables().values():
        text = Text.join([table.name, text], ": ")
    text = Text(text.en[:_LONGEST_RESULT], text.sv[:_LONGEST_RESULT])
    return changing.log(LogKind.TABLE, text, at_table=True, secret=secret, undo=Undo.GM)
