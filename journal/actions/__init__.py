"""Every write to the journal."""

from journal.actions.deletion import purge_deleted

__all__ = ["purge_deleted"]
