"""Users' words as text inside Markdown."""

import re

_MARKUP = re.compile(r"[\\`*_\[\]<>#&~|]")


def escaped(text: str) -> str:
    """On one line, and with nothing that Markdown would act on."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
