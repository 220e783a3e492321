"""Making a character of an approved file."""

from base64 import b64decode
from dataclasses import asdict

from campaign.actions.house_rules import store
from campaign.change import CampaignChange
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.advancement import ledger
from characters.advancement.hero_points import settle_hero_points
from characters.creation.actions import new_character
from characters.files.portraits import store_portrait
from characters.models import Adjustment, Character, Currency, Improvement, Item, PrivateNotes
from characters.models.gear import StartingGold
from characters.models.magic import KnownSpell
from characters.vitals.effects import add_effect
from characters.vitals.history import apply_vital_events, record, settle_maxima
from rules.character.choices import name_of
from rules.character_file import Portable
from rules.character_file.review import Review
from rules.character_file.wounds import events_for
from rules.magic.learning import STARTING_SPELLS
from rules.text import Text

_REVERSIBLE_IMPROVEMENTS = 100
"""The latest get a log entry each, so that the GM can reverse them. All might hold the lock for long."""


def bring_in(changing: CampaignChange, review: Review, uploader: Member, private_notes: str) -> Character:
    _add_house_rules(changing, review)
    claim, details = review.claim, review.claim.details
    character = _created(changing, claim, uploader)
    text = Text("Approved {name}, from a file uploaded by", "Godkände {name}, från en fil uppladdad av")
    entry = record(
        changing, character, LogKind.UPLOADED, text.format(name=claim.name), subject=uploader, same_sheet=True
    )
    _add_points(changing, character, claim)
    _add_improvements(changing, character, claim, entry)
    _add_belongings(character, claim, entry)
    _add_pending_decisions(changing, character, claim, entry)
    for effect in review.effects:
        add_effect(changing, character, entry, effect)
    settle_maxima(entry, [character.pk])
    character.refresh_from_db(fields=["cached_vitals"])
    apply_vital_events(character, entry, *events_for(details.wounds, character.vitals))
    settle_hero_points(changing, character, claim.build.level)
    if private_notes:
        PrivateNotes.objects.create(character=character, author=uploader, text=private_notes)
    if details.portrait:
        store_portrait(character, b64decode(details.portrait))
    character.approved = True
    character.seen_entry, character.seen_level = character.history.unfiltered().first(), claim.build.level
    character.save(update_fields=["approved", "seen_entry", "seen_level"])
    return character


def _add_house_rules(changing: CampaignChange, review: Review) -> None:
    if new := review.new_definitions:
        for definition in new:
            store(changing, definition.table, definition.claimed)
        text = Text("New house rules, with {name}: {rules}", "Nya husregler, med {name}: {rules}")
        names = Text.join(definition.claimed.name for definition in new)
        changing.log(LogKind.HOUSE_RULE, text.format(name=review.claim.name, rules=names))


def _created(changing: CampaignChange, claim: Portable, uploader: Member) -> Character:
    details, level = claim.details, claim.build.level
    # Hero points that come with the file stand in for those that a newcomer would get.
    hero_level = level if details.hero_level is None and details.hero_points else details.hero_level
    return new_character(
        changing,
        None if uploader.is_spectator else uploader,
        name=claim.name,
        attributes=claim.build.attributes,
        faith=claim.build.faith,
        archetype=details.archetype,
        background=details.background,
        personality=details.personality,
        epitaph=details.epitaph,
        hero_start_level=hero_level,
        hero_level=hero_level,
    )


def _add_points(changing: CampaignChange, character: Character, claim: Portable) -> None:
    amounts = {
        Currency.IMPROVEMENT: claim.build.points_received,
        Currency.FATE: claim.details.fate_points,
        Currency.HERO: claim.details.hero_points,
        Currency.COPPER: claim.details.coins,
    }
    for currency, amount in amounts.items():
        if amount:
            entry = _brought(changing, character, ledger.amount_text(amount, currency))
            ledger.post(character, entry, currency, amount, is_award=currency != Currency.COPPER)


def _add_improvements(
    changing: CampaignChange, character: Character, claim: Portable, arrival: LogEntry
) -> None:
    improvements, rows = claim.build.improvements, []
    for place, each in enumerate(improvements):
        entry = arrival
        if not each.lost and len(improvements) - place <= _REVERSIBLE_IMPROVEMENTS:
            name, price = (
                name_of(each.choice, claim.book),
                ledger.amount_text(each.paid, Currency.IMPROVEMENT),
            )
            entry = _brought(
                changing, character, Text.same("{name} ({price})").format(name=name, price=price)
            )
            ledger.post(character, entry, Currency.IMPROVEMENT, -each.paid)
        rows.append(
            Improvement(
                creature=character,
                entry=entry,
                **each.choice._asdict(),
                paid=each.paid,
                die=each.die,
                lost_in=arrival if each.lost else None,
            )
        )
    ledger.post(
        character, arrival, Currency.IMPROVEMENT, -sum(row.paid for row in rows if row.entry == arrival)
    )
    Improvement.objects.bulk_create(rows)


def _add_belongings(character: Character, claim: Portable, entry: LogEntry) -> None:
    Item.objects.bulk_create(
        Item(creature=character, **asdict(gear), quantity=quantity, note=note)
        for gear, quantity, note in claim.stacks
    )
    Adjustment.objects.bulk_create(
        Adjustment(
            creature=character, entry=entry, number=bonus.number, amount=bonus.amount, label=bonus.label.en
        )
        for bonus in claim.build.bonuses
    )
    details = claim.details
    from_master = STARTING_SPELLS if details.spells_from_master is None else details.spells_from_master
    KnownSpell.objects.bulk_create(
        KnownSpell(creature=character, entry=entry, key=key, from_master=place < from_master)
        for place, key in enumerate(details.known_spells)
    )
    if details.starting_gold_rolled:
        StartingGold.objects.create(creature=character, entry=entry)


def _add_pending_decisions(
    changing: CampaignChange, character: Character, claim: Portable, arrival: LogEntry
) -> None:
    details = claim.details
    for row in details.spell_studies:
        what = Text("a text or a teacher for {spell}", "text eller lärare för {spell}")
        entry = _brought(changing, character, what.format(spell=claim.book.effects[row.key].name), row.source)
        character.available_spells.create(entry=entry, key=row.key)
    for key in set(details.failed_today):
        character.failed_studies.create(entry=arrival, key=key, day=changing.campaign.day)
    for cause in details.due_losses:
        character.due_losses.create(entry=arrival, cause=cause)
    if details.open_prayer:
        character.prayers.create(entry=arrival, wish=details.open_prayer)


def _brought(changing: CampaignChange, character: Character, what: Text, reason: str = "") -> LogEntry:
    text = Text("{name} came with {what}", "{name} hade med sig {what}").format(
        name=character.name, what=what
    )
    return record(changing, character, LogKind.BROUGHT, text, reason=reason, undo=Undo.GM, same_sheet=True)
