"""Hashing passwords, one at a time: each takes 100 MB and every core that it can get."""

import fcntl
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from django.conf import settings
from django.contrib.auth.hashers import Argon2PasswordHasher

Result = TypeVar("Result")


def _give_way() -> None:
    if sys.platform == "linux":  # Elsewhere it would hold for the whole process.
        os.nice(19)


_hashing = ThreadPoolExecutor(1, "passwords", _give_way)


def _in_turn(job: Callable[[], Result]) -> Result:
    if not settings.PASSWORD_LOCK:
        return job()
    with settings.PASSWORD_LOCK.open("w") as among_workers:
        fcntl.flock(among_workers, fcntl.LOCK_EX)
        return _hashing.submit(job).result()


class Argon2ByTurns(Argon2PasswordHasher):
    def encode(self, password: str, salt: str) -> str:
        return _in_turn(partial(super().encode, password, salt))

    def verify(self, password: str, encoded: str) -> bool:
        return _in_turn(partial(super().verify, password, encoded))
