"""Seeded dice, and the limit on a forecast's work."""

from random import Random

from rules.dice import Dice

SIDES = 20


class OutOfStepsError(Exception):
    """The forecast has done all the work that it may."""


class SeededDice:
    """Work is counted in steps of about one die each. A clock would make the result depend on the machine."""

    def __init__(self, seed: int, steps: int) -> None:
        self._random = Random(seed).random
        self._steps = steps

    def spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise OutOfStepsError

    def roll(self, sides: int = SIDES) -> int:
        return int(self._random() * sides) + 1

    def total(self, dice: Dice) -> int:
        total = dice.modifier
        for group in dice.groups:
            self.spend(group.count)
            if group.dropped:
                faces = [self.roll(group.sides) for _ in range(group.count)]
                total += sum(faces[place] for place in group.counted(faces)) * group.factor
            else:
                for _ in range(group.count):
                    total += self.roll(group.sides) * group.factor
        return total
