"""What the map says of an attack: range, reach, and who has their back turned."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.warnings import warn
from characters.models import Creature
from rules.magic.casts import Cast
from rules.monsters.creature import Strike
from rules.play.attacks import Tactics
from rules.play.checks import range_penalty
from rules.space import areas, reach
from rules.space.light import UNSEEN_MISS_CHANCE
from rules.space.shapes import Point, metres_text
from rules.text import Text, signed
from sessions.play.table_access import TableAccess

_OUT_OF_REACH = Text("out of reach", "utom räckhåll")
_WALL_BETWEEN = Text("a wall is in the way", "en vägg är i vägen")
_CANNOT_REACH = Text(
    "{name} cannot get at {target}: {why}. Move on the map first.",
    "{name} kommer inte åt {target}: {why}. Flytta på kartan först.",
)


class Spacing(NamedTuple):
    metres: float
    squares: int | None
    """The shortest reach in melee that is enough, if any weapon has it."""
    is_walled_off: bool
    is_behind: bool

    def penalty(self, strike: Strike) -> int:
        return range_penalty(reach.whole_metres(self.metres), strike.increment) if strike.increment else 0

    def obstacle(self, routine: Sequence[Strike]) -> Text | None:
        if self.is_walled_off:
            return _WALL_BETWEEN
        is_short = all(each.use == "melee" and each.squares < (self.squares or 3) for each in routine)
        return _OUT_OF_REACH if is_short else None

    def in_words(self, routine: Sequence[Strike]) -> Text:
        """Nothing for a blow that simply reaches."""
        if obstacle := self.obstacle(routine):
            return Text.join([metres_text(self.metres), obstacle])
        if routine[0].use == "melee":
            return Text.same("")
        penalty = self.penalty(routine[0])
        return Text.join([metres_text(self.metres), *[Text.same(signed(penalty))] * bool(penalty)], " ")


def spacing(table: TableAccess, attacker: Creature, target: Creature) -> Spacing | None:
    """None unless both have pieces that the viewer knows of."""
    state, pieces = table.state.shown_map, table.state.pieces
    own, other = pieces.get(attacker.pk), pieces.get(target.pk)
    if not (state and own and other) or (table.is_hidden(target) and not attacker.is_monster):
        return None
    square = state.map.square
    one, two = own.stand(square), other.stand(square)
    squares = next((each for each in (1, 2) if reach.is_within(each, one, two)), None)
    allies = (
        each.stand(square)
        for pk, each in pieces.items()
        if each.is_monster == own.is_monster
        and each.moved_at < own.moved_at
        and reach.is_within(1, each.stand(square), two)
        if not table.fighter(table.state.creatures([pk])[0]).hindrance
    )
    is_unnoticed = not own.is_seen or bool(table.fight and table.fight.round == 0)
    return Spacing(
        reach.distance(one, two),
        squares,
        state.scene.barriers(state.open_doors, True).part(own.at, other.at),
        is_unnoticed or reach.is_flanked(two, one, allies),
    )


def unseen_in_area(table: TableAccess, caster: Creature, cast: Cast, aim: Point) -> list[Creature]:
    """The living monsters out of sight that it covers, by the map as it really is."""
    state, spread = table.state.shown_map, areas.spread_of_cast(cast)
    if not (state and spread and (own := state.pieces.get(caster.pk))):
        return []
    square = state.map.square
    area = areas.covered(spread, own.stand(square), aim, state.scene.barriers(state.open_doors, True))
    caught = (
        pk
        for pk, each in state.pieces.items()
        if each is not own and not each.is_seen and areas.catches(area, each.stand(square))
    )
    return [each for each in table.state.creatures(caught) if not each.vitals.is_dead]


def by_the_map(
    table: TableAccess, attackers: Sequence[Creature], routine: Sequence[Strike], targets: Sequence[Creature]
) -> dict[tuple[str, str], Tactics]:
    """For `assault`. It warns of an attacker who can reach none of the targets."""
    found = {}
    for attacker in attackers if table.state.pieces else ():
        obstacles = []
        for target in targets:
            pair, between = (attacker.who.uid, target.who.uid), spacing(table, attacker, target)
            if between:
                found[pair] = Tactics(metres=reach.whole_metres(between.metres))
            elif table.is_off_in_the_fog(target) and not attacker.is_monster:
                found[pair] = Tactics(miss_chance=UNSEEN_MISS_CHANCE)
            obstacles.append(between and between.obstacle(routine))
        if all(obstacles):
            warn(_CANNOT_REACH.format(name=attacker.name, target=targets[0].name, why=obstacles[0]))
    return found
