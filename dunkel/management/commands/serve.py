import contextlib
import io
import logging
import signal
import threading
import time
from collections.abc import Iterator
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandParser
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from dunkel import server
from dunkel.host import OLDEST_POSTGRESQL, SetupError, make_data_folder
from overview.people.purging import purge

_SET_UP_LOCK = int.from_bytes(b"dunkel")
_SECONDS_BETWEEN_PURGES = 24 * 60 * 60

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Bring the database up to date and serve Dunkel until stopped."

    def add_arguments(self, parser: CommandParser) -> None:
        server.add_address_arguments(parser)
        parser.add_argument(
            "--demo", action="store_true", help="add an example campaign and print its logins"
        )

    def handle(self, *args: Any, port: int, lan: bool, demo: bool, **options: Any) -> None:
        # The port comes first, so that a second start by mistake changes nothing.
        with server.listen(port, lan=lan) as listener:
            make_data_folder(settings.DATA_DIR)
            _check_database()
            _collect_static_files()
            with _alone_in_database():
                self._migrate()
                purge()
                if demo:
                    call_command("demo")
            config = uvicorn.Config(
                "dunkel.asgi:application",
                lifespan="off",
                log_config=None,
                access_log=False,  # Paths hold the tokens of invitations and password resets.
                server_header=False,
                timeout_graceful_shutdown=5,
            )
            config.load()
            threading.Thread(target=_purge_daily, name="purge", daemon=True).start()
            # To be told to stop is how a server ends well. uvicorn repeats the signal once it has finished.
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            with contextlib.suppress(KeyboardInterrupt):
                self._announce(port, lan)
                uvicorn.Server(config).run(sockets=[listener])

    def _migrate(self) -> None:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            self.stdout.write("Bringing the database up to date ...")
            call_command("migrate", interactive=False, verbosity=0)

    def _announce(self, port: int, lan: bool) -> None:
        lines = [f"Data folder: {settings.DATA_DIR}", f"Dunkel is running at http://localhost:{port}"]
        if settings.PUBLIC_URL:
            lines.append(f"Players open {settings.PUBLIC_URL}")
        else:
            lines.append("Only this computer can reach it. Add --lan to let phones on your network in.")
        if lan:
            code = io.StringIO()
            segno.make_qr(settings.PUBLIC_URL).terminal(code, compact=True)
            lines.append(code.getvalue())
        self.stdout.write("\n".join([*lines, "Press Ctrl-C to stop."]))
        self.stdout.flush()


def _purge_daily() -> None:
    while True:
        time.sleep(_SECONDS_BETWEEN_PURGES)
        try:
            with _alone_in_database():
                purge()
        except DatabaseError:
            logger.exception("Could not purge what is deleted. The next try is in a day.")


def _check_database() -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding'),"
            " EXISTS (SELECT FROM pg_collation WHERE collname = 'sv-x-icu')"
        )
        major, encoding, sorts_swedish = cursor.fetchone()
    if major < OLDEST_POSTGRESQL:
        raise SetupError(f"The database is PostgreSQL {major}. Dunkel needs {OLDEST_POSTGRESQL} or later.")
    if encoding != "UTF8":
        raise SetupError(f"The database's encoding is {encoding}. Dunkel needs one created as UTF8.")
    if not sorts_swedish:
        raise SetupError(
            "The database lacks the collation sv-x-icu. Dunkel needs a PostgreSQL built with ICU."
        )


def _collect_static_files() -> None:
    with FileLock(settings.DATA_DIR / "static.lock"):
        call_command("collectstatic", interactive=False, verbosity=0)


@contextlib.contextmanager
def _alone_in_database() -> Iterator[None]:
    """Servers that start together on one database take turns. Closing the connection frees the lock."""
    with contextlib.closing(connection):
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_SET_UP_LOCK])
        yield
