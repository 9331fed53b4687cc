"""The private cards of `/library`."""

from collections.abc import Sequence

from bot.cards import Card, File
from bot.controls import Control
from bot.library import Item, ItemSummary, Kind
from bot.text import Md, clip, join, lines, md, plain, quote, small
from rules.core import _, joined, ngettext

# Each takes the key of the draft that it shows. Their verbs are on buttons already posted.
SAVE = Control[str]("playset.save")
REPLACE = Control[str]("playset.replace")
"""Save, on a preview that warned of replacing something."""
CANCEL = Control[str]("playset.cancel")

MOST_ITEMS = 200
"""Of each kind, in one server."""
_FEW = 3


def listing(kinds: Sequence[Kind], own: Sequence[ItemSummary]) -> Card:
    body = []
    for kind in kinds:
        theirs = [each for each in own if each.kind == kind.key]
        count = _("**This server's own** ({n} of {most})", n=len(theirs), most=MOST_ITEMS)
        ours = [md("- {}", join(" · ", [item.title, item.pitch])) for item in kind.built_in()]
        body.append(
            lines(
                md("### {}", kind.heading) if kinds[1:] else "",
                lines(md(_("**Built in**, in English")), *ours) if ours else "",
                md(count),
                *(md("- {}", each.title) for each in theirs),
            )
        )
    prompt = _("Use them with `/draw` and `/play`, or bring your own with `/library add`.")
    return Card(joined(["📚", _("This server's library")], " "), body, md(prompt))


def shown(kind: Kind, item: Item) -> Card:
    card = kind.card(item)
    card.prompt = small(_("The file has all of it. Edit it and add it to make your own version."))
    card.files = [kind.file(item)]
    return card


def preview(kind: Kind, item: Item, draft: str, replaces: str, left_out: Sequence[str]) -> Card:
    """Show what was read. Save remembers whether it was offered as a replacement."""
    card = kind.preview(item, draft)
    replacing = _("**[[Save]]** replaces this server's {title}.", title=replaces)
    card.prompt = lines(
        warning(_left_out(left_out)) if left_out else "",
        card.prompt,
        warning(replacing) if replaces else "",
        md(_("Does that look right? **[[Save]]** keeps it for this server.")),
        small(_("The file has all that I read. If something is wrong, edit it and add that.")),
    )
    card.files = [kind.file(item)]
    if left_out:
        card.files = [*card.files, File("left-out.txt", "\n".join(map(plain, left_out)))]
    save = (REPLACE if replaces else SAVE).button(_("Save"), draft, style="success")
    own = [button for row in card.controls if isinstance(row, list) for button in row]
    card.controls = [[save, *own, CANCEL.button(_("Cancel"), draft)]]
    return card


def warning(text: str) -> Md:
    return md("⚠️ {}", md(text))


def _left_out(left_out: Sequence[str]) -> str:
    return ngettext(
        "I left out {n} line: {lines}",
        "I left out {n} lines: {lines}",
        len(left_out),
        lines=first_few([quote(clip(line, 100)) for line in left_out[: _FEW + 1]]),
    )


def first_few(texts: Sequence[str]) -> Md:
    return join(" · ", [*texts[:_FEW], "…" if texts[_FEW:] else ""])


def saved(kind: Kind, title: str, replaces: str) -> Md:
    done = (
        _("**{title}** is saved in place of the old one.", title=title)
        if replaces
        else _("**{title}** is saved.", title=title)
    )
    return md("✅ {} {}", md(done), md(kind.use))


def removed(kind: Kind, item: Item) -> Card:
    return Card(
        body=[
            md(_("**{title}** is removed. Games that are using it carry on.", title=item.title)),
            small(_("To bring it back, add this file.")),
        ],
        files=[kind.file(item)],
    )
