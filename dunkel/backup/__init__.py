"""Backups of the whole database, on pg_dump and pg_restore: see docs/backup.md."""
