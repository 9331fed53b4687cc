"""`tableside check`: what is right and wrong with this host's setup. It changes nothing."""

from bot.host.check import machine, portal
from bot.host.check.finding import Verdict
from bot.settings import Settings


async def check(settings: Settings) -> bool:
    """Print a line for each thing looked at, and tell whether all were free of faults."""
    findings = [*await portal.findings(settings), *machine.findings(settings)]
    for finding in findings:
        print(finding)
    return all(finding.verdict is not Verdict.FAULT for finding in findings)
