"""The real settings, kept apart from the data and configuration of the developer's own server."""

import hashlib
import os

from dunkel.host import default_data_folder

for _name in ("PUBLIC_URL", "INVITATION_ONLY", "EMAIL_URL", "EMAIL_FROM", "TIME_ZONE", "AUTOMATIC_BACKUPS"):
    os.environ.pop(f"DUNKEL_{_name}", None)
os.environ["DUNKEL_DATA_DIR"] = os.environ.get("DUNKEL_TEST_DATA_DIR") or str(
    default_data_folder("dunkel-tests")
)

from dunkel.settings import *  # noqa: E402, F403
from dunkel.settings import BASE_DIR, DATABASES  # noqa: E402

SECRET_KEY = "only for tests"
HEAVY_NICENESS = 0  # Or the tests that run meanwhile would starve a helper.
WRITES_PER_MINUTE = 10**9  # A test plays whole evenings in seconds.
# Argon2 is slow by design.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# No test needs its writes to survive a power cut.
DATABASES["default"].setdefault("OPTIONS", {})["options"] = "-c synchronous_commit=off"

# Two checkouts can be tested at once on the same server.
DATABASES["default"]["TEST"] = {"NAME": f"test_dunkel_{hashlib.sha256(bytes(BASE_DIR)).hexdigest()[:8]}"}

# For the helper processes of a test's server.
DATABASES["default"]["NAME"] = os.environ.get("DUNKEL_TEST_DATABASE", DATABASES["default"]["NAME"])
