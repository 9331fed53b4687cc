"""A control, declared once: its verb and the types of its arguments. Both sides use that.

    GIVE = Control[Seat]("fiasco.give")

    GIVE.button(name, seat)                                    # on a card

    @GIVE.pressed
    async def give(self, press: Press, to: Seat) -> None: ...  # in the cog

A verb and its arguments sit in old messages for years, so neither may change once released.
"""

from collections.abc import Callable, Coroutine, Sequence
from functools import cached_property, wraps
from typing import Any, Generic, Literal, TypeVar, get_args

from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypeVarTuple, Unpack

from bot.book.edition import Format
from bot.cards import Button, Menu, Option
from bot.forms import Field, Form
from rules.core import Refusal, _

Args = TypeVarTuple("Args", default=Unpack[tuple[()]])
Picked = TypeVar("Picked")
C = TypeVar("C")
P = TypeVar("P")
Method = Callable[[C, P, *Args], Coroutine[Any, Any, None]]

UNKNOWN = _("I don't know that one. It may be from a newer Tableside; try /table show or /help.")
_SPELT: dict[str, bool | None] = {"+": True, "-": False, "": None}
_SPELLINGS = {value: text for text, value in _SPELT.items()}


class Control(Generic[*Args]):
    """A button, and the form of the same verb. A form that is refused reopens by its button."""

    def __init__(self, verb: str) -> None:
        self.verb = verb

    def button(
        self,
        label: str,
        *args: *Args,
        emoji: str | None = None,
        style: Literal["secondary", "primary", "success", "danger"] = "secondary",
        disabled: bool = False,
    ) -> Button:
        return Button(label, self.verb, _write(args), emoji, style, disabled)

    def form(self, title: str, fields: Sequence[Field], *args: *Args, note: str = "") -> Form:
        return Form(title, self.verb, fields, note, _write(args))

    def pressed(self, method: Method[C, P, *Args]) -> Method[C, P, *Args]:
        """Make a cog's method handle this control. It gets the press, then the arguments."""
        return self._handling("controls", method)

    def submitted(self, method: Method[C, P, *Args]) -> Method[C, P, *Args]:
        """Make a cog's method handle this control's form."""
        return self._handling("submits", method)

    def _handling(self, kind: str, method: Method[C, P, *Args]) -> Method[C, P, *Args]:
        run: Callable[..., Coroutine[Any, Any, None]] = method

        @wraps(method)
        def handle(cog: C, press: Any, *args: object) -> Coroutine[Any, Any, None]:  # noqa: ANN401
            if not args and press.address.verb == self.verb:
                return run(cog, press, *self.read(press.arg, press.choice))
            return run(cog, press, *args)

        setattr(handle, kind, (*getattr(method, kind, ()), self.verb))
        return handle

    def read(self, arg: str, choice: str) -> list[object]:
        """Return the arguments that came over the wire, as their types."""
        texts = self._split(arg, choice)
        try:
            return [read(text) for read, text in zip(self._readers, texts, strict=True)]
        except (ValidationError, ValueError):
            raise Refusal(UNKNOWN) from None

    def _split(self, arg: str, choice: str) -> list[str]:
        return _split(arg, len(self._readers))

    @cached_property
    def _readers(self) -> list[Callable[[str], object]]:
        # Python notes the types of `Control[...]` only once `__init__` has returned.
        return [_reader(kind) for kind in get_args(getattr(self, "__orig_class__", None))]


class Dropdown(Control[Picked, *Args], Generic[Picked, *Args]):
    """A menu. Its first type is that of the option picked."""

    def menu(self, placeholder: str, options: Sequence[Option], *args: *Args) -> Menu:
        return Menu(placeholder, self.verb, options, _write(args))

    def _split(self, arg: str, choice: str) -> list[str]:
        return [choice, *_split(arg, len(self._readers) - 1)]


def _write(args: Sequence[object]) -> str:
    return ":".join(map(_spell, args)) if args else ""


def _spell(arg: object) -> str:
    return _SPELLINGS[arg] if arg is None or isinstance(arg, bool) else str(arg)


def _split(arg: str, count: int) -> list[str]:
    """Take missing arguments as empty, so that a control can gain one that is optional."""
    return [*arg.split(":", count - 1), *[""] * count][:count]


def _reader(kind: type) -> Callable[[str], object]:
    if kind is str:
        return str
    adapter = TypeAdapter[object](kind)
    return lambda text: adapter.validate_python(_SPELT.get(text, text))


# The controls that any game's cards may carry.

HELP = Control[str]("help.open")
"""Takes a game's key."""
MENU = Control("menu.open")
OPTIONS = Control[str]("menu.options")
"""Asks for the options of a command in the menu. Takes its name, and then a question mark."""
ROLL = Control("table.roll")
START = Control[str]("table.start")
"""Takes a game's key."""
ASK_TO_JOIN = Control("table.ask_to_join")
STOP_WAITING = Control("table.stop_waiting")
NUDGE = Control("table.nudge")
LANGUAGE = Control[str]("language.set")
TELL = Control("story.tell")
EDIT_STORY = Control("story.edit")
EDIT = Control[str]("form.edit")
"""Takes the address of a refused form."""
NEVER_MIND = Control("confirm.cancel")
BOOK_AS = Control[Format, bool]("story.book_as")
"""Takes a format, and whether the whole story is meant even if one chapter is chosen."""
COVER = Control("picture.show_cover")

MENU_BUTTON = MENU.button(_("Menu"), emoji="🗂️")
NUDGE_BUTTON = NUDGE.button(_("Nudge"), emoji="👋")
WHAT_HAPPENED = TELL.button(_("What happened?"), emoji="📖")
