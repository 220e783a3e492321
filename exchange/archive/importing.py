"""Making a new campaign of an archive: all of it, or nothing."""

from array import array
from collections.abc import Iterator
from typing import IO, Any

from django.db import DataError, IntegrityError, connection, models, transaction
from pydantic import ValidationError
from pydantic_core import to_json

from accounts.models import User
from campaign import quotas
from campaign.change import AlreadyDone, CampaignChange, FormToken
from campaign.models import Campaign, LogKind, Member, Role
from characters.models import ActiveEffect
from exchange.archive.coherence import check_coherence
from exchange.archive.columns import Model, NoSuchRow
from exchange.archive.container import Container, damaged, first_problem, in_file
from exchange.archive.format import MANIFEST, MAX_SEATS, Manifest, Progress, Row, file_of, in_silence
from exchange.archive.table import Column, Table
from exchange.archive.tables import TABLES
from exchange.archive.upgrades import upgraded
from exchange.storage import stored_bytes
from journal.cues import note_cues
from journal.mending import mend
from monsters.actions.bestiary import reprice
from rules.reading.problems import at, shortened
from rules.text import Refused, Text
from sessions.play.older_rules import close_to_fate

_BYTES_AT_ONCE = 250_000
_IDS_AT_ONCE = 100_000
_TOO_LONG = Text("may have at most {limit} characters.", "får ha högst {limit} tecken.")


def import_campaign(
    importer: User,
    file: IO[bytes],
    token: FormToken = None,
    progress: Progress = in_silence,
    *,
    within_quota: bool = True,
) -> Campaign:
    """The importer takes the seat of the GM who exported it. Every other seat waits to be claimed."""
    if token and Campaign.objects.filter(creation_token=token).exists():
        raise AlreadyDone
    container = Container(file)
    if within_quota:
        quotas.require_room_for_campaign(importer, container.unpacked_bytes)
    work = _Import(container)
    try:
        with transaction.atomic():
            campaign = work.load(token, progress)
            connection.check_constraints()  # Not left to the commit: what follows relies on them.
            gm = _take_seat(importer, work.translate(Member, work.manifest.exported_by))
            check_coherence(campaign)
            if work.manifest.version == 1:
                mend(campaign.pages.all(), campaign.log.unfiltered())
                close_to_fate(campaign)
                reprice(campaign)
            note_cues(campaign.pages.all(), campaign.book)
            CampaignChange(gm).log(
                LogKind.IMPORTED, Text("Imported the campaign", "Importerade kampanjen"), secret=True
            )
            campaign.stored_bytes = stored_bytes(campaign.pk)
            quotas.give_to(importer, campaign, within_quota=within_quota)
            return campaign
    except (IntegrityError, DataError) as error:
        cause = Text("Its rows contradict each other ({rule}).", "Raderna motsäger varandra ({rule}).")
        diagnosis = getattr(error.__cause__, "diag", None)
        raise damaged(
            cause.format(rule=getattr(diagnosis, "constraint_name", None) or work.in_hand)
        ) from error


class _Import:
    """Every row gets a new id, so nothing in the file can refer to anything else on the server."""

    def __init__(self, container: Container) -> None:
        self.manifest, self._rows = upgraded(container.manifest, container.rows)
        _check_tables(self.manifest)
        self.take = container.take
        self.in_hand = ""
        self._ids: dict[Model, array[int]] = {}

    def translate(self, model: Model, number: int) -> int:
        ids = self._ids[model]
        if not 1 <= number <= len(ids):
            raise NoSuchRow
        return ids[number - 1]

    def load(self, token: FormToken, progress: Progress) -> Campaign:
        """With the ids drawn first and foreign keys checked last, neither order nor cycles matter."""
        counts = self.manifest.rows
        self._ids = {
            each.model: _new_ids(each.model, counts[each.name]) for each in TABLES if each.has_own_ids
        }
        done, total = 0, sum(counts.values())
        for table in TABLES:
            self.in_hand = table.name
            for batch in _batches(self._converted(table)):
                _insert(table, batch, self.translate(Campaign, 1))
                done += len(batch)
                progress(table.name, done, total)
            if table.model is Campaign and token:
                _use_token(self.translate(Campaign, 1), token)
        campaign = Campaign.objects.get(pk=self.translate(Campaign, 1))
        if counts["house_rules"]:
            campaign.note_changed_house_rules()
        campaign.shows_map = campaign.maps.filter(shown=True).exists()
        campaign.save(update_fields=["shows_map"])
        ActiveEffect.objects.note_endings(models.Q(entry__campaign=campaign))
        return campaign

    def _converted(self, table: Table) -> Iterator[list[Any]]:
        name = file_of(table.name)
        for number, raw in enumerate(self._rows(table.name), 1):
            try:
                row = table.shape.validate_python(raw)
            except ValidationError as invalid:
                raise in_file(name, first_problem(invalid), number) from invalid
            if table.has_own_ids and row["id"] != number:
                cause = Text("must be {number}.", "ska vara {number}.").format(number=number)
                raise in_file(name, at(("id",), cause), number)
            yield [self._value(column, row, name, number) for column in table.columns]

    def _value(self, column: Column, row: Row, file: str, number: int) -> Any:
        value, inward = row[column.name], column.codec.inward
        try:
            if inward and (value is not None or not column.field.null):
                value = inward(value, self)
            if isinstance(column.field, models.JSONField):
                value = to_json(value).decode()
            if isinstance(value, str | list) and len(value) > column.longest:
                raise Refused(_TOO_LONG.format(limit=column.longest))
        except ValidationError as invalid:
            raise in_file(file, at((column.name,), first_problem(invalid)), number) from invalid
        except Refused as refusal:
            raise in_file(file, at((column.name,), refusal.reason), number) from refusal
        except ValueError as error:
            cause = Text("cannot be read.", "går inte att läsa.")
            raise in_file(file, at((column.name,), cause), number) from error
        return value


