"""Hashing passwords, one at a time: each takes 100 MB and every core that it can get."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.contrib.auth.hashers import Argon2PasswordHasher


def _give_way() -> None:
    if sys.platform == "linux":  # Elsewhere it would hold for the whole process.
        os.nice(10)


_hashing = ThreadPoolExecutor(1, "passwords", _give_way)


class Argon2ByTurns(Argon2PasswordHasher):
    def encode(self, password: str, salt: str) -> str:
        return _hashing.submit(partial(super().encode, password, salt)).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _hashing.submit(partial(super().verify, password, encoded)).result()
