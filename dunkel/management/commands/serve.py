import contextlib
import io
import logging
import threading
import time
from datetime import date
from typing import Any

import psycopg
import segno
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandParser
from django.db import DatabaseError, connection
from django.utils import timezone
from filelock import FileLock

from accounts.addresses import note_served_url
from dunkel.backup.automatic import back_up_daily
from dunkel.database.state import check_database, needs_migrating
from dunkel.database.turns import alone_in_database, serving
from dunkel.host import SetupError, make_data_folder
from dunkel.server import listening
from dunkel.server.heavy.dispatcher import dispatching
from dunkel.server.workers import run
from exchange.storage import measure_storage
from people.purging import purge

_SECONDS_BETWEEN_LOOKS = 60 * 60
# Our admin runs no script. These would be compressed at every start.
_UNUSED_STATIC = ["admin/js/*", "select2", "gis"]

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Bring the database up to date and serve Dunkel until stopped."
    requires_system_checks = ()  # They import every view, which a supervisor has no use for.

    def add_arguments(self, parser: CommandParser) -> None:
        listening.add_arguments(parser)
        parser.add_argument(
            "--demo", action="store_true", help="add an example campaign and print its logins"
        )

    def handle(self, *args: Any, port: int, lan: bool, workers: int, demo: bool, **options: Any) -> None:
        address = listening.EVERY_ADDRESS if lan else options["address"]
        # The port comes first, so that a second start by mistake changes nothing.
        with listening.listen(address, port) as listener, serving():
            make_data_folder(settings.DATA_DIR)
            note_served_url(settings.PUBLIC_URL or listening.url(address, port))
            check_database()
            _collect_static_files()
            with contextlib.closing(connection), alone_in_database():
                self._migrate()
                if demo:
                    call_command("demo")
            done = _daily_chores()
            threading.Thread(target=_repeat_daily_chores, args=(done,), name="chores", daemon=True).start()
            with dispatching():
                run(listener, workers, when_ready=lambda: self._announce(address, port, lan))

    def _migrate(self) -> None:
        if needs_migrating():
            self.stdout.write("Bringing the database up to date ...")
            call_command("migrate", interactive=False, verbosity=0)

    def _announce(self, address: listening.Address, port: int, lan: bool) -> None:
        lines = [f"Data folder: {settings.DATA_DIR}", f"Dunkel is running at {listening.url(address, port)}"]
        if settings.PUBLIC_URL:
            lines.append(f"Players open {settings.PUBLIC_URL}")
        elif address.is_loopback:
            lines.append("Only this computer can reach it. Add --lan to let phones on your network in.")
        else:
            lines.append("It answers only to the name localhost. Set DUNKEL_PUBLIC_URL to let others in.")
        if lan:
            code = io.StringIO()
            segno.make_qr(settings.PUBLIC_URL).terminal(code, compact=True)
            lines.append(code.getvalue())
        self.stdout.write("\n".join([*lines, "Press Ctrl-C to stop."]))
        self.stdout.flush()


def _daily_chores() -> date | None:
    """The day for which they are done, or None if they must be tried again. The server runs either way."""
    today: date | None = timezone.localdate()
    # In this order, so that a backup has what is about to be erased.
    for chore in (back_up_daily, purge, measure_storage):
        try:
            with contextlib.closing(connection), alone_in_database():
                chore()
        except (DatabaseError, psycopg.Error, SetupError) as error:
            logger.error(
                "The daily chore %s failed, and is tried again in an hour: %s", chore.__name__, error
            )
            today = None
    return today


def _repeat_daily_chores(done: date | None) -> None:
    # By the calendar: a day's sleep would not count the hours that a laptop is shut.
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        if done != timezone.localdate():
            done = _daily_chores()


def _collect_static_files() -> None:
    with FileLock(settings.DATA_DIR / "static.lock"):
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=_UNUSED_STATIC)
