"""The hero points that come with levels."""

from campaign.change import CampaignChange
from campaign.models import LogKind
from characters.advancement import ledger
from characters.models import Character, Currency
from characters.vitals.history import record
from rules.character import hero
from rules.text import Text


def settle_hero_points(changing: CampaignChange, character: Character, level: int) -> None:
    """Grant what is due at `level`, once per level. A lost level's grant is taken back if it is unspent."""
    if not changing.campaign.options.hero_points or character.hero_level == level:
        return
    if character.hero_level is None:
        _grant(changing, character, level, Text("{name} starts with {points}", "{name} börjar med {points}"))
        character.hero_start_level = character.hero_level = level
    while character.hero_level < level:
        character.hero_level += 1
        text = Text("Level {level} brings {name} {points}", "Grad {level} ger {name} {points}")
        _grant(changing, character, character.hero_level, text)
    while character.hero_level > max(level, character.hero_start_level or 0):
        if not _recall(changing, character, character.hero_level):
            break
        character.hero_level -= 1
    character.save(update_fields=["hero_start_level", "hero_level"])


def _worded(text: Text, character: Character, level: int) -> Text:
    points = ledger.amount_text(hero.grant(level), Currency.HERO)
    return text.format(name=character.name, level=level, points=points)


def _grant(changing: CampaignChange, character: Character, level: int, text: Text) -> None:
    entry = record(changing, character, LogKind.HERO_GRANT, _worded(text, character, level), same_sheet=True)
    ledger.post(character, entry, Currency.HERO, hero.grant(level))


def _recall(changing: CampaignChange, character: Character, level: int) -> bool:
    """Whether there was enough left to take the level's grant back."""
    lines, points = character.ledger.filter(currency=Currency.HERO), hero.grant(level)
    last = lines.last()
    if not last or last.balance_after < points:
        return False
    # None if the character came with the level, in a file.
    granted = lines.filter(entry__kind=LogKind.HERO_GRANT, amount=points, reversal=None).last()
    text = Text(
        "{name} lost level {level}, and with it {points}",
        "{name} förlorade grad {level}, och med den {points}",
    )
    text = _worded(text, character, level)
    entry = record(
        changing,
        character,
        LogKind.HERO_RECALL,
        text,
        reverses=granted.entry if granted else None,
        same_sheet=True,
    )
    ledger.post(character, entry, Currency.HERO, -points, reverses=granted)
    return True
