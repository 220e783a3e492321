"""A journey keeps a person's pace: each step begins and ends on a page that has come to rest.

A page is at rest when it has loaded, is not being left, has the reply to its forms, and shows all that has
been committed. `expect` waits by itself. Every other call is made to wait here, so no journey can forget to.
"""

from contextlib import contextmanager
from functools import wraps
from pathlib import Path

from playwright.sync_api import Error, Keyboard, Locator, Page

from campaign.models import Member

_WATCH = Path(__file__).with_name("pace.js")
_DEEDS = """click dblclick tap fill clear press press_sequentially type check uncheck select_option
    set_input_files goto reload go_back go_forward"""
_LOOKS = """evaluate evaluate_all screenshot content title inner_text inner_html text_content input_value
    count all all_inner_texts all_text_contents get_attribute bounding_box is_visible is_hidden is_checked"""

_paced = []  # Browser contexts.


def await_rest(page):
    if page.context not in _paced:
        return
    try:
        page.wait_for_function("() => window.isStill?.() ?? true", polling=10)
        # Only now has the page's own request been committed.
        members = Member.objects.select_related("campaign")
        committed = {f"{member.pk} {member.role}": member.revision for member in members}
        committed |= {f"{each.pk} {each.role} tv": each.campaign.public_revision for each in members}
        page.wait_for_function("committed => window.isAtRest?.(committed) ?? true", arg=committed, polling=10)
    except Error:
        if not page.is_closed():
            raise


@contextmanager
def paced(context):
    context.add_init_script(path=_WATCH)
    _paced.append(context)
    yield
    _paced.remove(context)


@contextmanager
def hurried(page):
    """For a test of what happens before the page is at rest, as when it holds back a form's reply."""
    _paced.remove(page.context)
    try:
        yield
    finally:
        _paced.append(page.context)


def _pages_of(owner):
    if isinstance(owner, Keyboard):
        return [page for context in _paced for page in context.pages if page.keyboard is owner]
    return [owner.page if isinstance(owner, Locator) else owner]


def _waiting(call, afterwards):
    @wraps(call)
    def step(owner, *args, **options):
        pages = _pages_of(owner)
        for page in pages:
            await_rest(page)
        result = call(owner, *args, **options)
        for page in pages if afterwards else []:
            await_rest(page)
        return result

    return step


def make_steps_wait(patch):
    for kind in Page, Locator, Keyboard:
        for names, afterwards in (_DEEDS, True), (_LOOKS, False):
            for name in filter(vars(kind).__contains__, names.split()):
                patch.setattr(kind, name, _waiting(getattr(kind, name), afterwards))
