"""Time limits and progress: a bar, log messages, or the caller's own function."""

import logging
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, Literal, NamedTuple, NoReturn, TypeAlias

from ._errors import InputError, StoppedError

if TYPE_CHECKING:
    from tqdm import tqdm

Kind: TypeAlias = Literal["task", "boards", "search", "bound", "notice"]

log = logging.getLogger("xxgame")

BAR_DELAY_SECONDS = 0.5


@dataclass(frozen=True)
class Progress:
    """One step of a long call, as a `progress` function gets it."""

    kind: Kind
    """`task`: work on a table or a census. `boards`: work through an array. `search`: the nodes
    of the current bound. `bound`: a length was ruled out. `notice`: something to know."""
    message: str
    done: int
    total: int
    """For a search, an estimate."""


ShowProgress: TypeAlias = bool | Callable[[Progress], object]


class Limits(NamedTuple):
    """What the native half needs to know of one call."""

    time_limit: float | None
    threads: int | None
    listener: Callable[[Kind, str, int, int], object]


class Bars:
    """Draws bars on a terminal or in a notebook, and logs the rest."""

    def __init__(self, is_wanted: bool) -> None:
        self.is_wanted = is_wanted
        self.bars: dict[Kind, tqdm[NoReturn]] = {}

    def __call__(self, step: Progress) -> None:
        if step.kind in ("notice", "bound"):
            log.log(logging.WARNING if step.kind == "notice" else logging.INFO, step.message)
        elif step.kind != "search" and step.done == step.total:
            if step.kind in self.bars:
                self.bars.pop(step.kind).close()
        elif self.is_wanted and is_watched():
            if step.kind not in self.bars:
                # Without widgets tqdm warns, and draws the same bar as text.
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    from tqdm.auto import tqdm

                self.bars[step.kind] = tqdm(
                    total=step.total,
                    leave=False,
                    delay=BAR_DELAY_SECONDS,
                    miniters=0,
                    bar_format="{l_bar}{bar}| {elapsed}",
                )
            bar = self.bars[step.kind]
            bar.total = step.total
            bar.set_description(step.message, refresh=False)
            bar.update(step.done - bar.n)

    def close(self) -> None:
        for bar in self.bars.values():
            bar.close()


def is_watched() -> bool:
    """Whether a person sees standard error. A notebook's is no terminal."""
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


@contextmanager
def watched(
    time_limit: float | None, threads: int | None, progress: ShowProgress
) -> Iterator[Limits]:
    """The limits of one call. Its bars go when it ends."""
    if time_limit is not None and not (isinstance(time_limit, Real) and time_limit > 0):
        raise InputError(f"time_limit must be a number of seconds above 0, not {time_limit!r}")
    bars = Bars(is_wanted=bool(progress))
    show = progress if callable(progress) else bars
    try:
        yield Limits(time_limit, threads, lambda *fields: show(Progress(*fields)))
    finally:
        bars.close()


@contextmanager
def watched_task(
    time_limit: float | None, threads: int | None, progress: ShowProgress
) -> Iterator[Limits]:
    """The same for a build, a proof or a census, which the library's time limit leaves out."""
    started = time.monotonic()
    with watched(time_limit, threads, progress) as limits:

        def listener(kind: Kind, message: str, done: int, total: int) -> None:
            if time_limit and done < total and time.monotonic() - started > time_limit:
                raise StoppedError(f"the time limit was reached while {message}", 0)
            limits.listener(kind, message, done, total)

        yield limits._replace(listener=listener)
