"""Where a forecast's fight is played: the table's own scripts, with seeded dice and no words."""

from collections.abc import Sequence

from rules.character.vitals import ROUNDS_PER_MINUTE, Condition, Event, Kind, apply
from rules.forecast.combatants import FOR_GOOD, CombatantState, Health, Laid
from rules.forecast.seeded_dice import SeededDice
from rules.options import Options
from rules.play.effect_states import EffectState
from rules.play.harm import blood_drained
from rules.play.questions import Question, Result, Who, judge
from rules.play.scripts import Script
from rules.play.stage import AddEffect, Drain, End, Stage, VitalChange
from rules.play.wounding import Jolt
from rules.text import Text

_STEPS_A_QUESTION = 30


class _SilentStage(Stage):
    def tell(self, text: Text, who: Who | None = None, **values: object) -> None:
        """Nobody reads a forecast's news."""

    def harm(self, step: str, who: Who, amount: int, position: int = 0, untold: int = 0) -> None:
        if amount:
            self.outcomes[step] = VitalChange(who, Event(Kind.DAMAGE, amount), position)


class Field:
    def __init__(
        self, states: Sequence[CombatantState], places: int, options: Options, seeded: SeededDice
    ) -> None:
        self.states, self.seeded, self._places = states, seeded, places
        self._by_uid = {each.fighter.who.uid: each for each in states}
        self._death_save = Kind.DYING_SAVE if options.dying else Kind.DEATH_SAVE
        self.round = 1
        self.now = 0
        """How many places in the order have been reached."""
        self._next_end = FOR_GOOD
        self.has_changed = False
        """Someone may have fallen or risen."""

    def reset(self) -> None:
        self.round, self.now = 1, 0
        for state in self.states:
            state.reset(self._places)
            self.settle(state, state.health)
        self._note_next_end()

    def run(self, script: Script, answers: dict[str, Result] | None = None) -> None:
        """`answers` are the rolls that are already made, by their steps."""
        known = answers or {}

        def ask(question: Question) -> Result:
            if question.step not in known:
                self.seeded.spend(_STEPS_A_QUESTION + len(question.dice.sides))
                faces, modifier = (
                    question.dice.roll(self.seeded.roll),
                    sum(part.amount for part in question.parts),
                )
                known[question.step] = judge(
                    question.dice,
                    faces,
                    modifier,
                    question.dc,
                    is_test=question.is_test,
                    perfect_from=question.perfect_from,
                )
            return known[question.step]

        self.seeded.spend(_STEPS_A_QUESTION)
        stage = _SilentStage(ask)
        script.run(stage)
        touched: dict[CombatantState, Health] = {}
        for outcome in stage.outcomes.values():
            if not (state := self._by_uid.get(outcome.who.uid)):
                continue
            touched.setdefault(state, state.health)
            if isinstance(outcome, VitalChange):
                state.apply(outcome.event.kind, outcome.event.amount)
            elif isinstance(outcome, AddEffect):
                self.lay(state, outcome.lasting)
            elif isinstance(outcome, End):
                self.end(outcome)
            elif isinstance(outcome, Drain) and not outcome.who.is_monster:
                state.suffer_drain(outcome.takes)
        for state, before in touched.items():
            self.settle(state, before)

    def lay(self, state: CombatantState, effect: EffectState) -> None:
        until = FOR_GOOD if effect.rounds is None else self.now + effect.rounds * self._places
        state.wear([*state.lasting, Laid(effect, self.round, until)])
        self._next_end = min(self._next_end, until)

    def end(self, what: End) -> None:
        if state := self._by_uid.get(what.who.uid):
            state.wear(
                [
                    each
                    for each in state.lasting
                    if not (each.effect.key == what.key and what.serial in (0, each.effect.serial))
                ]
            )
            self.has_changed = True

    def act(self, state: CombatantState, *, is_hostile: bool) -> None:
        """Call it once the action's script is made, and before that is run."""
        for loss in state.guise.ended_by_acting[is_hostile]:
            for each in loss.ends:
                self.end(each)

    def settle(self, state: CombatantState, before: Health) -> None:
        """After a wound or an effect."""
        while state.health.vitals.saves_due:
            state.apply(
                self._death_save, state.guise.fighter.sheet.saves["fortitude"].total, self.seeded.roll()
            )
        may_fight_on = not (state.health.can_act or state.guise.fights_on)
        if may_fight_on and (lasting := state.guise.fighter.last_round(before.vitals, state.health.vitals)):
            self.lay(state, lasting)
        state.has_fallen |= not state.stands
        self.has_changed = True

    def save_at_its_turn(self, state: CombatantState) -> None:
        for save in state.guise.saves_at_its_turn if state.health.can_act else ():
            self.run(save)

    def reach_next_place(self) -> None:
        self.now += 1
        if self.now >= self._next_end:
            for state in self.states:
                if any(each.until <= self.now for each in state.lasting):
                    self._digest(state, self.now)
                    state.wear([each for each in state.lasting if each.until > self.now])
            self._note_next_end()
            self.has_changed = True

    def _note_next_end(self) -> None:
        self._next_end = min(
            (each.until for state in self.states for each in state.lasting), default=FOR_GOOD
        )

    def end_round(self) -> None:
        for state in self.states:
            if (drain := state.guise.drain) and state.stands and (victim := self._by_uid.get(drain.other)):
                since = next(each.since for each in reversed(state.lasting) if each.effect == drain)
                if life := blood_drained(drain, self.round - since, 1):
                    before = victim.health
                    victim.apply(Kind.LIFE_DAMAGE, life)
                    self.settle(victim, before)
                    self.run(Jolt(victim.fighter.who, life, victim.guise.fighter.exposure(())))
        if self.round % ROUNDS_PER_MINUTE == 0:
            for state in self.states:
                state.apply(Kind.MINUTES, 1)
        self.round += 1

    def leave_to_their_fate(self, states: Sequence[CombatantState]) -> None:
        """Nobody is left to cut them out."""
        for state in states:
            self._digest(state, FOR_GOOD)

    def _digest(self, state: CombatantState, now: int) -> None:
        for effect, _since, until in state.lasting:
            source = effect.source and self._by_uid.get(effect.source.uid)
            if effect.is_fatal and until <= now and source and not source.health.is_dead:
                state.health = Health(
                    apply(state.health.vitals, Event(Kind.SET_CONDITION, key=Condition.DEAD)), {}
                )
