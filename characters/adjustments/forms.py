from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common.fields import Form, WholeNumber
from rules.tables.book import Rulebook
from rules.tables.entries import MAX_BONUS

_MAX_LABEL = 60
_FAMILIES = (
    (_("Attributes"), ("attribute",)),
    (_("Life and defence"), ("life", "stamina", "defence")),
    (_("Saves"), ("save", "cover_save")),
    (_("Combat"), ("initiative", "speed", "combat_value", "attack", "damage")),
    (_("Magic and faith"), ("grade", "effect_points", "caster_level", "save_dc", "turning")),
    (_("Actions"), ("action",)),
)


def number_choices(book: Rulebook) -> list[tuple[str, list[tuple[str, str]]]]:
    """Every number that can take a bonus, under headings."""
    return [
        (
            str(heading),
            [(key, str(name)) for key, name in book.numbers.items() if key.partition(".")[0] in families],
        )
        for heading, families in _FAMILIES
    ]


class AdjustmentForm(Form):
    label = forms.CharField(
        label=_("Name"),
        max_length=_MAX_LABEL,
        help_text=_("Shown on the sheet, such as “The witch's curse”."),
    )
    number = forms.ChoiceField(label=_("Applies to"))
    amount = WholeNumber(
        label=_("How much"), min_value=-MAX_BONUS, max_value=MAX_BONUS, help_text=_("Negative for a penalty.")
    )

    def __init__(self, data: Any, book: Rulebook) -> None:
        super().__init__(data)
        self.fields["number"].choices = [("", "–"), *number_choices(book)]  # type: ignore[attr-defined]
