"""The process that checks a large export, which takes many times its size in memory."""

import pickle
import sys

from bot.child import limit_myself
from bot.db.sizes import MB
from cogs.table.export.checking import Checked, check
from rules.core import Refusal

MOST_SECONDS = 120
MOST_MEMORY = 1536 * MB


def main() -> None:
    limit_myself(MOST_SECONDS, MOST_MEMORY)
    games, data = pickle.load(sys.stdin.buffer)  # noqa: S301 (from the bot)
    answer: Checked | Refusal
    try:
        answer = check(data, games)
    except Refusal as refusal:
        answer = refusal
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    main()
