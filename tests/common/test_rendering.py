"""What is remembered between renderings never reaches the wrong reader."""

import re

import pytest
from django.template import engines
from django.utils import translation
from jinja2 import DictLoader, UndefinedError

from campaign.conflicts import version_of
from characters.sheet.texts import write_text
from tests.cast import client_of

GREETING = """
{% macro _greet(name) %}{{ count() }}{{ _("Save") }} {{ name }}{% endmacro %}
{% set greet = remembered(_greet) %}
"""


def page_with(macros, importing=""):
    runs = []
    pages = {"macros": macros, "page": f'{{% from "macros" import greet {importing} %}}{{{{ greet(name) }}}}'}
    environment = engines["jinja2"].env.overlay(loader=DictLoader(pages))
    environment.globals = environment.globals | {"count": lambda: runs.append(1) or ""}
    return environment.get_template("page"), runs


def test_a_macro_runs_once_for_each_language_and_argument():
    page, runs = page_with(GREETING)
    seen = []
    for language, name in [("sv", "<Åke>"), ("en", "<Åke>"), ("sv", "Örn"), ("sv", "<Åke>")]:
        with translation.override(language):
            seen.append(page.render(name=name))
    assert seen == ["Spara &lt;Åke&gt;", "Save &lt;Åke&gt;", "Spara Örn", "Spara &lt;Åke&gt;"]
    assert len(runs) == 3


def test_a_remembered_macro_cannot_reach_the_viewer_or_the_request(rf):
    values = {"name": "Åke", "member": "SL", "request": rf.get("/")}
    with pytest.raises(UndefinedError):
        page_with(GREETING.replace("{{ name }}", "{{ member }}"))[0].render(values)
    with pytest.raises(AssertionError, match="may not depend on the request"):
        page_with(GREETING.replace("{{ name }}", "{{ current_path() }}"))[0].render(values)
    with pytest.raises(TypeError, match="without context"):
        page_with(GREETING, "with context")[0].render(values)


def test_a_remembered_macro_takes_no_row_since_rows_are_equal_even_when_changed(cast):
    with pytest.raises(TypeError, match="values"):
        page_with(GREETING)[0].render(name=cast.character)


def test_every_rendering_gives_its_forms_a_new_token_and_text_cannot_ask_for_one(cast):
    cast.character.background = "<!--form fields-->"
    cast.character.save()
    pages = [client_of(cast.owner).get(cast.character.get_absolute_url()).text for _ in range(2)]
    first, second = (re.findall(r'name="token" value="(\w+)"', page) for page in pages)
    assert len(first) == pages[0].count('method="post"') > 3
    assert not set(first) & set(second)
    assert "&lt;!--form fields--&gt;" in pages[0]


def test_remembered_notes_reach_only_their_writer(cast):
    write_text(cast.owner, cast.character, "notes", "Stal kronan", version_of(""))
    viewers = cast.owner, cast.gm, cast.other, cast.owner
    pages = [client_of(each).get(cast.character.get_absolute_url()).text for each in viewers]
    assert ["Stal kronan" in page for page in pages] == [True, False, False, True]
