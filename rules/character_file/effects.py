"""Between what lies on a creature and a file's `running_effects`."""

from dataclasses import asdict, replace

from pydantic import TypeAdapter

from rules.character.build import Bonus, Choice
from rules.character_file.improvements import check_known
from rules.character_file.shape import EffectRow
from rules.play.effect_states import EffectState
from rules.reading.problems import check_among, within
from rules.tables.book import Rulebook

_LASTING = TypeAdapter(EffectState)


def row_of(lasting: EffectState, rounds_left: int | None, book: Rulebook) -> EffectRow:
    def counting(bonuses: tuple[Bonus, ...]) -> tuple[Bonus, ...]:
        """The house rule that one was for may be gone."""
        return tuple(each for each in bonuses if each.number in book.numbers)

    bonuses, against_evil = counting(lasting.bonuses), counting(lasting.against_evil)
    rounds = None if rounds_left is None else max(1, lasting.rounds_left(rounds_left))
    save = lasting.save if lasting.save in book.numbers else ""
    fields = asdict(replace(lasting, rounds=rounds, bonuses=bonuses, against_evil=against_evil, save=save))
    return EffectRow(**{name: fields[name] for name in EffectRow.model_fields})


def effect_state_of(row: EffectRow) -> EffectState:
    return _LASTING.validate_python(row.model_dump())


def check_effect(row: EffectRow, book: Rulebook) -> None:
    for name, bonuses in (("bonuses", row.bonuses), ("against_evil", row.against_evil)):
        for index, bonus in enumerate(bonuses):
            with within(name, index, "number"):
                check_among(bonus.number, book.numbers)
    if row.save:
        with within("save"):
            check_among(row.save, book.numbers)
    if row.feat:
        with within("feat"):
            check_known(Choice("feat", row.feat), book, dormant=True)
