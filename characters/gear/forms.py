import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.gear.carrying import Recount
from characters.models import Item
from common.fields import Form, LongText, Reason, WholeNumber, refusal_as_error
from rules.character_file.shape import MAX_COUNT, MAX_LABEL, MAX_NOTE
from rules.gear import money
from rules.gear.shopping import SHELVES
from rules.tables.book import Rulebook
from rules.tables.entries import MAX_BONUS, MAX_COPPER

_SPARE_BONUS_ROWS = 2

Party = Iterable[tuple[int, str]]


class Money(forms.Field):
    """Cleans to copper."""

    widget = forms.TextInput({"autocomplete": "off", "autocapitalize": "none"})

    def __init__(self, **options: Any) -> None:
        defaults: dict[str, Any] = {
            "label": _("Amount"),
            "help_text": _("Such as 12 gp 5 sp. A bare number is gold."),
        }
        super().__init__(**defaults | options)

    def to_python(self, value: Any) -> int | None:
        with refusal_as_error():
            return money.parse(value) if value and value.strip() else None


class Quantity(WholeNumber):
    def __init__(self) -> None:
        super().__init__(label=_("How many"), min_value=1, max_value=MAX_COUNT, initial=1)


def _recipient(party: Party, *, required: bool) -> forms.Field:
    choices = [("", _("Choose a character")), *party]
    return forms.TypedChoiceField(label=_("To"), coerce=int, choices=choices, required=required)


class StartingGoldForm(Form):
    faces = forms.CharField(label=_("What three real dice showed (optional)"), max_length=30, required=False)

    def clean_faces(self) -> list[int]:
        text = self.cleaned_data["faces"]
        if text and not re.fullmatch(r"(?:[1-6][\s,;+.]*){3}", text):
            raise forms.ValidationError(_("Write the three dice one by one, such as 2 5 6."))
        return [int(face) for face in re.findall("[1-6]", text)]


class PaymentForm(Form):
    amount = Money()
    reason = Reason()


