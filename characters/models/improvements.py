from dataclasses import replace

from django.db import models
from django.db.models import Q

from campaign.change import CampaignChange
from campaign.models import Consequence, LogEntry, LogKind
from rolls.models import Roll
from rules.character import build
from rules.character.prerequisites import unsupported
from rules.text import Refused, Text


class Improvement(Consequence):
    creature = models.ForeignKey("Creature", models.CASCADE, related_name="improvements")
    key = models.CharField(max_length=30)
    target = models.CharField(max_length=130, blank=True)
    paid = models.PositiveSmallIntegerField()
    die = models.PositiveSmallIntegerField(null=True)
    # A purchase that is undone and made again shares its roll with the first.
    roll = models.ForeignKey(Roll, models.RESTRICT, null=True, related_name="+")
    lost_in = models.ForeignKey(LogEntry, models.RESTRICT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.choice.code

    @property
    def choice(self) -> build.Choice:
        return build.Choice(self.key, self.target)

    def as_rule(self) -> build.Improvement:
        return build.Improvement(self.choice, self.paid, self.die, lost=self.lost_in_id is not None)

    def resting_entries(self) -> list[LogEntry]:
        """The later purchases and the first spells that an archetype made possible."""
        if self.entry.kind != LogKind.ARCHETYPE:
            return []
        character = type(self.creature).objects.with_sheets().get(pk=self.creature_id)
        build, book = character.own_build, character.campaign.book
        kept = [row for row in character.bought if row.entry_id != self.entry_id]
        dormant, resting = unsupported(build, book), set()
        while True:
            build = replace(build, improvements=tuple(row.as_rule() for row in kept))
            broken = unsupported(build, book).keys() - dormant
            if not (falling := {row.entry_id for row in kept if row.choice in broken}):
                break
            resting |= falling
            kept = [row for row in kept if row.entry_id not in falling]
        rests = Q(pk__in=resting, kind=LogKind.PURCHASE)
        if not build.count("spell_grade"):
            rests |= Q(kind=LogKind.STARTING_SPELLS)
        return list(character.history.unfiltered().filter(rests, pk__gt=self.entry_id, reversal=None))

    def undo(self) -> None:
        if self.lost_in_id:
            raise Refused(
                Text(
                    "It has since been drained or forfeited. Undo that first.",
                    "Det har sedan dess sugits bort eller förverkats. Ångra det först.",
                )
            )
        super().undo()

    def after_undo(self, changing: CampaignChange) -> None:
        if self.entry.kind == LogKind.ARCHETYPE:
            self.creature.character.archetype = ""
            self.creature.character.save(update_fields=["archetype"])
