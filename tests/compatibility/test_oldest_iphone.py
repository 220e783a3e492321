"""Style, markup and script use nothing that iOS 16.4 lacks, by MDN's compatibility data."""

import json
import subprocess
from pathlib import Path

import pytest
from django.conf import settings

from tests.programs import needed

OLDEST_IOS = "16.4"
HERE = Path(__file__).parent
POLYFILLED = {
    ":popover-open",
    ".hidePopover",
    ".showPopover",
    ".togglePopover",
    "beforetoggle event",
    "[popover]",
    "[popovertarget]",
    "[popovertargetaction]",
}
HARMLESS = {
    "cursor: pointer": "There is no cursor.",
    "cursor: not-allowed": "There is no cursor.",
    "cursor: crosshair": "There is no cursor.",
    "cursor: grab": "There is no cursor.",
    "wheel event": "There is no wheel.",
    "contextmenu event": "Only turned off, for a long press on Android.",
    "resize": "A text box keeps its height.",
    "break-after: avoid": "A printed heading may end a page.",
    "@page": "A printout has the default margins.",
    "size": "A printout has the default paper.",
    "[rel=icon]": "There is an apple-touch-icon.",
    "beforeunload event": "Only asked for when the device has no room for a draft.",
    ".vibrate": "Called only where it exists.",
    ".isError": "htmx's own field, and not Error.isError.",
}


@pytest.fixture(scope="module")
def unsupported_in():
    node = needed("node")
    if not (HERE / "node_modules").exists():
        subprocess.run([needed("npm"), "ci", "--ignore-scripts", "--no-audit"], cwd=HERE, check=True)

    def run(*files):
        command = [node, HERE / "unsupported.js", OLDEST_IOS, *files]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)

    return run


def test_all_that_the_pages_use_is_there_or_can_be_done_without(unsupported_in):
    patterns = "static/css/**/*.css", "static/js/**/*.js", "templates/**/*.html"
    found = unsupported_in(*(file for pattern in patterns for file in settings.BASE_DIR.glob(pattern)))
    excused = POLYFILLED | HARMLESS.keys()
    assert {feature: files for feature, files in found.items() if feature not in excused} == {}
    assert excused - found.keys() == set()


def test_the_check_knows_what_came_later(unsupported_in, tmp_path):
    (tmp_path / "new.css").write_text(
        ":root { --ink: light-dark(red, blue); } a { text-wrap: balance; user-select: none; & b { top: 0 } }"
        "@starting-style { a { top: 0 } } a:user-valid { top: 1cap }"
    )
    (tmp_path / "new.js").write_text(
        "Object.groupBy([], f); box.checkVisibility(); requestIdleCallback(f); box.matches(':state(on)');"
    )
    (tmp_path / "new.html").write_text('<search><details name="{{ group }}"></details></search>')
    assert set(unsupported_in(*tmp_path.iterdir())) >= {
        *("light-dark()", "text-wrap", "user-select", "nesting", "@starting-style", ":user-valid"),
        *(".groupBy", ".checkVisibility", "requestIdleCallback", ":state", "<search>", "[name]"),
    }
