"""A control's `custom_id`. It sits in old messages for years, so this is a released format."""

from typing import NamedTuple, Self


def custom_id(verb: str, table: int, card: int, arg: str | int) -> str:
    return f"{verb}:{table}:{card}:{arg}"


class Address(NamedTuple):
    """What a control does, and to which card of which table. Zero means no particular one."""

    verb: str
    table: int = 0
    card: int = 0
    arg: str = ""

    def __str__(self) -> str:
        return custom_id(*self)

    @classmethod
    def parse(cls, custom_id: str) -> Self:
        """Read a `custom_id`. One of another shape becomes a verb that nothing handles."""
        match custom_id.split(":", 3):
            case [verb, table, card, arg] if table.isdecimal() and card.isdecimal():
                return cls(verb, int(table), int(card), arg)
        return cls("unknown")

    def for_form(self, contents: int, seat: str) -> str:
        """Write a form's id, with a checksum of what it holds and the seat it was opened from."""
        return f"{self}#{contents:08x}{seat}"

    @classmethod
    def parse_form(cls, custom_id: str) -> tuple[Self, str]:
        address, _, stamp = custom_id.rpartition("#")
        return (cls.parse(address), stamp[8:]) if address else (cls.parse(custom_id), "")
