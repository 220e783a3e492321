from django.core.management.base import OutputWrapper


class Percentages:
    """A `Progress` that prints a line for each tenth of the way."""

    def __init__(self, output: OutputWrapper) -> None:
        output.style_func = None  # Not the red of an error.
        self._output = output
        self._shown = -1

    def __call__(self, table: str, done: int, total: int) -> None:
        if (tenths := 10 * done // total) > self._shown:
            self._shown = tenths
            self._output.write(f"{100 * done // total:3d}%  {done:,} of {total:,} rows  {table}")
            self._output.flush()
