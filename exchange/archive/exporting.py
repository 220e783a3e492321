"""Writing the whole campaign, as one of its GMs may have it."""

from array import array
from bisect import bisect
from collections.abc import Iterator
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.db.models import QuerySet
from django.utils import timezone
from pydantic_core import to_json

from campaign.access import require_gm
from campaign.models import LogEntry, LogKind, Member
from campaign.snapshot import snapshot
from characters.models import PrivateNotes
from exchange.archive.columns import Model, NoSuchRow
from exchange.archive.format import MANIFEST, Manifest, Progress, Row, file_of, in_silence
from exchange.archive.table import Table
from exchange.archive.tables import TABLES
from sessions.models import Message


def export_campaign(actor: Member, file: IO[bytes], progress: Progress = in_silence) -> Manifest:
    with snapshot(actor) as gm, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        return _Export(require_gm(gm), archive).write(progress)


class _Export:
    """Ids become 1, 2, 3… in their old order, which carries meaning and tells nothing of the server."""

    def __init__(self, gm: Member, archive: ZipFile) -> None:
        self._gm, self._archive = gm, archive
        self._rows = _rows_for(gm)
        self._ids = {
            table.model: array("q", self._rows[table.model].values_list("pk", flat=True).iterator(50_000))
            for table in TABLES
        }
        self._stem = ""

    def translate(self, model: Model, number: int) -> int:
        ids = self._ids[model]
        place = bisect(ids, number)
        if not place or ids[place - 1] != number:
            raise NoSuchRow
        return place

    def attach(self, content: bytes, suffix: str) -> str:
        self._archive.writestr(
            self._stem + suffix, content, ZIP_STORED if suffix == ".webp" else ZIP_DEFLATED
        )
        return self._stem + suffix

    def write(self, progress: Progress) -> Manifest:
        manifest = Manifest(
            exported_at=timezone.now(),
            exported_by=self.translate(Member, self._gm.pk),
            rows={table.name: len(self._ids[table.model]) for table in TABLES},
        )
        self._archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
        done, total = 0, sum(manifest.rows.values())
        for table in TABLES:
            # A zip is written one file at a time, and the rows attach files of their own.
            with TemporaryFile() as lines:
                for row in self._converted(table):
                    lines.write(to_json(row) + b"\n")
                    done += 1
                    if done % table.batch_size == 0:
                        progress(table.name, done, total)
                lines.seek(0)
                with self._archive.open(file_of(table.name), "w", force_zip64=True) as packed:
                    copyfileobj(lines, packed)
            progress(table.name, done, total)
        return manifest

    def _converted(self, table: Table) -> Iterator[Row]:
        values = self._rows[table.model].values_list(*(each.field.attname for each in table.columns))
        names = [each.name for each in table.columns]
        changed = [(each.name, each.codec.outward) for each in table.columns if each.codec.outward]
        for number, found in enumerate(values.iterator(table.batch_size), 1):
            self._stem = f"{table.name}/{number}"
            row = dict(zip(names, found, strict=True))
            for name, outward in changed:
                if row[name] is not None:
                    row[name] = outward(row[name], self)
            yield row


def _rows_for(gm: Member) -> dict[Model, QuerySet[Any]]:
    """Everything, but for others' private notes and whispers."""
    rows = {table.model: table.rows_of(gm.campaign_id) for table in TABLES}
    rows[PrivateNotes] = rows[PrivateNotes].filter(author=gm)
    heard = gm.campaign.log.seen_by(gm).filter(kind=LogKind.MESSAGE)
    unheard = set(rows[Message].values_list("entry", flat=True)) - set(heard.values_list("pk", flat=True))
    rows[Message] = rows[Message].exclude(entry__in=list(unheard))
    # The line that says who whispered goes too, unless it happens to mark a place in the log.
    for table in TABLES:
        for column in table.columns:
            if unheard and column.field.related_model is LogEntry:
                name = column.field.name
                unheard -= set(
                    rows[table.model].filter(**{f"{name}__in": unheard}).values_list(name, flat=True)
                )
    rows[LogEntry] = rows[LogEntry].exclude(pk__in=unheard)
    return rows
