"""The system's Chromium, as the benchmark and the browser tests both start it."""

import shutil

OFFLINE_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def chromium_path() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
