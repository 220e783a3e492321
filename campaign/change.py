"""The one door that every write to a campaign goes through."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.access import require_gm, require_in_person
from campaign.live import signals
from campaign.models import Campaign, LogEntry, Member, Undo, UsedToken
from rules.text import Refused, Text

FormToken = UUID | None
"""Names one submission, so that a double tap or a retry acts once. None asks for no such check."""

_ARCHIVED = Text(
    "The campaign is archived, so nothing in it can change. A GM can reopen it under Settings.",
    "Kampanjen är arkiverad, så inget i den kan ändras. SL kan öppna den igen under Inställningar.",
)


class AlreadyDone(Exception):
    """The token has been used: this very change is already made."""


class Warned(Refused):
    """The action goes ahead if it is asked again with its argument `insist_with` set."""

    def __init__(self, reason: Text, insist_with: str) -> None:
        super().__init__(reason)
        self.insist_with = insist_with


class Deed:
    """A change in progress. Its campaign and actor were read after the lock was taken."""

    def __init__(self, actor: Member) -> None:
        self.actor = actor
        self.campaign = actor.campaign
        self._topics: set[str] = set()
        self._secret_topics: set[str] = set()
        self._last_steps: dict[Hashable, Callable[[], None]] = {}

    def log(
        self,
        kind: str,
        text: Text,
        *,
        reason: str = "",
        secret: bool = False,
        confidant: Member | None = None,
        undo: Undo = Undo.NOBODY,
        in_play: bool = False,
        at_table: bool = False,
        link: str = "",
        reverses: LogEntry | None = None,
        subject: Member | None = None,
    ) -> LogEntry:
        """A `secret` entry is for the GMs and its `confidant`.

        `in_play` marks use in the game, after which earlier purchases are no longer slips. `at_table` puts it
        in the table's feed for everyone, whoever may read the sheets, with any `link` beside it.
        Never put a person's name in `text`: that of the `subject` is added at its end.
        """
        self.touch("log", secret=True)
        if at_table or in_play:
            self.touch("table", secret=secret and not confidant)
        return LogEntry.objects.create(
            campaign=self.campaign,
            actor=self.actor,
            kind=kind,
            text_en=text.en,
            text_sv=text.sv,
            reason=reason,
            secret=secret,
            confidant=confidant,
            at_table=at_table,
            link=link,
            undo=undo,
            in_play=in_play,
            reverses=reverses,
            subject=subject,
        )

    def touch(self, *topics: str, secret: bool = False) -> None:
        """Have the open pages that watch any of `topics` fetch themselves again; if secret, only a GM's."""
        (self._secret_topics if secret else self._topics).update(topics)

    def finish_with(self, key: Hashable, step: Callable[[], None]) -> None:
        """Run `step` just before the commit, once per `key`."""
        self._last_steps[key] = step

    def run_last_steps(self) -> None:
        """Run them now, for an action that goes on to read what they write."""
        while self._last_steps:
            self._last_steps.pop(next(iter(self._last_steps)))()

    def _finish(self) -> None:
        self.run_last_steps()
        if self._topics or self._secret_topics:
            signals.announce(self.campaign, self._topics, self._secret_topics)


@contextmanager
def locked(campaign_id: int) -> Iterator[Campaign]:
    """A transaction in which nobody else changes the campaign."""
    with transaction.atomic():
        yield get_object_or_404(Campaign.objects.select_for_update(no_key=True), pk=campaign_id)


@contextmanager
def change(
    actor: Member, token: FormToken = None, *, even_archived: bool = False, even_deleted: bool = False
) -> Iterator[Deed]:
    """All of the block happens, or none of it. Read state inside it: what was read before may be stale."""
    require_in_person(actor)
    with locked(actor.campaign_id) as campaign:
        seats = campaign.members(manager="with_former" if even_deleted else "objects")
        current = seats.select_related("user").filter(pk=actor.pk, left_at=None).first()
        if not current:
            raise Http404
        if token:
            if UsedToken.objects.filter(campaign=campaign, token=token).exists():
                raise AlreadyDone
            UsedToken.objects.create(campaign=campaign, token=token)
        if campaign.archived_at and not even_archived:
            raise Refused(_ARCHIVED)
        deed = Deed(current)
        yield deed
        deed._finish()


@contextmanager
def gm_change(actor: Member, token: FormToken = None, *, even_archived: bool = False) -> Iterator[Deed]:
    with change(actor, token, even_archived=even_archived) as deed:
        require_gm(deed.actor)
        yield deed
