"""The notebook's forms, and reading them back."""

from bot.cards import Option
from bot.forms import Choice, Filled, Form, Text
from bot.press import Press
from cogs.notebook import controls
from cogs.notebook.controls import Tab
from cogs.notebook.words import KINDS
from rules.core import _, pgettext
from rules.core.notebook import CLOCK_SIZES, LONGEST_NAME, LONGEST_TEXT, Entry, Kind, Typed

USUAL_CLOCK = 6
LONGEST_SEARCH = 50
"""It must fit in the id of a button that turns the page."""
PUBLIC = _("Everyone at the table can read this.")


def add(tab: Tab, name: str, *, may_hide: bool) -> Form:
    fields, title = _fields(Typed(_kind(tab), name)), _("Add to the notebook")
    if not may_hide:
        return controls.ADD.form(title, fields, tab, note=PUBLIC)
    hide = Option(_("Keep it secret"), "secret", _("Only you can see it, until you reveal it."))
    ticked = ["secret"] if tab == "secret" else []
    fields.append(Choice("secret", pgettext("notebook", "Secret"), [hide], ticked, "checks"))
    return controls.ADD.form(title, fields, tab)


def edit(number: int, entry: Entry) -> Form:
    fields = _fields(Typed(entry.kind, entry.name, entry.text, entry.size))
    note = "" if entry.secret else PUBLIC
    return controls.EDIT.form(
        _("Edit the entry"), fields, number, entry.secret, note=note
    ).editing()


def search() -> Form:
    words = Text("words", _("A name, or words from an entry"), limit=LONGEST_SEARCH)
    return controls.SEARCH.form(_("Search the notebook"), [words])


def typed(press: Press | Filled) -> Typed:
    size = next((size for size in CLOCK_SIZES if str(size) == press.text("size")), 0)
    return Typed(_kind(press.text("kind")), press.text("name"), press.text("text"), size)


def _kind(key: str) -> Kind:
    return next((kind for kind in KINDS if kind == key), "person")


def _fields(start: Typed) -> list[Text | Choice]:
    kinds = [Option(label.one, kind) for kind, label in KINDS.items()]
    sizes = [Option(str(size), str(size)) for size in CLOCK_SIZES]
    return [
        Text("name", _("Name"), start.name, LONGEST_NAME),
        Choice("kind", _("What is it?"), kinds, [start.kind], "radio", required=True),
        Text("text", _("What to remember"), start.text, LONGEST_TEXT, required=False, long=True),
        Choice("size", _("Segments, if it is a clock"), sizes, [str(start.size or USUAL_CLOCK)]),
    ]
