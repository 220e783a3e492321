"""The Swedish catalog: extract its messages from the source, update it, check it and compile it."""

import ast
import io
import os
import re
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po
from jinja2 import TemplateSyntaxError

CATALOG = Path("locale/sv/LC_MESSAGES/django.po")

# Babel's own header holds dates, which would change the file at every run.
_HEADER = rb"""msgid ""
msgstr ""
"Language: sv\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""
_KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")},
    "gettext_noop": None,
}
_JINJA = "jinja2.ext:babel_extract"
_JINJA_OPTIONS = {
    "extensions": "jinja2.ext.i18n,jinja2.ext.do,jinja2.ext.loopcontrols",
    "newstyle_gettext": "true",
    "trimmed": "true",
    "silent": "false",
}
# A lone % counts too: it breaks a message that is formatted, as all in templates are.
_PLACEHOLDER = re.compile(r"%%|%\(\w+\)[-+.\d]*[a-z]|%[sd]?|\{[^{}]*\}")


class UnreadableError(Exception):
    """A source file or the catalog does not parse."""


def extract_messages(root: Path) -> Catalog:
    """Every message of the packages and templates under `root`, untranslated."""
    catalog = Catalog(locale="sv", fuzzy=False)
    for file in _sources(root):
        name = file.relative_to(root).as_posix()
        method, options = (_python_calls, {}) if file.suffix == ".py" else (_JINJA, _JINJA_OPTIONS)
        try:
            found = extract_from_file(method, file, _KEYWORDS, options=options)
        except TemplateSyntaxError as error:
            raise UnreadableError(f"{name}:{error.lineno} does not parse: {error.message}") from error
        except SyntaxError as error:
            raise UnreadableError(f"{name} does not parse: {error}") from error
        for line, message, _comments, context in found:
            catalog.add(message, locations=[(name, line)], context=context)
    return catalog


def update_catalog(root: Path) -> None:
    """Add new messages and drop unused ones. A fuzzy translation counts as none."""
    catalog, old = extract_messages(root), _read(root / CATALOG)
    for message in _messages(catalog):
        known = old.get(message.id, message.context)
        if known and not known.fuzzy and known.pluralizable == message.pluralizable:
            message.string = known.string
            message.user_comments = known.user_comments
    body = io.BytesIO()
    write_po(body, catalog, width=0, no_location=True, omit_header=True, sort_output=True)
    _replace(root / CATALOG, (_HEADER + body.getvalue()).rstrip() + b"\n")


def catalog_problems(root: Path) -> list[str]:
    used, catalog = extract_messages(root), _read(root / CATALOG)
    problems = []
    for message in _messages(used):
        if problem := _problem(message, catalog.get(message.id, message.context)):
            file, line = message.locations[0]
            problems.append(f"{problem}: {message.id!r} ({file}:{line})")
    unused = [entry for entry in _messages(catalog) if not used.get(entry.id, entry.context)]
    return problems + [f"unused: {entry.id!r}" for entry in [*unused, *catalog.obsolete.values()]]


def compile_catalog(source: Path, target: Path) -> None:
    compiled = io.BytesIO()
    write_mo(compiled, _read(source))
    _replace(target, compiled.getvalue())


def _sources(root: Path) -> Iterator[Path]:
    for marker in sorted(root.glob("*/__init__.py")):
        if marker.parent.name != "tests":
            yield from sorted(marker.parent.rglob("*.py"))
    for pattern in ("*.html", "*.txt"):
        yield from sorted((root / "templates").rglob(pattern))


def _python_calls(file: Any, keywords: Container[str], comment_tags: Any, options: Any) -> Iterator[Any]:
    """A Babel extractor. Babel's own misses the calls inside f-strings, before Python 3.12."""
    for call in ast.walk(ast.parse(file.read())):
        match call:
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in keywords:
                texts = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
                yield call.lineno, name, tuple(text if isinstance(text, str) else None for text in texts), []


def _messages(catalog: Catalog) -> list[Message]:
    return [message for message in catalog if message.id]  # The first is the header.


def _problem(message: Message, entry: Message | None) -> str | None:
    if entry is None or _forms(entry.id) != _forms(message.id):
        return "missing"
    originals, translations = _forms(message.id), _forms(entry.string or "")
    if entry.fuzzy or len(translations) != len(originals) or not all(text.strip() for text in translations):
        return "untranslated"
    # "One point" may become "%(count)s poäng": a singular may use the placeholders of its plural.
    for original, translation in zip(originals, translations, strict=True):
        if _placeholders(translation) not in (_placeholders(original), _placeholders(originals[-1])):
            return "placeholders differ"
    return None


def _forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)


def _placeholders(text: str) -> tuple[set[str], list[str]]:
    """The named ones, which may move and repeat, and the others in their order."""
    found = [placeholder for placeholder in _PLACEHOLDER.findall(text) if placeholder != "%%"]
    unnamed = [placeholder for placeholder in found if placeholder in ("%", "%s", "%d", "{}")]
    return set(found), unnamed


def _read(file: Path) -> Catalog:
    if not file.exists():
        return Catalog(locale="sv")
    try:
        with file.open("rb") as stream:
            return read_po(stream, locale="sv", abort_invalid=True)
    except PoFileError as error:
        raise UnreadableError(f"{file} does not parse: {error}") from error


def _replace(file: Path, content: bytes) -> None:
    """Write so that another process sees the old file or the new, never a part."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{os.getpid()}.{file.name}")
    draft.write_bytes(content)
    draft.replace(file)
