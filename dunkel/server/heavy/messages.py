"""What workers, the dispatcher and helpers say to each other: one JSON object on each line."""

import json
from dataclasses import dataclass
from typing import IO, Any

from common.heavy_work import Work

SOCKET_VARIABLE = "_DUNKEL_HEAVY_WORK"
"""Set by the dispatcher, for the workers."""
LONGEST_LINE = 4_000_000


@dataclass(frozen=True)
class Job:
    account: int
    work: Work
    environ: dict[str, str]
    body_path: str
    reply_path: str

    @classmethod
    def of(
        cls, account: int, work: Work, environ: dict[str, Any], body: IO[bytes], reply: IO[bytes]
    ) -> "Job":
        texts = {name: value for name, value in environ.items() if isinstance(value, str)}
        return cls(account, work, texts, body.name, reply.name)


def line(**message: object) -> bytes:
    return json.dumps(message).encode() + b"\n"
