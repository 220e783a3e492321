"""Storing house rules. What a change does to creatures is settled in `house_rules.actions`."""

from collections.abc import Mapping
from typing import Any

from campaign.access import require_gm
from campaign.change import CampaignChange, FormToken, gm_change
from campaign.models import LogEntry, LogKind, Member
from rules.character_file.house_rules import MAX_DEFINITIONS, differing_fields
from rules.reading.problems import check_among
from rules.tables import house
from rules.tables.book import BOOK
from rules.tables.entries import Entry
from rules.text import Refused, Text


def add_entry(actor: Member, table: str, fields: Mapping[str, Any], token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        check_name_is_free(changing, table, fields["name"])
        return add_house_rule(changing, table, fields)


def check_name_is_free(changing: CampaignChange, table: str, name: Text, but: str = "") -> None:
    """In either language and any letter case. `but` is the key of the entry that is being renamed."""
    wanted = {name.en.casefold(), name.sv.casefold()}
    for key, other in changing.campaign.book.table(table).items():
        if key != but and wanted & {other.name.en.casefold(), other.name.sv.casefold()}:
            reason = Text(
                "{name} already exists. Choose another name, or change that one instead.",
                "{name} finns redan. Välj ett annat namn, eller ändra den som finns.",
            )
            raise Refused(reason.format(name=other.name))


def add_house_rule(
    changing: CampaignChange, table: str, fields: Mapping[str, Any], key: str = ""
) -> LogEntry:
    """Add an entry of the campaign's own. `fields` are those of its `rules.tables.book.TABLES` class.

    It gets `key` if that is free, and otherwise `rules.tables.house.free_key` of its English name.
    """
    check_among(table, house.KINDS)
    book = changing.campaign.book
    entry = house.checked(book, table, house.free_key(book, table, ""), fields)
    if not key or key in book.table(table):
        key = house.free_key(book, table, entry.name.en)
    store(changing, table, house.checked(book, table, key, fields))
    text = Text("New house rule: {name} ({kind})", "Ny husregel: {name} ({kind})")
    return changing.log(LogKind.HOUSE_RULE, text.format(name=entry.name, kind=house.KINDS[table]))


def store(changing: CampaignChange, table: str, entry: Entry) -> None:
    """Of one of the game's entries only what differs is kept, so that the rest follows the game."""
    fields = differing_fields(entry, BOOK.table(table).get(entry.key))
    if not fields:
        discard(changing, table, entry.key)
        return
    rules = changing.campaign.house_rules
    if rules.exclude(table=table, key=entry.key).count() >= MAX_DEFINITIONS:
        reason = Text(
            "A campaign may have at most {limit} house rules.", "En kampanj får ha högst {limit} husregler."
        )
        raise Refused(reason.format(limit=MAX_DEFINITIONS))
    rules.update_or_create(table=table, key=entry.key, defaults={"fields": fields})
    _changed(changing)


def discard(changing: CampaignChange, table: str, key: str) -> None:
    changing.campaign.house_rules.filter(table=table, key=key).delete()
    _changed(changing)


def _changed(changing: CampaignChange) -> None:
    require_gm(changing.actor)
    changing.campaign.note_changed_house_rules()
    changing.notify("campaign")
