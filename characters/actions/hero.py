"""The hero points that come with levels."""

from campaign.change import Deed
from characters.actions import ledger
from characters.actions.history import record
from characters.models import Character, Currency
from rules import hero
from rules.text import Text


def settle_hero_points(deed: Deed, character: Character, level: int) -> None:
    """Grant what is due at `level`, once per level. A lost level's grant is taken back if it is unspent."""
    if not deed.campaign.options.hero_points or character.hero_level == level:
        return
    if character.hero_level is None:
        _post(deed, character, Text("Starts with {points}", "Börjar med {points}"), hero.grant(level))
        character.hero_start_level = character.hero_level = level
    while character.hero_level < level:
        character.hero_level += 1
        text = Text("Level {level} brings {points}", "Grad {level} ger {points}")
        _post(deed, character, text, hero.grant(character.hero_level))
    while character.hero_level > max(level, character.hero_start_level or 0):
        last = character.ledger.filter(currency=Currency.HERO).last()
        if not last or last.balance_after < hero.grant(character.hero_level):
            break
        text = Text(
            "Level {level} is gone, and with it {points}", "Grad {level} gick förlorad, och med den {points}"
        )
        _post(deed, character, text, -hero.grant(character.hero_level))
        character.hero_level -= 1
    character.save(update_fields=["hero_start_level", "hero_level"])


def _post(deed: Deed, character: Character, text: Text, points: int) -> None:
    text = text.format(level=character.hero_level, points=ledger.amount_text(abs(points), Currency.HERO))
    entry = record(deed, character, "hero_grant" if points > 0 else "hero_recall", text, same_sheet=True)
    ledger.post(character, entry, Currency.HERO, points)
