"""The real settings, and one more route."""

from dunkel.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.server.urls"
WRITES_PER_MINUTE = 10**9  # They are still counted. One GM makes a year's changes in a minute.
