"""One line of the check."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    """How serious a finding is. Only a fault fails the check."""

    OK = "ok"
    NOTE = "note"
    FAULT = "FAULT"


class Finding(NamedTuple):
    """One result of the check. If something is wrong, its text ends with the fix."""

    verdict: Verdict
    subject: str
    text: str

    def __str__(self) -> str:
        line = f"{self.verdict:5}  {self.subject}: {self.text}"
        # A server's name is someone else's text, and must not steer the terminal.
        return "".join(each if each.isprintable() else " " for each in line)


OK, NOTE, FAULT = Verdict
