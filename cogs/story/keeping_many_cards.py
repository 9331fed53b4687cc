"""What `/story keep` shows: its private preview, and its public line."""

from collections import Counter
from collections.abc import Sequence

from bot.cards import Button, Card, note
from bot.controls import NEVER_MIND, Control
from bot.pictures.intake import not_kept
from bot.text import join, labelled, lines, md, mention_user, small
from cogs.story.history import Found, Stretch
from rules.core import _, ngettext
from rules.core.text import and_more

SPEAKERS_SHOWN = 15

PREVIEW = Control[int, int, bool]("story.preview")
KEEP = Control[int, int, bool]("story.keep_all")
"""Take a stretch, and whether only the presser's own posts are meant."""

STOPPED = _("That is as much as one run takes, counting back from the newest.")


def preview(
    found: Found, speakers: Counter[str], stretch: Stretch, *, mine: bool, unclaimed: bool
) -> Card:
    counts = [
        md("- {}", labelled(name, str(n))) for name, n in speakers.most_common(SPEAKERS_SHOWN)
    ]
    title = ngettext("Keep {n} post?", "Keep {n} posts?", len(found.new))
    no_new = _("Bring the story up to date?") if found else _("No new posts to keep")
    whose = _("To say whose a proxy's name is, use /story edit afterwards.")
    known = ngettext("{n} was kept before.", "{n} were kept before.", found.known)
    asides = ngettext(
        "An aside out of character is left out of {n} post.",
        "Asides out of character are left out of {n} posts.",
        found.asides,
    )
    keep = KEEP.button(_("Keep"), *stretch, mine, emoji="📖", style="primary")
    cancel = NEVER_MIND.button(_("Cancel"))
    return Card(
        title if found.new else no_new,
        [
            lines(*counts, small(and_more(len(speakers) - len(counts)))),
            lines(*_changes(found), _others(found)),
            small(join(" ", [known if found.known else "", asides if found.asides else ""])),
            small(whose if unclaimed else ""),
            STOPPED if found.rest else "",
        ],
        controls=[[keep, cancel] if found or found.by_others else _go_on(found, mine=mine)],
    )


def receipt(found: Found, refused: Sequence[str], *, mine: bool) -> Card:
    done = _("✅ Kept. /story edit can leave out, trim or move any of it.")
    stopped = STOPPED if found.rest else ""
    return note(done, not_kept(refused), stopped, buttons=_go_on(found, mine=mine))


def _go_on(found: Found, *, mine: bool) -> list[Button]:
    return [PREVIEW.button(_("Earlier posts"), *found.rest, mine)] if found.rest else []


def _changes(found: Found) -> list[str]:
    edited, deleted = len(found.edited), len(found.deleted)
    return [
        ngettext("{n} edited post is updated.", "{n} edited posts are updated.", edited)
        if edited
        else "",
        ngettext("{n} deleted post is dropped.", "{n} deleted posts are dropped.", deleted)
        if deleted
        else "",
    ]


def _others(found: Found) -> str:
    left_out = ngettext(
        "{n} post by someone who has not played here is left out. They can add it themselves.",
        "{n} posts by people who have not played here are left out. They can add their own.",
        found.by_others,
    )
    return left_out if found.by_others else ""


def announcement(keeper: int, found: Found, stretch: Stretch) -> Card:
    """Let those whose posts were kept know it, since no message gets a mark."""
    kept = ngettext(
        "📖 {who} kept {n} post from here in the story.",
        "📖 {who} kept {n} posts from here in the story.",
        len(found.new),
        who=mention_user(keeper),
    )
    again = _("📖 {who} brought the story up to date.", who=mention_user(keeper))
    news = join(" ", [md(kept if found.new else again), *_changes(found), _others(found)])
    mine = PREVIEW.button(_("Add my posts"), *stretch, True)
    return note(news, buttons=[mine] if found.by_others else [])
