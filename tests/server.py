"""The real server, in a thread of the test so that it shares the test's dice."""

import os
import socket
import threading
from contextlib import contextmanager
from unittest.mock import patch

import uvicorn
from django.db import connection

from dunkel.server.deadlines import HttpWithDeadlines
from dunkel.server.heavy.dispatcher import dispatching


def end_other_connections(query_like="%"):
    """Cut the server's connections to the test's database. Gives their number."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() "
            "AND pid <> pg_backend_pid() AND backend_type = 'client backend' AND query LIKE %s",
            [query_like],
        )
        return cursor.rowcount


@contextmanager
def serving():
    from dunkel.asgi import build_application

    listener = socket.create_server(("127.0.0.1", 0))
    config = uvicorn.Config(
        build_application(),
        http=HttpWithDeadlines,
        lifespan="off",
        log_config=None,
        timeout_graceful_shutdown=2,
    )
    running = uvicorn.Server(config)
    thread = threading.Thread(target=running.run, args=([listener],), daemon=True)
    thread.start()
    with patch.dict(os.environ, DUNKEL_TEST_DATABASE=connection.settings_dict["NAME"]), dispatching():
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            running.should_exit = True
            thread.join(20)
            end_other_connections()
