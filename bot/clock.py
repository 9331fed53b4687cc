"""The time in seconds, showing it, and waking a `discord.ext.tasks` loop early."""

from datetime import timedelta
from typing import Any

import discord
from discord.ext import tasks

from bot.text import Md

HOUR = 3600
DAY = 24 * HOUR


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


def timestamp(moment: int, style: discord.utils.TimestampStyle) -> Md:
    """Write a moment for Discord to show in each reader's own time zone."""
    return Md(f"<t:{moment}:{style}>")


def wake_in(timer: tasks.Loop[Any], seconds: float) -> None:
    """Run a loop's next round this long from now. By itself, it counts from its last round."""
    if planned := timer.next_iteration:
        last = planned - timedelta(seconds=timer.seconds or 0)
        passed = (discord.utils.utcnow() - last).total_seconds()
        timer.change_interval(seconds=max(passed, 0) + seconds)
