from django.db import models

from campaign.change import CampaignChange
from campaign.models import Consequence, LogKind, Member, Role
from characters.models.creatures import Character


class LoanEnding(Consequence):
    """The end of an evening ended this loan."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    borrower = models.ForeignKey(Member, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"End of the loan of {self.character_id}"

    def after_undo(self, changing: CampaignChange) -> None:
        """The loan is back, unless the character has changed hands or the borrower no longer plays."""
        later = self.character.history.unfiltered().filter(pk__gt=self.entry_id, reversal=None)
        changed_hands = later.filter(kind__in=(LogKind.LOAN, LogKind.ASSIGNED, LogKind.CLAIMED)).exists()
        if (
            not changed_hands
            and changing.campaign.members.filter(pk=self.borrower_id, role=Role.PLAYER).exists()
        ):
            Character.objects.filter(pk=self.character_id).update(borrower=self.borrower_id)
            changing.notify("table")
