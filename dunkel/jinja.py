"""The Jinja2 environment of every page."""

from typing import Any

from jinja2 import Environment, StrictUndefined


def environment(**options: Any) -> Environment:
    return Environment(**options | {"undefined": StrictUndefined, "extensions": ["jinja2.ext.i18n"]})
