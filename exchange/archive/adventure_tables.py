"""The archive's tables for adventures and loot."""

from adventures import models
from exchange.archive.columns import checked
from exchange.archive.table import Table
from rules.gear.hoards import Contents, Lot
from rules.play.traps import TrapRule
from rules.underworld.level import Level

_OF_A_PLACE, _OF_AN_ENTRY = "place__adventure__campaign", "entry__campaign"

ADVENTURE_TABLES = (
    Table(
        "adventures",
        models.Adventure,
        "campaign",
        "page is_running current level=stored_level",
        {"level": checked(Level.model_validate)},
    ),
    Table("places", models.Place, "adventure__campaign", "adventure page position visited rest room"),
    Table(
        "place_encounters", models.Place.encounters.through, _OF_A_PLACE, "place encounter=preparedencounter"
    ),
    Table("place_handouts", models.Place.handouts.through, _OF_A_PLACE, "place page"),
    Table(
        "traps",
        models.Trap,
        _OF_A_PLACE,
        "place name rule=stored state stepped_on_by removed",
        {"rule": checked(TrapRule.model_validate)},
    ),
    Table("traps_sprung", models.TrapSprung, _OF_AN_ENTRY, "entry void step trap before"),
    Table("spots", models.Spot, _OF_A_PLACE, "map place trap x y"),
    Table(
        "hoards",
        models.Hoard,
        "campaign",
        "place name contents=stored removed",
        {"contents": checked(Contents.model_validate)},
    ),
    Table("loot", models.Loot, "campaign", "hoard copper hint is_shown is_open"),
    Table(
        "loot_lines",
        models.LootLine,
        "loot__campaign",
        "loot lot=stored item quantity",
        {"lot": checked(Lot.model_validate)},
    ),
    Table("loot_showings", models.LootShowing, _OF_AN_ENTRY, "entry void step loot"),
    Table("claims", models.Claim, _OF_AN_ENTRY, "entry void step line"),
)
