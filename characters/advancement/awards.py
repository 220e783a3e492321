"""The GM hands out points, and players spend fate."""

from collections.abc import Collection, Mapping

from django.core.exceptions import PermissionDenied

from campaign.change import CampaignChange, FormToken, change, gm_change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters import loaders
from characters.access import load
from characters.advancement import ledger
from characters.advancement.hero_points import settle_hero_points
from characters.models import Character, Currency
from characters.vitals.history import add_to_histories, on_occasion, record, tie_together
from rules.character.build import level_of
from rules.text import NO_TEXT, Refused, Text


def award(
    actor: Member,
    character_ids: Collection[int],
    amounts: Mapping[Currency, int],
    reason: str = "",
    token: FormToken = None,
) -> list[LogEntry]:
    """Give each of the characters the same amounts. Each gets an entry of its own, tied to the others."""
    with gm_change(actor, token) as changing:
        if not any(amounts.values()) or min(amounts.values()) < 0:
            raise Refused(Text("Give at least one point.", "Dela ut minst ett poäng."))
        if amounts.get(Currency.HERO) and not changing.campaign.options.hero_points:
            raise Refused(Text("Hero points are switched off.", "Hjältepoäng är avstängda."))
        characters = loaders.recipients(changing.campaign.pk, list(character_ids))
        if not characters or len(characters) != len(set(character_ids)):
            raise Refused(Text("Choose who gets the points.", "Välj vilka som ska få poängen."))
        return give_points(changing, dict.fromkeys(characters, amounts), reason)


def give_points(
    changing: CampaignChange,
    gifts: Mapping[Character, Mapping[Currency, int]],
    reason: str = "",
    occasion: Text = NO_TEXT,
) -> list[LogEntry]:
    """One entry for each character. They need no sheets, but their `points_received`."""
    entries = changing.write([_entry(*gift, reason, occasion) for gift in gifts.items()])
    tie_together(entries)
    receipts = list(zip(gifts, entries, strict=True))
    add_to_histories(changing, receipts)
    ledger.post_all(
        ledger.Posting(character, entry, currency, amount, is_award=True)
        for character, entry in receipts
        for currency, amount in gifts[character].items()
    )
    for character, amounts in gifts.items():
        character.points_received += amounts.get(Currency.IMPROVEMENT, 0)
        settle_hero_points(changing, character, level_of(character.points_received))
    return entries


def _entry(character: Character, amounts: Mapping[Currency, int], reason: str, occasion: Text) -> LogEntry:
    given = Text.join(ledger.amount_text(amount, currency) for currency, amount in amounts.items() if amount)
    text = Text("{name} received {points}", "{name} fick {points}").format(name=character.name, points=given)
    text = on_occasion(text, occasion)
    return LogEntry(kind=LogKind.AWARD, text_en=text.en, text_sv=text.sv, reason=reason, undo=Undo.GM)


def spend_fate_point(
    actor: Member, character: Character, note: str = "", token: FormToken = None
) -> LogEntry:
    """For a die on the real table, which the group then rolls again."""
    with change(actor, token) as changing:
        character = load(changing, character)
        text = Text("{name} spent a fate point", "{name} offrade ett ödespoäng").format(name=character.name)
        entry = record(
            changing, character, LogKind.FATE, text, reason=note, undo=Undo.GM, in_play=True, same_sheet=True
        )
        ledger.post(character, entry, Currency.FATE, -1)
        return entry


def dismiss_news(actor: Member, character: Character, entry_id: int, token: FormToken = None) -> None:
    """The owner has seen the awards up to `entry_id`."""
    with change(actor, token) as changing:
        character = load(changing, character)
        if character.owner_id != changing.actor.pk:
            raise PermissionDenied
        seen = max(entry_id, character.seen_entry_id or 0)
        standing = character.ledger.filter(
            currency=Currency.IMPROVEMENT, is_award=True, reverses=None, reversal=None
        )
        # An award that came after the page was drawn may bring a level that is still news.
        unseen_points = sum(line.amount for line in standing.filter(entry__gt=seen))
        character.seen_entry = character.history.unfiltered().filter(pk__lte=seen).first()
        character.seen_level = level_of(character.points_received - unseen_points)
        character.save(update_fields=["seen_entry", "seen_level"])
