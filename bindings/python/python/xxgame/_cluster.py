"""Runs the jobs of a search on a `concurrent.futures` executor.

The library cuts the jobs and checks the reports. To this module both are only text.
"""

import uuid
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from queue import Empty, SimpleQueue

from ._errors import Error, WorkerError

# Enough to keep thousands of cores busy, and few enough to cancel in a moment.
MOST_SUBMITTED = 4096
# Submitting in short turns leaves room for reports, checkpoints and Ctrl-C.
SUBMITTED_A_TURN = 64
WAIT_SECONDS = 0.05


class Dispatcher:
    def __init__(self, executor: Executor, run_job: Callable[[str, str], str]) -> None:
        self.executor = executor
        self.run_job = run_job
        self.waiting: deque[str] = deque()
        self.submitted: dict[Future[str], None] = {}
        self.done: SimpleQueue[Future[str]] = SimpleQueue()

    def replace_jobs(self, jobs: list[str]) -> None:
        """Cancels the earlier jobs, the last first so that none starts meanwhile."""
        while self.submitted:
            self.submitted.popitem()[0].cancel()
        self.waiting, self.done = deque(jobs), SimpleQueue()

    def next_report(self) -> str | None:
        """The report of a finished job, if one comes within a moment."""
        try:
            room = min(MOST_SUBMITTED - len(self.submitted), SUBMITTED_A_TURN, len(self.waiting))
            for _ in range(room):
                # Dask takes calls with equal arguments for one task, even one that is cancelled.
                future = self.executor.submit(
                    self.run_job, self.waiting.popleft(), uuid.uuid4().hex
                )
                self.submitted[future] = None
                future.add_done_callback(self.done.put)
            future = self.done.get(timeout=0 if room == SUBMITTED_A_TURN else WAIT_SECONDS)
            del self.submitted[future]
            return future.result()
        except Empty:
            return None
        except Error:
            raise
        except Exception as error:
            raise WorkerError(f"the executor failed: {error!r}; mend it and solve again") from error
