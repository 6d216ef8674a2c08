"""How long work tells its caller where it has got to."""

from typing import Protocol


class Progress(Protocol):
    """Called now and then with the share done (0 to 1). It may raise to stop the work."""

    def __call__(self, done: float, stage: str, loss: float | None = None) -> None: ...


def silent(done: float, stage: str, loss: float | None = None) -> None:
    """Report to no one."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Give one stage the stretch of the whole bar from `start` to `end`."""

    def report(done: float, stage: str, loss: float | None = None) -> None:
        progress(start + done * (end - start), stage, loss)

    return report
