"""The process that works out odds, so that no roll can stall the bot or take its memory.

The roll comes on standard input, and the odds of each of its parts leave on standard output.
Nothing that this module imports may import Discord, which would slow every answer.
"""

import _thread
import random
import signal
import sys
import threading
import time
from contextlib import suppress

from bot.child import limit_myself
from rules.core import Line, Model, Refusal
from rules.dice import Odds, Roll, parse_all
from rules.dice.odds import sampled

EXACT_SECONDS = 1.0
SAMPLING_SECONDS = 1.0
MOST_SECONDS = 20
MOST_MEMORY = 512 * 2**20


class Answer(Model):
    """The odds of each roll, or why one of them has none."""

    odds: list[Odds] = []
    refusal: Line | None = None


def answer(text: str) -> Answer:
    rolls = parse_all(text)
    found = _exactly(rolls)
    seconds = SAMPLING_SECONDS / max(len(rolls) - len(found), 1)
    try:
        return Answer(odds=[found.get(n) or _sample(roll, seconds) for n, roll in enumerate(rolls)])
    except Refusal as refusal:
        return Answer(refusal=Line(parts=list(refusal.phrases)))


def _exactly(rolls: tuple[Roll, ...]) -> dict[int, Odds]:
    """Work out as many as time allows, the shortest first."""
    from rules.dice.exact import TooHard, exact  # not at the top: the bot imports this module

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


if __name__ == "__main__":
    limit_myself(MOST_SECONDS, MOST_MEMORY)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a service starts with it ignored
    sys.stdout.buffer.write(answer(sys.stdin.buffer.read().decode()).model_dump_json().encode())
