"""The pieces of an effect's form that say whom it takes hold of, what it does and what it ends."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from house_rules.pieces import Count, Data, Group, Misfit, Piece, Several, one_of, tick, ticks, whole
from rules import terms
from rules.magic.workings import ANYONE, NOTHING, Escape, Whom, Workings
from rules.magic.workings_in_words import ENDINGS, NEW_SAVES, STATES
from rules.monsters.terms import KINDS
from rules.tables.book import Rulebook
from rules.tables.entries import Row

_MOST_ESCAPES = 2


def _folded(piece: Piece, old: object) -> Group:
    return Group([piece.name], str(piece.inputs[piece.name].label), "fold", bool(old))


class _Nested(Several):
    """A row within the entry. Each part is named `{name}_{field}`, and the other fields stay as they are."""

    def __init__(self, name: str, old: Row, parts: Sequence[Piece]) -> None:
        self._old, self._parts = old, {part.name.removeprefix(f"{name}_"): part for part in parts}
        layout = [
            _folded(part, getattr(old, field))
            if isinstance(part.inputs.get(part.name), forms.MultipleChoiceField)
            else part.layout
            for field, part in self._parts.items()
        ]
        super().__init__(name, parts, Group(layout))

    def value(self, data: Data) -> Row:
        return self._old.model_validate(
            dict(self._old) | {field: part.value(data) for field, part in self._parts.items()}
        )


def affects(old: Whom | None) -> Piece:
    old = old or ANYONE
    parts = [
        ticks("affects_kinds", _("Only these kinds"), old.kinds, KINDS),
        Piece(
            "affects_others_up_to_level",
            whole(_("Highest level of other kinds (optional)"), old.others_up_to_level, required=False),
        ),
        ticks("affects_spares", _("Never these kinds"), old.spares, KINDS),
        tick("affects_needs_mind", _("Not the mindless"), old.needs_mind),
        tick("affects_willing", _("Only the willing"), old.willing),
        Piece(
            "affects_hit_dice", whole(_("Hit dice in all, the weakest first"), old.hit_dice, required=False)
        ),
        Count("affects_saves_from_hit_dice", _("No save below this many hit dice"), old.saves_from_hit_dice),
    ]
    return _Nested("affects", old, parts)


class _Escapes(Several):
    def __init__(self, old: Sequence[Escape], book: Rulebook) -> None:
        tests = {key: name for key, name in book.numbers.items() if key.startswith(("attribute.", "action."))}
        rows: list[Escape | None] = [*old, *[None] * (_MOST_ESCAPES - len(old))]
        self._rows = [
            (
                one_of(f"escape{place}", _("Stuck until a test of"), row and row.test, {"": "–", **tests}),
                Piece(f"escape{place}_dc", whole(_("DC"), row.dc if row else None, required=False)),
            )
            for place, row in enumerate(rows)
        ]
        layout = Group([Group([test.name, dc.name], style="bonus") for test, dc in self._rows])
        super().__init__("does_stuck", [part for row in self._rows for part in row], layout)

    def value(self, data: Data) -> list[Escape]:
        chosen = [(data[test.name], dc.name) for test, dc in self._rows if data[test.name]]
        if lacking := next((dc for _test, dc in chosen if data[dc] is None), None):
            raise Misfit(lacking, _("Give the DC."))
        return [Escape(test=test, dc=data[dc]) for test, dc in chosen]


class Choice(Piece):
    """One of `names`, or the empty string."""

    def __init__(self, name: str, label: str, old: str | None, names: Mapping[str, Any]) -> None:
        super().__init__(name, one_of(name, label, old, {"": "–", **names}).inputs[name])

    def value(self, data: Data) -> str:
        return data[self.name] or ""


def _doings(old: Workings, book: Rulebook) -> Iterator[Piece]:
    for key, words in STATES.items():
        yield tick(f"does_{key}", _("The target %(does)s") % {"does": words}, getattr(old, key))
    yield _Escapes(old.stuck, book)
    yield Count("does_miss_chance", _("Percent of attacks on it that miss"), old.miss_chance)
    yield Count("does_light", _("Metres of bright light around it"), old.light)
    yield Count("does_darkness", _("Metres of darkness around it"), old.darkness)
    labels = {
        "immune": _("Proof against"),
        "immune_to_evil": _("Proof against, from the evil"),
        "halves": _("Half damage from"),
        "unless": _("But not if it is"),
        "doubles": _("Double damage from"),
    }
    for key, label in labels.items():
        yield ticks(f"does_{key}", label, getattr(old, key), terms.TAGS if "immune" in key else terms.HARMS)
    yield ticks("does_ends_on", _("It is ended by"), old.ends_on, ENDINGS)
    yield Choice("does_new_save", _("New saves"), old.new_save, NEW_SAVES)


def does(old: Workings | None, book: Rulebook) -> Piece:
    return _Nested("does", old or NOTHING, list(_doings(old or NOTHING, book)))
