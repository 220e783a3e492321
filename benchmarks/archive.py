"""Measures import and export of ten years of weekly play, in a test database: pytest -s benchmarks/archive.py

One evening is played through the real actions, and its rows are then repeated in the archive.
"""

import json
from collections.abc import Iterator
from io import BytesIO
from time import perf_counter, process_time
from typing import Any
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from campaign.models import LogEntry, Member, Role
from dunkel.demo.table import Table, player_of, set_table
from exchange.archive.exporting import export_campaign
from exchange.archive.format import MANIFEST, Row, file_of
from exchange.archive.importing import import_campaign
from exchange.archive.table import numbered_by
from exchange.archive.tables import TABLES
from monsters.models import Individual
from rules.play.attacks import Tactics
from sessions.play import attacks, chat, fights, scenes, trials
from sessions.play.table_access import TableAccess

EVENINGS = 520
_NAMES = {table.model: table.name for table in TABLES}


def _play_an_evening(table: Table) -> None:
    """The heroes stay unhurt and unpaid, so that the evening can be repeated."""
    gm = table.gm
    scenes.start_session(gm)
    for hero in table.party * 10:
        chat.say(player_of(hero), "Jag smyger fram till dörren och lyssnar efter steg på andra sidan.")
        trials.roll_test(player_of(hero), hero.uid, "action.spot", dc=12)
    fights.start_fight(gm, fights.Arrivals(ref="troll", count=8))
    foes = list(Individual.objects.filter(campaign=table.campaign))
    for hero, foe in zip(table.party * 10, foes * 5, strict=True):
        routine = next(iter(TableAccess(gm).load([hero.uid])[0].fighter.routines))
        attacks.attack(player_of(hero), hero.uid, routine, [foe.uid], Tactics())
    scenes.end_fight(gm)
    scenes.end_session(gm)


def _tables(gm: Member) -> tuple[dict[str, Any], dict[str, list[Row]]]:
    file = BytesIO()
    manifest = export_campaign(gm, file).model_dump(mode="json")
    with ZipFile(file) as archive:
        lines = {name: archive.read(file_of(name)).splitlines() for name in manifest["rows"]}
    return manifest, {name: list(map(json.loads, each)) for name, each in lines.items()}


def _ten_years(table: Table) -> BytesIO:
    for hero in table.party:
        hero.items.create(table="weapons", key="dagger", equipped=True)
    before = _tables(table.gm)[0]["rows"]
    _play_an_evening(table)
    manifest, rows = _tables(table.gm)
    added = {name: len(rows[name]) - before[name] for name in rows}

    def repeated(name: str, references: dict[str, str]) -> Iterator[Row]:
        yield from rows[name][: before[name]]
        for evening in range(EVENINGS):
            for row in rows[name][before[name] :]:
                later = {key: to for key, to in references.items() if (row.get(key) or 0) > before[to]}
                moved = {key: row[key] + evening * added[to] for key, to in later.items()}
                yield row | moved | ({"uid": str(uuid4())} if "uid" in row else {})

    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for each in TABLES:
            references = {"id": each.name, "checkpoint_before": _NAMES[LogEntry]} | {
                column.name: _NAMES[numbered_by(target)]
                for column in each.columns
                if isinstance(target := column.field.related_model, type) and target in _NAMES
            }
            lines = (json.dumps(row) + "\n" for row in repeated(each.name, references))
            archive.writestr(file_of(each.name), "".join(lines))
        manifest["rows"] = {name: before[name] + EVENINGS * added[name] for name in rows}
        archive.writestr(MANIFEST, json.dumps(manifest))
    return file


@pytest.mark.django_db(transaction=True)
def test_ten_years_of_weekly_play() -> None:
    table = set_table()
    archive = _ten_years(table)

    start, cpu = perf_counter(), process_time()
    campaign = import_campaign(table.gm.user, archive)
    print(f"import: {perf_counter() - start:.0f} s, of which Python's CPU {process_time() - cpu:.0f} s")

    start, cpu, file = perf_counter(), process_time(), BytesIO()
    rows = export_campaign(campaign.members.get(role=Role.GM), file).rows
    print(f"export: {perf_counter() - start:.0f} s, of which Python's CPU {process_time() - cpu:.0f} s")
    unpacked = sum(info.file_size for info in ZipFile(file).infolist())
    print(f"{rows['log']:,} log entries, {rows['rolls']:,} rolls, {sum(rows.values()):,} rows")
    print(f"{len(file.getvalue()) / 1e6:.0f} MB, unpacked {unpacked / 1e6:.0f} MB")
    assert rows["game_sessions"] == EVENINGS
