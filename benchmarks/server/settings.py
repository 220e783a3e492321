"""The real settings, and one more route."""

from dunkel.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.server.urls"
