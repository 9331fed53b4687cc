"""The notebook's cards. None is in play, so each is drawn afresh for whoever asks."""

from typing import Any

from bot.cards import Button, Card, Option
from bot.engine.move import Move
from bot.paging import page_of
from bot.prose import excerpt, in_chat
from bot.text import Md, clip, join, lines, md, small
from cogs.notebook import controls
from cogs.notebook.controls import Tab
from cogs.notebook.words import KINDS, headline
from rules.core import _, pgettext
from rules.core import notebook as rules
from rules.core.notebook import Entry, Notebook
from rules.core.text import dots

PAGE_SIZE = 6
PHONE_LINE = 38
"""About as many characters as a phone shows across a card."""
ROOM_IN_THE_CHAT = 12 * PHONE_LINE

TITLE = _("Notebook")
SECRETS = _("Secrets")
EMPTY = _(
    "Nothing is written here yet. Press **[[Add]]** to note a person, a place, an open question, "
    "or a clock that fills as trouble nears."
)


def on_tab(notebook: Notebook, tab: Tab) -> Notebook:
    return {
        number: entry
        for number, entry in notebook.items()
        if tab in ("all", entry.kind) or (tab == "secret" and entry.secret)
    }


def index(notebook: Notebook, found: Notebook, tab: Tab, page: int, sought: str) -> Card:
    """Draw a page of what was `found`, out of all that the reader may see of the `notebook`."""
    shown = page_of(list(found.items()), PAGE_SIZE, page)
    nothing = _("Nothing in the notebook has those words.") if sought else md(EMPTY)
    body = [lines(*(_line(entry) for _number, entry in shown.items)) or nothing]
    if shown.last:
        body.append(small(_("Page {page} of {pages}", page=shown.number + 1, pages=shown.last + 1)))
    options = [_option(number, entry) for number, entry in shown.items]
    writing = [controls.ADD.button(_("Add"), tab, emoji="✏️", style="primary")]
    if notebook:
        writing.append(controls.SEARCH.button(_("Search"), emoji="🔎"))
    return Card(
        join(" ", ["📓", _heading(tab, sought)]),
        body,
        controls=[
            controls.PICK.menu(_("Open an entry…"), options) if options else [],
            shown.buttons(lambda label, to: controls.PAGE.button(label, tab, to, sought)),
            _tab_buttons(notebook, None if sought else tab),
            writing,
        ],
    )


def _heading(tab: Tab, sought: str) -> str:
    if sought:
        return join(" · ", [TITLE, _("“{words}”", words=sought)])
    if tab == "all":
        return TITLE
    return join(" · ", [TITLE, SECRETS if tab == "secret" else KINDS[tab].many])


def _tab_buttons(notebook: Notebook, current: Tab | None) -> list[Button]:
    labels: dict[Tab, str] = {"all": pgettext("notebook", "All")}
    for kind, label in KINDS.items():
        labels[kind] = label.many
    labels["secret"] = SECRETS
    return [
        controls.LIST.button(label, tab)
        for tab, label in labels.items()
        if tab != current and on_tab(notebook, tab)
    ]


def _emoji(entry: Entry) -> str:
    return KINDS[entry.kind].emoji + ("🔒" if entry.secret else "")


def _line(entry: Entry) -> Md:
    name = md("{} **{}**", _emoji(entry), headline(entry, clip(entry.name, PHONE_LINE)))
    return lines(name, small(excerpt(entry.text, PHONE_LINE)))


def _option(number: int, entry: Entry) -> Option:
    return Option(entry.name, str(number), _kind(entry))


def _kind(entry: Entry) -> str:
    kind = KINDS[entry.kind].one
    return _("{kind}, secret", kind=kind) if entry.secret else kind


def for_the_table(number: int, entry: Entry, news: str) -> Card:
    """Draw a public entry for the chat, with the `news` of why it is there."""
    opening = controls.OPEN.button(pgettext("notebook", "Open"), number, emoji="📓")
    text = excerpt(entry.text, ROOM_IN_THE_CHAT)
    return _entry(entry, text, news, [[*_clock_buttons(number, entry), opening]])


def for_the_reader(now: Move[Any], number: int, entry: Entry) -> Card:
    """Draw an entry in private, with the buttons that its reader may use."""
    game, turn = now.game, now.turn
    in_play, upkeep = [], []
    if rules.may_change(game, turn, entry):
        in_play += _clock_buttons(number, entry)
        if entry.kind == "question":
            label = _("Reopen") if entry.answered else _("Mark answered")
            in_play.append(controls.ANSWERED.button(label, number, not entry.answered))
        upkeep.append(controls.EDIT.button(_("Edit"), number, entry.secret))
    if entry.secret:
        in_play.append(controls.SECRET.button(_("Reveal"), number, False, style="primary"))
        footnote = _("[[Reveal]] lets the table read all of it.")
    else:
        in_play.append(controls.SHOW.button(_("Show the table"), number))
        footnote = _("Added by {who}", who=now.table.name_of(entry.author))
        if rules.keeps_secrets(game, turn.roster, turn.seat):
            upkeep.append(controls.SECRET.button(_("Make secret"), number, True))
    if rules.may_remove(game, turn, entry):
        upkeep.append(controls.ASK_TO_REMOVE.button(_("Remove"), number))
    back = controls.LIST.button(TITLE, "all", emoji="📓")
    return _entry(entry, in_chat(entry.text), footnote, [in_play, upkeep, [back]])


def _entry(entry: Entry, text: str, footnote: str, buttons: list[list[Button]]) -> Card:
    return Card(
        md("{} {}", _emoji(entry), entry.name),
        [_progress(entry), text, small(join(" · ", [_kind(entry), footnote]))],
        controls=buttons,
    )


def _progress(entry: Entry) -> str:
    if entry.kind != "clock":
        return md("**{}**", _("Answered")) if entry.answered else ""
    count = _("{filled} of {size}", filled=entry.filled, size=entry.size)
    dial = dots(entry.filled, entry.size)
    return join(" ", [md("**{}**", count), dial, "" if entry.is_open else _("It is full.")])


def _clock_buttons(number: int, entry: Entry) -> list[Button]:
    if entry.kind != "clock":
        return []
    at, full = entry.filled, not entry.is_open
    return [
        controls.CLOCK.button("−", number, at, at - 1, disabled=not at),
        controls.CLOCK.button("+", number, at, at + 1, style="primary", disabled=full),
    ]


def moved(who: str, clock: Entry) -> str:
    if not clock.is_open:
        return _("{who} filled the clock “{name}”.", who=who, name=clock.name)
    return _(
        "{who} set the clock “{name}” to {filled} of {size}.",
        who=who,
        name=clock.name,
        filled=clock.filled,
        size=clock.size,
    )
