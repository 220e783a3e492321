"""The character file: a character as a player downloads and uploads it. See docs/character-file.md."""

from rules.character_file.portable import Portable, Stack
from rules.character_file.reading import read
from rules.character_file.shape import Details, Wounds
from rules.character_file.summary import summary
from rules.character_file.syntax import MAX_BYTES
from rules.character_file.writing import write

__all__ = ["MAX_BYTES", "Details", "Portable", "Stack", "Wounds", "read", "summary", "write"]
