from datetime import datetime

from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import SWEDISH
from campaign.actions.withdrawal import withdraw
from campaign.change import CampaignChange
from campaign.fulltext import stored_words
from campaign.models import Campaign, Consequence, LogEntry, Member
from campaign.models.campaigns import RESTORABLE_FOR
from maps.models import Pin

MAX_TITLE = 100
MAX_CAPTION = 200


class Kind(models.TextChoices):
    PLACE = "place", _("Place")
    PERSON = "person", _("Person")
    QUEST = "quest", _("Quest")
    HANDOUT = "handout", _("Handout")
    TABLE = "table", _("Random table")
    NOTE = "note", pgettext_lazy("kind of page", "Note")


class Audience(models.TextChoices):
    GM = "gm", _("Only the GM")
    CHOSEN = "chosen", _("Chosen players")
    ALL = "all", _("Everyone")


class Writing(models.Model):
    title = models.CharField(max_length=MAX_TITLE, db_collation=SWEDISH)
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField(blank=True)
    gm_text = models.TextField(blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title


class Page(Writing):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages")
    author = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    audience = models.CharField(max_length=10, choices=Audience)
    # Empty unless the audience is chosen.
    readers = models.ManyToManyField(Member, related_name="+")
    readers_may_edit = models.BooleanField(default=False)
    deleted_at = models.DateTimeField(null=True)
    # Beside the stage, for the GMs. At most one in a campaign.
    pinned = models.BooleanField(default=False, db_default=False)
    # What a GM can tap in its texts: a `rules.live_text.Cue` for each wording.
    cues = models.JSONField(default=dict, db_default={})
    words = stored_words("title", "text")
    gm_words = stored_words("title", "text", "gm_text")

    class Meta:
        ordering = ["title", "id"]
        indexes = [GinIndex(fields=["words"]), GinIndex(fields=["gm_words"])]

    def get_absolute_url(self) -> str:
        return reverse("journal:page", args=[self.campaign_id, self.pk])

    @property
    def restorable_until(self) -> datetime | None:
        return self.deleted_at and self.deleted_at + RESTORABLE_FOR

    def withdraw_showings(self, changing: CampaignChange) -> None:
        """Unless the page is everyone's, take it off the stage and its title out of the feed."""
        if self.audience != Audience.ALL or self.deleted_at:
            self.showings.update(on_stage=False)
            for entry in changing.campaign.log.told_to_all().filter(link=self.get_absolute_url()):
                withdraw(changing, entry)


class Version(Writing):
    """A page as it was saved. It is for those who could read the page while it stood so."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="versions")
    author = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    saved_at = models.DateTimeField(default=timezone.now)
    only_gm_text_changed = models.BooleanField(default=False)
    shown_to_all = models.BooleanField(default=False)
    shown_to = models.ManyToManyField(Member, related_name="+")

    class Meta:
        ordering = ["-id"]


class Link(models.Model):
    """A [[name]] in a page, and what it meant when it was written, so that it survives renaming."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="links")
    in_gm_text = models.BooleanField()
    name = models.TextField()
    # A `journal.links.Target.key`, or empty if the writer knew nothing of that name.
    target = models.CharField(max_length=80, blank=True)

    class Meta:
        indexes = [models.Index(fields=["target"]), models.Index(fields=["name"])]

    def __str__(self) -> str:
        return self.name


class Picture(models.Model):
    page = models.ForeignKey(Page, models.CASCADE, related_name="pictures")
    image = models.BinaryField()
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    caption = models.CharField(max_length=MAX_CAPTION, blank=True)
    gm_only = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.caption


class PictureRemoval(Consequence):
    """While it stands, nobody gets the picture. After a while the picture is erased."""

    picture = models.ForeignKey(Picture, models.CASCADE, related_name="removals")

    def __str__(self) -> str:
        return f"Removal of picture {self.picture_id}"

    def after_undo(self, changing: CampaignChange) -> None:
        changing.notify("journal", secret=self.picture.gm_only or self.picture.page.audience == Audience.GM)


class Showing(Consequence):
    """A page was shown to everyone at the table. It holds whom the page was for until then."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="showings")
    audience = models.CharField(max_length=10, choices=Audience)
    readers = models.ManyToManyField(Member, related_name="+")
    # The newest that everyone had been shown until then.
    last_public_version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="+")
    # It is on the TV and the phones, until it is taken down or another is shown.
    on_stage = models.BooleanField(default=False, db_default=False)

    class Meta(Consequence.Meta):
        indexes = [models.Index(fields=["page"], condition=models.Q(on_stage=True), name="on_stage")]

    def __str__(self) -> str:
        return f"Showing of page {self.page_id}"

    def undo(self) -> None:
        """It never lets in anyone whom the page has been taken from since."""
        page = self.page
        if self.audience != Audience.ALL:
            readers = list(self.readers.filter(left_at=None))
            if page.audience == Audience.ALL:
                page.audience = self.audience
                page.save(update_fields=["audience"])
                page.readers.set(readers)
            for version in page.versions.filter(shown_to_all=True, pk__gt=self.last_public_version_id or 0):
                version.shown_to.add(*readers)
                version.shown_to_all = False
                version.save(update_fields=["shown_to_all"])
        super().undo()

    def after_undo(self, changing: CampaignChange) -> None:
        withdraw(changing, self.entry)
        self.page.withdraw_showings(changing)
        changing.notify("journal")


class PagePin(models.Model):
    """The page that a pin on a map leads to."""

    pin = models.OneToOneField(Pin, models.CASCADE, related_name="+")
    page = models.ForeignKey(Page, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Pin {self.pin_id} to page {self.page_id}"


class QuestState(models.TextChoices):
    OPEN = "open", pgettext_lazy("a quest", "Open")
    DONE = "done", pgettext_lazy("a quest", "Done")
    FAILED = "failed", pgettext_lazy("a quest", "Failed")


class Quest(models.Model):
    """A quest's page without one is open, and has no reward."""

    page = models.OneToOneField(Page, models.CASCADE, related_name="quest")
    state = models.CharField(max_length=10, choices=QuestState, default=QuestState.OPEN)
    # In FP to each. Only the GMs know of it.
    reward = models.PositiveIntegerField(default=0)
    ended_in = models.ForeignKey(LogEntry, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Quest {self.page_id}"
