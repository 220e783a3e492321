"""Making, changing and withdrawing house rules."""

from collections.abc import Mapping
from typing import Any

from campaign.actions.house_rules import check_name_is_free, discard, store
from campaign.change import CampaignChange, FormToken, gm_change
from campaign.models import LogEntry, LogKind, Member
from characters.loaders import characters_of
from characters.magic.spells import known_spells
from characters.vitals.history import settle_maxima
from house_rules.merging import edited_fields
from house_rules.usage import is_in_use
from monsters.actions.bestiary import reprice
from rules.magic.effects import Effect
from rules.tables import house
from rules.tables.book import BOOK
from rules.tables.entries import Entry, Feat
from rules.tables.facts import differences
from rules.text import Refused, Text

MAX_VARIANTS = 10

Fields = Mapping[str, Any]
_GONE = Text("That house rule has been deleted.", "Den husregeln har tagits bort.")


def change_entry(
    actor: Member, table: str, key: str, fields: Fields, version: str = "", token: FormToken = None
) -> LogEntry | None:
    """`version` is the `version_of` the entry that the GM saw. None: there was nothing to change."""
    with gm_change(actor, token) as changing:
        entry = _current(changing, table, key)
        wanted = house.checked(changing.campaign.book, table, key, fields)
        return _amend(changing, table, entry, edited_fields(entry, wanted, version))


def set_variant(
    actor: Member, key: str, variant_key: str, fields: Fields, version: str = "", token: FormToken = None
) -> LogEntry | None:
    """Change another way of casting an effect, or with no `variant_key` add one."""
    with gm_change(actor, token) as changing:
        effect = _current_effect(changing, key, variant_key)
        if current := effect.variants.get(variant_key):
            wanted = house.checked(
                changing.campaign.book, "effects", key, {"variants": {variant_key: fields}}
            )
            assert isinstance(wanted, Effect)
            fields = {**dict(current), **edited_fields(current, wanted.variants[variant_key], version)}
        elif len(effect.variants) >= MAX_VARIANTS:
            reason = Text("An effect may have at most {n} variants.", "En effekt får ha högst {n} varianter.")
            raise Refused(reason.format(n=MAX_VARIANTS))
        else:
            variant_key = house.key_not_among(effect.variants, fields["name"].en)
        return _amend(changing, "effects", effect, {"variants": {**effect.variants, variant_key: fields}})


def remove_variant(actor: Member, key: str, variant_key: str, token: FormToken = None) -> LogEntry | None:
    with gm_change(actor, token) as changing:
        effect = _current_effect(changing, key, variant_key)
        others = {each: variant for each, variant in effect.variants.items() if each != variant_key}
        return _amend(changing, "effects", effect, {"variants": others})


def retire_entry(actor: Member, table: str, key: str, token: FormToken = None) -> LogEntry:
    text = Text("{name} can no longer be had", "{name} går inte längre att skaffa")
    return _set_retired(actor, table, key, True, text, token)


def reinstate_entry(actor: Member, table: str, key: str, token: FormToken = None) -> LogEntry:
    text = Text("{name} can be had again", "{name} går att skaffa igen")
    return _set_retired(actor, table, key, False, text, token)


def _set_retired(
    actor: Member, table: str, key: str, retired: bool, text: Text, token: FormToken
) -> LogEntry:
    with gm_change(actor, token) as changing:
        entry = _current(changing, table, key)
        store(changing, table, entry.model_copy(update={"retired": retired}))
        logged = _log(changing, table, text.format(name=entry.name))
        if retired and isinstance(entry, Effect) and not entry.retired:
            _let_believers_keep(changing, entry, logged)
        return logged


def _let_believers_keep(changing: CampaignChange, effect: Effect, entry: LogEntry) -> None:
    """As a mage keeps a spell that can no longer be learnt."""
    for each in characters_of(changing.campaign, retired_too=True):
        miracles = each.sheet.miracles
        if (
            effect.miracle
            and miracles
            and effect.grade <= miracles.grade.total
            and effect.key not in known_spells(each)
        ):
            each.known_spells.create(entry=entry, key=effect.key, from_master=False)


def delete_entry(actor: Member, table: str, key: str, token: FormToken = None) -> LogEntry:
    """Delete the campaign's own entry, or its changes to one of the game's."""
    with gm_change(actor, token) as changing:
        entry = _current(changing, table, key)
        if original := BOOK.table(table).get(key):
            _check_holders_fit(changing, entry, original)
            text = Text("{name} follows the book again", "{name} följer boken igen").format(
                name=original.name
            )
            text = _with_differences(changing, text, entry, original)
        elif is_in_use(changing.campaign, table, key):
            reason = Text(
                "{name} is or has been in use, so it can be retired but not deleted.",
                "{name} används eller har använts, och går därför att dra in men inte att ta bort.",
            )
            raise Refused(reason.format(name=entry.name))
        else:
            text = Text("Deleted the house rule {name}", "Tog bort husregeln {name}").format(name=entry.name)
        discard(changing, table, key)
        return _log(changing, table, text)


def _current(changing: CampaignChange, table: str, key: str) -> Entry:
    if entry := changing.campaign.book.table(table).get(key):
        return entry
    raise Refused(_GONE)


def _current_effect(changing: CampaignChange, key: str, variant_key: str) -> Effect:
    effect = changing.campaign.book.effects.get(key)
    if not effect or variant_key not in effect.ways:
        raise Refused(_GONE)
    return effect


def _amend(changing: CampaignChange, table: str, before: Entry, fields: Fields) -> LogEntry | None:
    after = house.checked(changing.campaign.book, table, before.key, fields)
    if after.model_dump() == before.model_dump():
        return None
    if after.name != before.name:
        check_name_is_free(changing, table, after.name, but=before.key)
    _check_holders_fit(changing, before, after)
    store(changing, table, after)
    text = Text("Changed {name}", "Ändrade {name}").format(name=before.name)
    return _log(changing, table, _with_differences(changing, text, before, after))


def _check_holders_fit(changing: CampaignChange, before: Entry, after: Entry) -> None:
    """A purchase names the weapon or effect that the feat was bought for."""
    reshaped = isinstance(before, Feat) and isinstance(after, Feat) and before.applies_to != after.applies_to
    if reshaped and is_in_use(changing.campaign, "feats", before.key):
        reason = Text(
            "{name} has been bought, so what it is bought for cannot change. Make a new feat instead.",
            "{name} är redan köpt, så det går inte att ändra vad det köps för. Gör ett nytt knep i stället.",
        )
        raise Refused(reason.format(name=before.name))


def _with_differences(changing: CampaignChange, text: Text, before: Entry, after: Entry) -> Text:
    """The old values stay in the log, so that nothing is lost to a slip."""
    line = Text.same("{label}: {before} → {after}")
    found = differences(before, after, changing.campaign.book)
    lines = Text.join((line.format(label=c.label, before=c.before, after=c.after) for c in found), "; ")
    return Text.join(filter(None, [text, lines]), ". ")


def _log(changing: CampaignChange, table: str, text: Text) -> LogEntry:
    entry = changing.log(LogKind.HOUSE_RULE, text)
    # A feat can add to life and stamina.
    settle_maxima(entry, changing.campaign.creatures.values_list("pk", flat=True))
    if table not in ("items", "effects"):
        reprice(changing.campaign)
    return entry
