"""The job that works out odds: exactly if that is quick, and otherwise by sampling.

Nothing that this module imports may import Discord, which would slow every answer.
"""

import _thread
import random
import signal
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from rules.dice import Odds, Roll
from rules.dice.odds import sampled

EXACT_SECONDS = 1.0
SAMPLING_SECONDS = 1.0


def odds_of(rolls: Sequence[Roll]) -> list[Odds]:
    found = _exactly(rolls)
    seconds = SAMPLING_SECONDS / max(len(rolls) - len(found), 1)
    return [found.get(n) or _sample(roll, seconds) for n, roll in enumerate(rolls)]


def _exactly(rolls: Sequence[Roll]) -> dict[int, Odds]:
    """Work out as many as time allows, the shortest first."""
    from rules.dice.exact import TooHard, exact  # not at the top: the bot imports this module

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a service starts with it ignored
    found = {}
    done = threading.Event()
    clock = threading.Thread(target=_interrupt_at, args=(time.process_time() + EXACT_SECONDS, done))
    with suppress(KeyboardInterrupt):
        clock.start()
        try:
            for n, roll in sorted(enumerate(rolls), key=lambda pair: len(pair[1].echo())):
                with suppress(TooHard, MemoryError, RecursionError):
                    found[n] = exact(roll)
        finally:
            done.set()
            clock.join()
    return found


def _interrupt_at(deadline: float, done: threading.Event) -> None:
    # Processor time, so that a busy machine gives the same answer as an idle one.
    while not done.wait(0.02):
        if time.process_time() > deadline:
            _thread.interrupt_main()
            return


def _sample(roll: Roll, seconds: float) -> Odds:
    chance = random.Random()  # noqa: S311 (nobody plays with these dice)
    deadline = time.process_time() + seconds
    return sampled(
        roll,
        dice=lambda sides: int(chance.random() * sides) + 1,
        draw=lambda faces, count: chance.choices(faces, k=count),
        enough=lambda: time.process_time() > deadline,
    )
