from tests.journal.conftest import desk

__all__ = ["desk"]
