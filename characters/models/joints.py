from django.db import models

from campaign.models import LogEntry


class Joint(models.Model):
    """Ties together the entries, one for each creature, that one tap made. They can be undone as one."""

    entry = models.OneToOneField(LogEntry, models.CASCADE, related_name="joint")
    first = models.ForeignKey(LogEntry, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.entry_id} with {self.first_id}"