class CoinGiftForm(PaymentForm):
    def __init__(self, *args: Any, party: Party, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields = {"recipient": _recipient(party, required=True), **self.fields}


class PurseForm(PaymentForm):
    how = forms.ChoiceField(
        label=_("The amount is"),
        choices=[("add", _("Added")), ("take", _("Taken away")), ("set", _("All that the purse holds"))],
        initial="add",
        widget=forms.RadioSelect,
    )
    field_order = ["amount", "how"]


class KitForm(Form):
    price = WholeNumber(min_value=0, max_value=MAX_COPPER, required=False, widget=forms.HiddenInput)


class WareForm(KitForm):
    table = forms.CharField(max_length=10, widget=forms.HiddenInput)
    key = forms.CharField(max_length=60, widget=forms.HiddenInput)
    gift = forms.BooleanField(required=False, widget=forms.HiddenInput)
    quantity = Quantity()


class EquipForm(Form):
    equipped = forms.BooleanField(required=False, widget=forms.HiddenInput)


class PartingForm(Form):
    """One form with a button for each way to part with a thing."""

    how = forms.ChoiceField(
        choices=[(how, how) for how in ("sell", "give", "drop")], widget=forms.HiddenInput
    )
    quantity = Quantity()

    def __init__(self, *args: Any, party: Party, is_gm: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["recipient"] = _recipient(party, required=self.data.get("how") == "give")
        if is_gm:
            self.fields["agreed"] = Money(
                label=_("Agreed price in all (optional)"), help_text="", required=False
            )


class BonusRows(Form):
    """Pairs of a number and a bonus on it."""

    bonus_rows: Sequence[tuple[str, str]] = ()

    def add_bonus_rows(self, book: Rulebook, held: Mapping[str, int]) -> None:
        numbers = [("", "–"), *((key, str(name)) for key, name in book.numbers.items())]
        bonuses = [*held.items(), *[("", None)] * _SPARE_BONUS_ROWS]
        for row, (key, bonus) in enumerate(bonuses):
            number, size = f"number_{row}", f"amount_{row}"
            self.fields[number] = forms.ChoiceField(label=_("Bonus on"), choices=numbers, required=False)
            self.fields[size] = amount(_("How much"))
            self.initial = {**self.initial, number: key, size: bonus}
            self.bonus_rows = [*self.bonus_rows, (number, size)]

    def clean(self) -> None:
        chosen = set()
        for row in self.bonus_rows:
            if not any(name in self.errors for name in row):
                number, bonus = (self.cleaned_data[name] for name in row)
                if bonus and not number:
                    self.add_error(row[0], _("Choose the number that gets the bonus."))
                if number and bonus is None:
                    self.add_error(row[1], _("Say how large the bonus is."))
                elif number and number in chosen:
                    self.add_error(row[0], _("That number already has a bonus above."))
                chosen.add(number)

    @property
    def bonuses(self) -> dict[str, int]:
        data = self.cleaned_data
        return {data[number]: data[size] for number, size in self.bonus_rows if data[number] and data[size]}


class ItemForm(BonusRows):
    """A new thing, or with `item` a changed one. Only a GM's has the fields that change numbers."""

    name = forms.CharField(label=_("Name"), max_length=MAX_LABEL, required=False)
    quantity = Quantity()
    note = LongText(label=_("Note (optional)"), limit=MAX_NOTE, rows=2)

    def __init__(self, *args: Any, book: Rulebook, is_gm: bool, item: Item | None = None) -> None:
        initial = item.likeness | {"quantity": item.quantity, "seen": item.quantity} if item else None
        super().__init__(*args, initial=initial)
        self.fields["name"].required = not (item.key if item else is_gm)
        if not self.fields["name"].required:
            self.fields["name"].label = _("A name of its own")
        if item:
            self.fields["quantity"].required = False
            self.fields["quantity"].help_text = _("To be rid of it, tap it among the gear and strike it off.")
            self.fields["seen"] = WholeNumber(
                min_value=0, max_value=MAX_COUNT, required=False, widget=forms.HiddenInput
            )
        if item and item.quantity > 1:
            self.fields["only"] = WholeNumber(
                label=_("Change only this many (optional)"),
                help_text=_("They get a row of their own, and the rest stay as they are."),
                min_value=1,
                max_value=MAX_COUNT,
                required=False,
            )
        if is_gm:
            self._add_gm_fields(book, item)

    def _add_gm_fields(self, book: Rulebook, item: Item | None) -> None:
        if not item:
            self.fields["base"] = forms.ChoiceField(
                label=_("What it is"), choices=bases(book), required=False
            )
        if not item or item.table != "items":
            self.fields["enchantment"] = amount(
                _("Enchantment"),
                _("Added to a weapon's attack and damage, or to what armour or a shield gives."),
            )
        self.add_bonus_rows(book, item.bonuses if item else {})

    @property
    def recount(self) -> Recount | None:
        """None if the number was left alone, so that naming a stack brings back nothing used meanwhile."""
        seen, new = self.cleaned_data["seen"] or self.initial["seen"], self.cleaned_data["quantity"]
        return Recount(seen, new) if new and new != seen else None

    @property
    def likeness(self) -> dict[str, Any]:
        """The fields of `Item` that this form decides."""
        data = self.cleaned_data
        fields = {"name": data["name"], "note": data["note"]}
        if data.get("base"):
            fields["table"], fields["key"] = data["base"].split(":")
        if "enchantment" in data:
            fields["enchantment"] = data["enchantment"] or 0
        if self.bonus_rows:
            fields["bonuses"] = self.bonuses
        return fields


def amount(label: Any, help_text: Any = "") -> WholeNumber:
    return WholeNumber(
        label=label, help_text=help_text, min_value=-MAX_BONUS, max_value=MAX_BONUS, required=False
    )


def bases(book: Rulebook) -> list[tuple[str, Any]]:
    shelves = [
        (str(name), [(f"{table}:{g.key}", str(g.name)) for g in book.goods(table).values() if not g.retired])
        for table, name in SHELVES.items()
    ]
    return [("", _("Something else")), *shelves]
