"""What templates/monsters/parts/ needs of the rules, besides a sheet."""

from rules import dice
from rules.character import choices
from rules.magic.figures import metres_text
from rules.monsters import terms
from rules.monsters.worth import match
from rules.terms import WEAPON_USES

STAT_BLOCK: dict[str, object] = {
    "terms": terms,
    "uses": WEAPON_USES,
    "match": match,
    "choices": choices,
    "metres_text": metres_text,
    "parse_dice": dice.parse,
}
