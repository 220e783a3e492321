from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.gear.forms import BonusRows, Money, amount, bases
from common.fields import LongText, WholeNumber, refusal_as_error
from rules.character_file.shape import MAX_NOTE
from rules.gear import money, shopping
from rules.gear.things import MAX_CHARGES, Thing, effects_of
from rules.magic.effects import MAX_GRADE
from rules.monsters.block import MAX_NAME
from rules.tables.book import Rulebook
from rules.text import Text

_WORDS = ("looks", "name", "description", "note", "curse")
_USES = [
    ("", _("It is worn, wielded or just owned")),
    ("drink", _("It is drunk")),
    ("read", _("It is read, and then gone")),
    ("invoke", _("It is invoked, once it is identified")),
]


class ThingForm(BonusRows):
    looks = forms.CharField(
        label=_("What it looks like"),
        help_text=_("All that the players get until it is identified."),
        max_length=MAX_NAME,
    )
    name = forms.CharField(label=_("Its true name"), max_length=MAX_NAME)
    base = forms.ChoiceField(label=_("What it is"), required=False)
    enchantment = amount(_("Enchantment"))
    description = LongText(label=_("What they are told once it is identified"), limit=MAX_NOTE, rows=2)
    note = LongText(label=_("Your own note"), limit=MAX_NOTE, rows=2)
    curse = LongText(label=_("Its curse, which only you see"), limit=MAX_NOTE, rows=2)
    clings = forms.BooleanField(
        label=_("Once it is put on or drawn, only you can take it off"), required=False
    )
    use = forms.ChoiceField(label=_("How it is used"), choices=_USES, required=False)
    effect = forms.ChoiceField(label=_("Effect"), required=False)
    level = WholeNumber(label=_("Caster level"), min_value=1, max_value=MAX_GRADE, required=False)
    charges = WholeNumber(label=_("Charges"), min_value=1, max_value=MAX_CHARGES, required=False)
    worth = Money(label=_("Its true worth"), required=False)
    valuable = forms.BooleanField(label=_("It is only a valuable, with no magic"), required=False)

    def __init__(self, data: Any, book: Rulebook, like: Thing | None) -> None:
        self._book, self._like = book, like
        super().__init__(
            data, initial=_initial(like) if like else {"level": Thing.model_fields["level"].default}
        )
        effects = [(key, way.name) for key, way in effects_of(book).items()]
        effects.sort(key=lambda each: shopping.alphabetical(each[1]))
        for name, choices in (("base", bases(book)[:-1]), ("effect", [("", "–"), *effects])):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = choices
        self.add_bonus_rows(book, like.bonuses if like else {})

    def _words(self, name: str) -> Text:
        """One of the game's own keeps both its languages where it is left alone."""
        typed, before = self.cleaned_data[name], getattr(self._like, name, None)
        return before if before and str(before) == typed else Text.same(typed)

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data = self.cleaned_data
        table, _colon, key = (data["base"] or "items:").partition(":")
        figures = {name: data[name] for name in ("enchantment", "level", "charges", "worth") if data[name]}
        self.thing = Thing(
            **{name: self._words(name) for name in _WORDS},
            **{name: data[name] for name in ("clings", "use", "effect")},
            **figures,
            table=table,
            key=key,
            bonuses=self.bonuses,
            magic=not data["valuable"],
        )
        with refusal_as_error():
            self.thing.checked(self._book)


def _initial(thing: Thing) -> dict[str, Any]:
    return dict(thing) | {
        **{name: str(getattr(thing, name)) for name in _WORDS},
        "base": f"{thing.table}:{thing.key}" if thing.key else "",
        "enchantment": thing.enchantment or None,
        "worth": str(money.written(thing.worth)) if thing.worth else "",
        "valuable": not thing.magic,
    }