def _check_tables(manifest: Manifest) -> None:
    rows = manifest.rows
    if odd := sorted(rows.keys() ^ {table.name for table in TABLES}):
        cause = Text("the table {name} is missing or unknown.", "tabellen {name} saknas eller är okänd.")
        raise in_file(MANIFEST, cause.format(name=shortened(odd[0])))
    if rows["campaign"] != 1 or not 1 <= manifest.exported_by <= rows["seats"]:
        raise in_file(
            MANIFEST, Text("must name one campaign and its GM.", "ska ange en kampanj och dess SL.")
        )
    if rows["seats"] > MAX_SEATS:
        reason = Text("The archive has more than {limit} seats.", "Arkivet har fler än {limit} platser.")
        raise Refused(reason.format(limit=MAX_SEATS))


def _batches(rows: Iterator[list[Any]]) -> Iterator[list[list[Any]]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += sum(len(each) if isinstance(each, str | bytes | list) else 8 for each in row)
        if size >= _BYTES_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _new_ids(model: Model, count: int) -> "array[int]":
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_get_serial_sequence(%s, 'id')", [model._meta.db_table])
        ids, [sequence] = array("q"), cursor.fetchone()
        while len(ids) < count:
            cursor.execute(
                "SELECT array(SELECT nextval(%s::regclass) FROM generate_series(1, %s) ORDER BY 1)",
                [sequence, min(count - len(ids), _IDS_AT_ONCE)],
            )
            ids.extend(cursor.fetchone()[0])
        return ids


def _insert(table: Table, rows: list[list[Any]], campaign_id: int) -> None:
    """By COPY, which is fast, takes a subclass's table alone, and leaves `auto_now_add` times alone."""
    added = {field: _default_of(field) for field in map(table.stored_fields.__getitem__, table.left_out)}
    if table.campaign_field:
        added[table.stored_fields[table.campaign_field]] = campaign_id
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(each.column)) for each in (*(each.field for each in table.columns), *added))
    statement = f"COPY {quote(table.model._meta.db_table)} ({names}) FROM STDIN"
    with connection.cursor() as cursor, connection.wrap_database_errors, cursor.copy(statement) as copy:
        for row in rows:
            copy.write_row([*row, *added.values()])


def _default_of(field: "models.Field[Any, Any]") -> Any:
    return (
        to_json(field.get_default()).decode() if isinstance(field, models.JSONField) else field.get_default()
    )


def _use_token(campaign_id: int, token: FormToken) -> None:
    try:
        Campaign.objects.filter(pk=campaign_id).update(creation_token=token)
    except IntegrityError:
        raise AlreadyDone from None


def _take_seat(importer: User, seat_id: int) -> Member:
    seat = Member.with_former.select_related("user").get(pk=seat_id)
    if seat.role != Role.GM or seat.left_at:
        raise in_file(MANIFEST, at(("exported_by",), Text("must be a GM's seat.", "ska vara en SL:s plats.")))
    stand_in, seat.user = seat.user, importer
    seat.save(update_fields=["user"])
    stand_in.delete()
    return seat
