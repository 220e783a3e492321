"""A table with loaded dice, and short ways to sit at it."""

from campaign.change import gm_change
from characters.advancement import ledger
from characters.models import Character, Currency, Improvement, Item
from characters.vitals.history import record
from monsters.access import Entry
from monsters.actions.spawning import spawn
from rolls.models import State
from rules.character.build import Choice
from rules.play.attacks import Tactics
from rules.text import Text
from sessions.play import answers, attacks, fate, fights, turns
from sessions.play.roll_visibility import RollVisibility, rolls_with_participants
from sessions.play.table_access import TableAccess
from tests.cast import attributes
from tests.monsters.foes import block
from tests.rules.builds import gear


class Evening:
    """Every die that the server rolls must be named first, with `rolling` or an action's `dice`."""

    def __init__(self, cast, dice):
        self.cast, self.dice = cast, dice
        self.gm, self.anna, self.bertil = cast.gm, cast.owner, cast.other

    def hero(self, name="Tyra", *codes, by=None, stamina=(), using=(), fate=0, hero=0, level=1, **values):
        """Anna's, unless `by` another. With nothing given: 5 life, defence 10, and +0 on all."""
        with gm_change(self.gm) as changing:
            made = Character.objects.create(
                campaign=changing.campaign, name=name, owner=by or self.anna, attributes=attributes(**values)
            )
            entry = record(changing, made, "created", Text.same(name))
            bought = [
                *((Choice.parse(code), None) for code in codes),
                *((Choice("stamina"), d) for d in stamina),
            ]
            Improvement.objects.bulk_create(
                Improvement(creature=made, entry=entry, key=key, target=target, paid=0, die=die)
                for (key, target), die in bought
            )
            Item.objects.bulk_create(
                Item(creature=made, table=gear(key).table, key=key, equipped=True) for key in using
            )
            ledger.post(made, entry, Currency.IMPROVEMENT, 6 * level, is_award=True)
            ledger.post(made, entry, Currency.FATE, fate)
            ledger.post(made, entry, Currency.HERO, hero)
        return made

    def foes(
        self, name, count, *, life=20, defence=15, bonus=5, damage="1t12", riders=(), stated=(), **fields
    ):
        made = block(
            name,
            stated={"life": life, "defence.normal": defence, **dict(stated)},
            attacks=[{"name": Text.same("Klo"), "bonus": bonus, "damage": damage, "riders": riders}],
            **fields,
        )
        with gm_change(self.gm) as changing:
            return spawn(changing, Entry(changing.campaign.pk, name, made), range(1, count + 1))

    def foe(self, name="Troll", **fields):
        """With nothing given: 20 life, defence 15, and a claw at +5 for 1t12."""
        return self.foes(name, 1, **fields)[0]

    def rolling(self, faces, action, /, *args, **options):
        """Do the action, which must roll exactly these dice."""
        self.dice[:] = faces
        outcome = action(*args, **options)
        assert not self.dice, f"{self.dice} were never rolled"
        return outcome

    def seen_by(self, member):
        member = type(member).objects.select_related("campaign").get(pk=member.pk)
        return TableAccess(member)

    def now(self, creature):
        return self.seen_by(self.gm).load([creature.uid])[0]

    def health(self, creature):
        """Stamina and life."""
        creature.refresh_from_db(fields=["cached_vitals"])
        return creature.vitals.stamina, creature.vitals.life

    def state(self, creature):
        creature.refresh_from_db(fields=["cached_vitals"])
        return creature.vitals.state

    def conditions(self, creature):
        return [each.name.en for each in self.now(creature).effects]

    def defence(self, creature):
        return self.now(creature).sheet.defence["normal"].total

    def player(self, creature):
        return getattr(creature, "owner", None) or self.gm

    def fight(self, *creatures, dice=None, hidden=False, **options):
        """Without `dice` they act in the order given. Characters' dice are rolled before monsters'."""
        in_order = [(each.is_monster, -(20 - 2 * place)) for place, each in enumerate(creatures)]
        faces = dice or [-face for _is_monster, face in sorted(in_order)]
        arrivals = fights.Arrivals([each.uid for each in creatures], hidden=hidden)
        return self.rolling(faces, fights.start_fight, self.gm, arrivals, **options)

    def acting(self, viewer=None):
        table = self.seen_by(viewer or self.gm)
        slot = table.fight.acting_for(table.member)
        return table.fight.round, slot and slot.name

    def next_turn(self, by=None):
        table = self.seen_by(by or self.gm)
        turns.next_turn(table.member, table.fight.turn_mark(table.member))
        return self.acting(by)

    def attack(self, attacker, target, *dice, faces=(), whole_band=False, routine="", **tactics):
        """With its first attack, unless another `routine` is named."""
        routine = routine or next(iter(self.now(attacker).fighter.routines))
        targets = [each.uid for each in (target if isinstance(target, list) else [target])]
        arguments = self.player(attacker), attacker.uid, routine, targets, Tactics(**tactics)
        return self.rolling(dice, attacks.attack, *arguments, faces=faces, whole_band=whole_band)

    def rolls(self, entry=None, purpose=None, **filters):
        """Those that stand, oldest first."""
        filters |= {name: value for name, value in (("entry", entry), ("purpose", purpose)) if value}
        return list(rolls_with_participants().filter(void=False, **filters))

    def roll(self, entry, purpose=None):
        return self.rolls(entry, purpose)[0]

    def waiting(self):
        return self.rolls(state=State.UNROLLED)

    def sight(self, member, roll):
        return RollVisibility(self.seen_by(member), rolls_with_participants().get(pk=roll.pk))

    def _roller(self, roll):
        roller = self.sight(self.gm, roll).roller
        return self.player(roller) if roller else self.gm

    def answer(self, *dice):
        """The oldest roll that waits."""
        roll = self.waiting()[0]
        self.rolling(dice, answers.answer, self._roller(roll), roll.pk)
        return roll

    def boost(self, roll, *dice):
        self.rolling(dice, answers.boost, self._roller(roll), roll.pk)

    def keep(self, roll, *dice):
        self.rolling(dice, answers.keep, self._roller(roll), roll.pk)

    def reroll(self, character, roll, *dice, by=None):
        seen = roll.attempts.model.objects.filter(roll=roll).count()
        self.rolling(dice, fate.reroll, by or self.player(character), roll.pk, character.uid, seen)

    def mage(self, *spells, **more):
        """Caster level 2, so DC 12."""
        made = self.hero("Ärla", "read_spells", "spell_grade", *["spell_point"] * 4, **more)
        self.teach(made, *spells)
        return made

    def teach(self, mage, *keys):
        for key in keys:
            mage.known_spells.create(entry=mage.history.unfiltered().first(), key=key, from_master=True)
