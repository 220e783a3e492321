"""What is uploaded: portraits, and character files that wait for the GM."""

from typing import Any, ClassVar

from django.db import models
from django.urls import reverse

from campaign.models import Campaign, Member
from characters.models.creatures import MAX_NAME, Character


class Portrait(models.Model):
    """Apart from the character, so that no page loads the picture."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    image = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.character_id}"


class UploadManager(models.Manager["Upload"]):
    def listed_for(self, member: Member) -> list[dict[str, Any]]:
        """One's own, and for a GM all that wait."""
        own = models.Q(uploader=member)
        uploads = self.filter(own | models.Q(declined=False) if member.is_gm else own)
        uploads = uploads.select_related("uploader__user").defer("content", "private_notes")
        return [
            {
                "url": each.get_absolute_url(),
                "name": each.name,
                "by": each.uploader.name,
                "declined": each.declined,
            }
            for each in uploads
        ]


class Upload(models.Model):
    """A checked character file. It is no character until a GM approves it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="uploads")
    uploader = models.ForeignKey(Member, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=MAX_NAME)
    # The file without its private notes, which a GM never receives.
    content = models.BinaryField()
    private_notes = models.TextField(blank=True)
    ignored_keys = models.JSONField(default=list)
    declined = models.BooleanField(default=False)
    reason = models.TextField(blank=True)

    objects: ClassVar[UploadManager] = UploadManager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("characters:review_upload", args=[self.campaign_id, self.pk])
