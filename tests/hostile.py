"""Text that does harm if it is taken for markup or a format string, and the signs that it was."""

from selectolax.lexbor import LexborHTMLParser

# Short, to fit in a name.
HOSTILE = "\"'><i id=x>{name}{0.x}%(x)s{"
LONG_HOSTILE = (
    f"{HOSTILE} </textarea><script>alert(1)</script> <img src=x onerror=alert(1)> {{{{7*7}}}}"
    " [a](javascript:alert(1)) <javascript:alert(1)>"
)


def assert_inert(reply, where):
    assert reply.status_code < 500, where
    if not reply.get("Content-Type", "").startswith("text/html"):
        return
    page = LexborHTMLParser(reply.content)
    assert not page.css("#x, style, [style], script:not([src])"), where
    for node in page.css("*"):
        for name, value in node.attributes.items():
            assert not name.startswith("on"), where
            assert name not in ("href", "src", "action") or "javascript:" not in (value or "")[:20], where
    assert "&lt;i id=x" not in page.text(), f"Escaped twice in {where}"
