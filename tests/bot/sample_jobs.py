"""Functions for a child to run. They are apart from their tests, which it would be slow to load."""

import os
import sys
import time
from pathlib import Path

from bot.job_process import report


def surroundings():
    print("noise on standard output")
    return dict(os.environ), set(sys.modules)


def count(to):
    for number in range(to):
        report(number)
    return "counted"


def wait_for(path):
    report(os.getpid())
    while not Path(path).exists():
        time.sleep(0.02)


def spin():
    while True:
        pass


def allocate(size):
    return len(bytes(size))


def crash(words):
    raise ValueError(words)
