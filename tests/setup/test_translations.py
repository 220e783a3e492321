import gettext
import io
import os

import pytest
from django.apps import AppConfig
from django.core.management import CommandError, call_command

from dunkel.translations import CATALOG, catalog_problems, extract_messages, update_catalog

SHIELD = 'msgid "Shield"\nmsgstr "Sköld"'


@pytest.fixture
def project(tmp_path, settings):
    settings.BASE_DIR = tmp_path

    def write(python="", template="", catalog=""):
        files = {
            "pyproject.toml": "",
            "game/__init__.py": python,
            "tests/__init__.py": '_("Only in a test")',
            "templates/game/page.html": template,
            CATALOG: catalog,
        }
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return tmp_path

    return write


def test_every_way_to_mark_a_message_is_extracted(project):
    root = project(
        python='f"{_(\'a\')}!"; _(name); translation.gettext("b")\n'
        'gettext_lazy("c"); gettext_noop("d"); ngettext("e", "es", n)\n'
        'ngettext_lazy("f", "fs", "n"); pgettext("verb", "g"); pgettext_lazy("noun", "g")\n',
        template='{{ _("h %(x)s", x=1) }} {{ pgettext("noun", "i") }} {% trans %}\n  j\n  k\n{% endtrans %}'
        "{% trans n=2 %}l{% pluralize %}{{ n }} ls{% endtrans %}",
    )
    assert {(message.context, message.id) for message in extract_messages(root) if message.id} == {
        *((None, text) for text in ["a", "b", "c", "d", ("e", "es"), ("f", "fs")]),
        *((None, text) for text in ["h %(x)s", "j k", ("l", "%(n)s ls")]),
        *[("verb", "g"), ("noun", "g"), ("noun", "i")],
    }


def test_updating_keeps_translations_adds_and_drops_entries_and_is_stable(project):
    long = "word " * 40
    root = project(
        python=f'_("{long}"); _("Shield"); _("Axe")',
        catalog=f'{SHIELD}\n\nmsgid "Gone"\nmsgstr "Borta"\n\n#, fuzzy\nmsgid "Axe"\nmsgstr "Yxa?"',
    )
    update_catalog(root)
    first = (root / CATALOG).read_text()
    entries = first.strip().split("\n\n")[1:]
    assert entries == ['msgid "Axe"\nmsgstr ""', SHIELD, f'msgid "{long}"\nmsgstr ""']
    update_catalog(root)
    assert (root / CATALOG).read_text() == first


@pytest.mark.parametrize(
    ("python", "catalog", "problem"),
    [
        ('_("Shield")', "", "missing"),
        ('pgettext("verb", "Shield")', SHIELD, "missing"),
        ('ngettext("Shield", "Shields", n)', SHIELD, "missing"),
        ('_("Shield")', 'msgid "Shield"\nmsgstr ""', "untranslated"),
        ('_("Shield")', f"#, fuzzy\n{SHIELD}", "untranslated"),
        ('ngettext("a", "b", n)', 'msgid "a"\nmsgid_plural "b"\nmsgstr[0] "x"\nmsgstr[1] ""', "untranslated"),
        ("", SHIELD, "unused"),
        ("", '#~ msgid "Shield"\n#~ msgstr "Sköld"', "unused"),
        ('_("%(name)s hits")', 'msgid "%(name)s hits"\nmsgstr "%(namn)s träffar"', "placeholders differ"),
        ('_("{name} hits")', 'msgid "{name} hits"\nmsgstr "Träff"', "placeholders differ"),
        ('_("%s and %s")', 'msgid "%s and %s"\nmsgstr "%s"', "placeholders differ"),
        ('_("Half")', 'msgid "Half"\nmsgstr "50 %"', "placeholders differ"),
    ],
)
def test_the_check_fails_on_an_incomplete_catalog(project, python, catalog, problem):
    project(python=python, catalog=catalog)
    output = io.StringIO()
    with pytest.raises(CommandError, match="to fix"):
        call_command("translations", check=True, stdout=output)
    assert output.getvalue().startswith(problem)


def test_named_placeholders_may_change_places(project):
    catalog = 'msgid "%(a)s hits %(b)s"\nmsgstr "%(b)s träffas av %(a)s"'
    assert catalog_problems(project(python='_("%(a)s hits %(b)s")', catalog=catalog)) == []


def test_a_template_that_does_not_parse_is_named(project):
    project(template="\n{% if %}")
    with pytest.raises(CommandError, match=r"templates/game/page\.html:2 does not parse"):
        call_command("translations", check=True)


def test_an_edited_catalog_is_compiled_at_the_next_start(project, settings):
    for swedish in ("Sköld", "Bucklare"):
        root = project(catalog=SHIELD.replace("Sköld", swedish))
        settings.LOCALE_PATHS = [root / "locale"]
        AppConfig.create("dunkel")
        compiled = (root / CATALOG).with_suffix(".mo")
        assert gettext.GNUTranslations(io.BytesIO(compiled.read_bytes())).gettext("Shield") == swedish
        os.utime(compiled, (0, 0))
