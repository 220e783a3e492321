"""Converts monsters, spells and feats of other d20 games. See docs/conversion.md.

The names in `__all__` are public. The modules behind them are internal.
"""

from .columns import csv_template
from .feats import ConvertedFeat, convert_feat
from .formats import convert
from .limits import MAX_BYTES, MAX_MEGABYTES, MAX_MONSTERS
from .model import Ability, Attack, ConvertedMonster, ExtraDamage
from .spell_figures import Area, SpellRoll
from .spells import ConvertedSpell, Extent, convert_spell
from .warnings import FIELDS, FieldWarning

__all__ = [
    "FIELDS",
    "MAX_BYTES",
    "MAX_MEGABYTES",
    "MAX_MONSTERS",
    "Ability",
    "Area",
    "Attack",
    "ConvertedFeat",
    "ConvertedMonster",
    "ConvertedSpell",
    "Extent",
    "ExtraDamage",
    "FieldWarning",
    "SpellRoll",
    "convert",
    "convert_feat",
    "convert_spell",
    "csv_template",
]
