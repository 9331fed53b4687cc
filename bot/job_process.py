"""The child's side of `bot.jobs`. It imports only the standard library, so as to start quickly.

A pickled call comes on standard input. Messages leave on standard output, each a length and a
pickled pair: any number of reports, then a result, a refusal or a failure.
"""

import os
import pickle
import sys
import traceback
from contextlib import suppress
from io import BytesIO
from typing import Any, BinaryIO

HEADER = 8

_pipe: BinaryIO | None = None


def report(value: object) -> None:
    """Hand a value to the job's `progress`: how far it has got, or a finished piece.

    This waits while the bot is busy with an earlier large one. Outside a job it does nothing.
    """
    _send("report", value)


def main(seconds: int, memory: int) -> None:
    global _pipe
    _pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing that a library prints is taken for a message
    _limit(seconds, memory)
    try:
        function, args = pickle.load(sys.stdin.buffer)  # noqa: S301 (from the bot)
        _send("result", function(*args))
    except Exception as error:
        from rules.core import Refusal

        if isinstance(error, Refusal):
            _send("refusal", error)
        else:  # without its message, which may quote what people wrote
            frames = "".join(traceback.format_tb(error.__traceback__, limit=-5))
            _send("failure", f"{type(error).__name__}\n{frames}")


def _limit(seconds: int, memory: int) -> None:
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds, resource.RLIMIT_AS: memory}
        for kind, most in limits.items():
            with suppress(ValueError, OSError):  # macOS, or a host with a lower limit already
                resource.setrlimit(kind, (most, most))


def _send(kind: str, value: object) -> None:
    if _pipe:
        message = BytesIO()
        _Pickler(message).dump((kind, value))
        _pipe.write(message.tell().to_bytes(HEADER))
        _pipe.write(message.getbuffer())
        _pipe.flush()


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:  # noqa: ANN401 (as pickle declares it)
        # By default an exception is rebuilt by `__init__(*args)`, which few subclasses can take.
        if isinstance(value, Exception):
            return _exception, (type(value), value.args), vars(value)
        return NotImplemented


def _exception(kind: type[Exception], args: tuple[object, ...]) -> Exception:
    return kind.__new__(kind, *args)
