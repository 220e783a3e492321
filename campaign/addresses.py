"""Moved."""

from accounts.addresses import site_url

__all__ = ["site_url"]
