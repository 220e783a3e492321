"""PostgreSQL's full-text search, in Swedish and English at once."""

from typing import Any

from django.contrib.postgres.search import SearchVectorField
from django.db.models import Func, GeneratedField

from accounts.models import SWEDISH


def words_sql(text_sql: str) -> str:
    """Each word as it stands, and its Swedish and English stems."""
    # Left in, these marks make the parser see tags, paths and addresses, and miss the words in them.
    marks = "<>/.@_-&~:"
    spaced = f"translate(normalize({text_sql}), '{marks}', '{' ' * len(marks)}')"
    folded = f'lower({spaced} COLLATE "{SWEDISH}")'
    vectors = (f"to_tsvector('{language}', {folded})" for language in ("simple", "swedish", "english"))
    return f"({' || '.join(vectors)})"


class Words(Func):
    """The words of some text columns. Changing its SQL calls for a migration that rebuilds what is stored."""

    output_field = SearchVectorField()

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **options: Any) -> tuple[str, list[Any]]:
        columns = [compiler.compile(column) for column in self.get_source_expressions()]
        text = " || ' ' || ".join(f"coalesce({sql}, '')" for sql, _params in columns)
        sql = words_sql(text)
        return sql, [param for _sql, params in columns for param in params] * sql.count(text)


def stored_words(*columns: Any) -> GeneratedField:
    """A column that PostgreSQL keeps current. Give it a `GinIndex`.

    An index on the expression alone is not enough: for a common word PostgreSQL reads the table instead, and
    would parse every row again.
    """
    return GeneratedField(expression=Words(*columns), output_field=SearchVectorField(), db_persist=True)
