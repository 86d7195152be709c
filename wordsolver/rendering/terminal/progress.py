"""The progress bar."""

import time

from rich import progress_bar
from rich.console import Console
from rich.table import Table
from rich.text import Text

from wordsolver.rendering.escaping import printable

_SECONDS_BETWEEN_DRAWS = 0.1


class ProgressBar:
    """One line on standard error, erased by `close`. Close it before writing anything to the terminal.

    It is drawn only from `update`, so no thread competes with the search.
    """

    def __init__(self) -> None:
        # Most runs end before they need a bar.
        from rich.live import Live

        self._live = Live(
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._task: str | None = None
        self._due = 0.0

    def update(self, task: str, done: int, total: int | None) -> None:
        """Show how far the task is. `total` is None when it is not known."""
        now = time.monotonic()
        if task == self._task and now < self._due:
            return
        self._task, self._due = task, now + _SECONDS_BETWEEN_DRAWS
        line = Table.grid(padding=(0, 1))
        line.add_row(
            Text(printable(task), no_wrap=True),
            progress_bar.ProgressBar(total or None, done, width=min(30, self._live.console.width // 3)),
            Text(f"{min(100 * done // total, 100)}%" if total else f"{done:,}", no_wrap=True),
        )
        self._live.update(line)
        self._live.start()
        self._live.refresh()

    def close(self) -> None:
        self._live.stop()
