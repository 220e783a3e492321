"""The one door that every write to a campaign goes through."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.dispatch import Signal

from campaign import loaders, quotas
from campaign.access import require_gm, require_in_person
from campaign.live import signals
from campaign.models import Campaign, LogEntry, LogKind, Member, Undo
from common import statements
from rules.text import Refused, Text

FormToken = UUID | None
"""Names one submission, so that a double tap or a retry acts once. None asks for no such check."""

_ARCHIVED = Text(
    "The campaign is archived, so nothing in it can change. A GM can reopen it under Settings.",
    "Kampanjen är arkiverad, så inget i den kan ändras. SL kan öppna den igen under Inställningar.",
)
_BYTES_OF_A_USED_TOKEN = 70
_USE_TOKEN = """
    INSERT INTO campaign_usedtoken (campaign_id, token, used_at) VALUES ($1, $2, now())
    ON CONFLICT DO NOTHING RETURNING id
"""

finishing = Signal()
"""Sent with `changing` once its action is done, for the apps above to keep in step with any change."""


class AlreadyDone(Exception):
    """The token has been used: this very change is already made."""


class NeedsConfirmation(Refused):
    """The action goes ahead if it is asked again with its argument `insist_with` set."""

    def __init__(self, reason: Text, insist_with: str) -> None:
        super().__init__(reason)
        self.insist_with = insist_with


class CampaignChange:
    """A change in progress. Its campaign and actor were read after the lock was taken."""

    def __init__(self, actor: Member) -> None:
        self.actor = actor
        self.campaign = actor.campaign
        self._topics = signals.Topics()
        self._meter, self._is_bulky = quotas.Meter(), False
        self._last_steps: dict[LastStep, set[int]] = {}

    def log(
        self,
        kind: LogKind,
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
        entry = LogEntry(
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
        return self.write([entry])[0]

    def write(self, entries: Sequence[LogEntry]) -> list[LogEntry]:
        """As `log`, for many entries in one query."""
        for entry in entries:
            entry.campaign, entry.actor = self.campaign, self.actor
            if entry.is_whisper:
                continue  # Its reader is not known until its message is stored.
            self.notify("log", secret=True)
            if entry.at_table or entry.in_play:
                self.notify_readers_of(entry, "table")
        return statements.insert(entries)

    def notify(self, *topics: str, secret: bool = False) -> None:
        """Tell the open pages that watch any of `topics`; if secret, only a GM's."""
        (self._topics.for_gms if secret else self._topics.for_all).update(topics)

    def notify_only(self, member_ids: Iterable[int | None], *topics: str) -> None:
        for member_id in filter(None, member_ids):
            self._topics.by_member[member_id].update(topics)

    def notify_readers_of(self, entry: LogEntry, *topics: str) -> None:
        """Those from whom the entry is secret hear nothing at all."""
        if entry.is_whisper:
            self.notify_only([entry.actor_id, entry.message.to_id], *topics)
        else:
            self.notify(*topics, secret=entry.secret)
            self.notify_only([entry.confidant_id] if entry.secret else [], *topics)

    def has_touched(self, *topics: str) -> bool:
        return not (self._topics.for_all.isdisjoint(topics) and self._topics.for_gms.isdisjoint(topics))

    def require_room(self, stored_before: int = 0) -> None:
        """For a picture or a file, which is refused if storage is full. Play goes on even then."""
        self._is_bulky = True
        self._meter.bytes += stored_before

    def finish_with(self, step: "LastStep", ids: Iterable[int]) -> None:
        """Run `step` once, just before the commit, on all the ids that it has been given by then."""
        for each in ids:
            self._last_steps.setdefault(step, set()).add(each)

    def run_last_steps(self) -> None:
        """Run them now, for an action that goes on to read what they write."""
        while self._last_steps:
            step = next(iter(self._last_steps))
            step(self, self._last_steps.pop(step))

    def _finish(self, *, needs_room: bool) -> None:
        campaign, added = self.campaign, self._meter.bytes
        if added and needs_room:
            used = campaign.stored_bytes + campaign.__dict__["owners_other_bytes"]
            quotas.check_storage(self.actor, used, added, is_bulky=self._is_bulky)
        campaign.stored_bytes += added
        if "members" in self._topics.for_all:
            quotas.keep_with_a_gm(campaign)
        if self._topics:
            signals.announce(campaign, self._topics)
        elif added:
            statements.update(campaign, "stored_bytes")


LastStep = Callable[[CampaignChange, set[int]], None]


@contextmanager
def locked(campaign_id: int) -> Iterator[Campaign]:
    """A transaction in which nobody else changes the campaign."""
    with transaction.atomic():
        yield loaders.locked_campaign.get_or_404(campaign_id)


@contextmanager
def change(
    actor: Member,
    token: FormToken = None,
    *,
    even_archived: bool = False,
    even_deleted: bool = False,
    is_counted: bool = True,
) -> Iterator[CampaignChange]:
    """All of the block happens, or none of it. Read state inside it: what was read before may be stale."""
    require_in_person(actor)
    with locked(actor.campaign_id) as campaign:
        current = loaders.member_by_id.get_or_404(actor.pk, even_deleted=even_deleted)
        current.campaign = campaign
        if token and not statements.run(_USE_TOKEN, campaign.pk, token):
            raise AlreadyDone
        if campaign.archived_at and not even_archived:
            raise Refused(_ARCHIVED)
        changing = CampaignChange(current)
        changing._meter.bytes = _BYTES_OF_A_USED_TOKEN if token else 0
        with changing._meter.running():
            yield changing
            changing.run_last_steps()
            finishing.send(CampaignChange, changing=changing)
        if is_counted:
            quotas.count_write(current)
        changing._finish(needs_room=not even_archived)  # Leaving and deleting always work.


@contextmanager
def gm_change(
    actor: Member, token: FormToken = None, *, even_archived: bool = False
) -> Iterator[CampaignChange]:
    with change(actor, token, even_archived=even_archived) as changing:
        require_gm(changing.actor)
        yield changing
