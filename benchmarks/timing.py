"""Times several ways of doing one job, in turn, and keeps the best of each."""

import gc
import math
import time
from collections.abc import Callable, Mapping

# Does the job so many times, and returns the seconds that took.
Timer = Callable[[int], float]

BATCH_SECONDS = 0.01
# A contender that has used this much time stops after its third round.
BUDGET_SECONDS = 0.5


def repeat(job: Callable[[], object]) -> Timer:
    """Counts this thread's CPU time, garbage collection and freeing included."""

    def timer(count: int) -> float:
        gc.collect()
        start = time.thread_time()
        for _ in range(count):
            job()
        return time.thread_time() - start

    return timer


def race(timers: Mapping[str, Timer], rounds: int) -> dict[str, float]:
    """The seconds that each contender needs to do its job once."""
    # The collector stays on, but no contender pays to scan what others left alive.
    gc.collect()
    gc.freeze()
    try:
        best = {name: timer(1) for name, timer in timers.items()}
        spent = dict(best)
        for finished in range(1, rounds):
            for name, timer in timers.items():
                if finished < 3 or spent[name] < BUDGET_SECONDS:
                    count = math.ceil(BATCH_SECONDS / max(best[name], 1e-7))
                    seconds = timer(count)
                    spent[name] += seconds
                    best[name] = min(best[name], seconds / count)
        return best
    finally:
        gc.unfreeze()
