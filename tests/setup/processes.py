"""Runs the real command line in processes of its own, on a data folder of its own."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# Answers each line of SQL on its input with the first row, and leaves when the input ends.
_SQL_LOOP = """
import sys
from django.db import connection
for line in sys.stdin:
    with connection.cursor() as cursor:
        cursor.execute(line)
        print(cursor.fetchone() if cursor.description else "done", flush=True)
"""


class Dunkel:
    def __init__(self, data_folder):
        self.data_folder = data_folder
        self.command = [sys.executable, ROOT / "manage.py"]
        self._processes = []

    def start(self, *arguments, **variables):
        ours = ("DUNKEL_", "DATABASE_URL", "DJANGO_")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        process = subprocess.Popen(
            [*self.command, *map(str, arguments)],
            env=inherited | {"DUNKEL_DATA_DIR": str(self.data_folder)} | variables,
            cwd="/",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self._processes.append(process)
        return process

    def run(self, *arguments, **variables):
        process = self.start(*arguments, **variables)
        output, errors = process.communicate(timeout=120)
        return subprocess.CompletedProcess(arguments, process.returncode, output, errors)

    def evaluate(self, expression, **variables):
        code = f"from django.conf import settings; print({expression})"
        result = self.run("shell", "--no-imports", "-c", code, **variables)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def sql_session(self):
        return self.start("shell", "--no-imports", "-c", _SQL_LOOP)

    def serve(self, *arguments, **variables):
        """The running server's process, with its `url` and what it `said` while starting."""
        port = free_port()
        process = self.start("serve", "--port", port, *arguments, **variables)
        process.url, process.said = f"http://127.0.0.1:{port}", ""
        while "Ctrl-C" not in process.said:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            process.said += line
        return process

    def postgres_pid(self):
        file = self.data_folder / "postgres/postmaster.pid"
        return int(file.read_text().splitlines()[0]) if file.exists() else None

    def end_all(self):
        for process in self._processes:
            with process:
                process.terminate()


@contextlib.contextmanager
def on_empty_folder(downloads):
    """Not in tmp_path: root's is closed to PostgreSQL's user."""
    folder = Path(tempfile.mkdtemp(dir="/tmp", prefix="dunkel's $dätä "))
    # On a computer without PostgreSQL, use the one that the tests have already downloaded.
    if downloads.exists():
        (folder / "programs").symlink_to(downloads)
    dunkel = Dunkel(folder)
    try:
        yield dunkel
    finally:
        dunkel.end_all()
        shutil.rmtree(folder)


def ask(session, sql):
    print(sql, file=session.stdin, flush=True)
    answer = session.stdout.readline().strip()
    assert answer, session.stderr.read()
    return answer


def finish(process):
    _output, errors = process.communicate(timeout=60)
    return process.returncode, errors


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def get(url, **headers):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        return opener.open(urllib.request.Request(url, headers=headers), timeout=60)
    except urllib.error.HTTPError as response:
        return response


def eventually(condition):
    for _ in range(600):
        if condition():
            return True
        time.sleep(0.1)
    return False
