"""Reading an uploaded file in a child process."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.jobs import JobFailed, job_slot, run_job
from cogs.fiasco.playsets.reading_job import read_playset
from rules.core import Refusal, _
from rules.fiasco.playset import Playset

MOST_MEGABYTES = 20
MOST_SECONDS = 10
DOWNLOAD_SECONDS = 30


async def read_upload(
    name: str, download: Callable[[], Awaitable[bytes]], sender: int
) -> tuple[Playset, list[str]]:
    """Return a file's playset and the lines left out. It is downloaded when its turn comes."""
    try:
        async with job_slot(MOST_SECONDS, sender):
            data = await asyncio.wait_for(download(), DOWNLOAD_SECONDS)
            return await run_job(read_playset, name, data, seconds=MOST_SECONDS)
    except TimeoutError:
        raise Refusal(_("That file took too long to arrive. Please attach it again.")) from None
    except JobFailed:
        raise Refusal(
            _(
                "That file takes too much time or memory to read. "
                "Paste the playset's tables into a text file, and add that."
            )
        ) from None


def check_size(size: int) -> None:
    if size > MOST_MEGABYTES * 2**20:
        raise Refusal(
            _(
                "That file is over {most} MB. "
                "Print just the playset's tables to a new PDF, or paste them into a text file.",
                most=MOST_MEGABYTES,
            )
        )
