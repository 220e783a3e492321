"""Promises about the source as a whole."""

import ast
import re
import tomllib
from pathlib import Path
from string import Formatter

from django.apps import apps
from django.contrib.staticfiles import finders

ROOT = Path(__file__).parent.parent
_CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
LAYERS = next(contract["layers"] for contract in _CONTRACTS if contract["type"] == "layers")


def package_of(model):
    return model.__module__.partition(".")[0]


def named_in_templates(pattern):
    found = {
        name for file in ROOT.glob("templates/**/*.html") for name in re.findall(pattern, file.read_text())
    }
    assert found
    return found


def test_foreign_keys_point_only_downward():
    links = [
        (field, LAYERS.index(package_of(model)), LAYERS.index(package_of(field.related_model)))
        for model in apps.get_models()
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if field.is_relation and {package_of(model), package_of(field.related_model)} <= set(LAYERS)
    ]
    assert links
    assert [str(field) for field, source, target in links if target < source] == []


def placeholders(node):
    if isinstance(node, ast.Constant):
        return {name for _text, name, _format, _conversion in Formatter().parse(node.value)} - {None}
    return set()


def test_a_text_has_the_same_placeholders_in_both_languages():
    texts = {
        f"{file.relative_to(ROOT)}:{node.lineno}": [*node.args, *(each.value for each in node.keywords)]
        for package in LAYERS
        for file in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Text"
    }
    assert texts
    assert [place for place, both in texts.items() if placeholders(both[0]) != placeholders(both[-1])] == []


def test_every_static_file_that_a_template_names_exists():
    named = named_in_templates(r"""static\(['"]([^'"]+)['"]\)""")
    assert [name for name in named if not finders.find(name)] == []


def test_every_icon_that_a_template_names_exists():
    drawn = set(re.findall(r'id="([^"]+)"', (ROOT / "static/vendor/lucide/icons.svg").read_text()))
    named = named_in_templates(r"""(?:\bicon\(|icon_name=)['"]([\w-]+)['"]""")
    in_tabs = named_in_templates(r"""\btab\(.*\), ['"]([\w-]+)['"](?:, exact=true)?\)""")
    assert (named | in_tabs) - drawn == {"shamrock"}  # It is among the emblems.


def test_every_app_with_models_has_migrations():
    """`makemigrations --check` passes over an app that has none at all."""
    with_models = [Path(app.path) for app in apps.get_app_configs() if list(app.get_models())]
    assert [app.name for app in with_models if not list(app.glob("migrations/0001_*.py"))] == []


def test_no_pattern_repeats_a_group_possessively():
    """Before Python 3.11.5, as in Debian 12, that matches wrongly. An atomic group does the same rightly."""
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")
    assert possessive.search("(?:ab)*+")
    packages = [name for layer in LAYERS for name in re.findall(r"\w+", layer)]
    sources = [file for name in packages for file in (ROOT / name).rglob("*.py")]
    assert ROOT / "rules/play/typed_rolls.py" in sources
    assert [file for file in sources if possessive.search(file.read_text())] == []
