"""The moves that write on sheets: making and agreeing characters, the template, and notes."""

from collections.abc import Sequence

from rules.core import Id, Refusal, Seat, Turn, Words, _, fold, joined, tidy
from rules.fiction_first.character import (
    BELONGINGS,
    LONGEST_BELONGINGS,
    LONGEST_ENTRY,
    LONGEST_FACT,
    LONGEST_FACTS,
    LONGEST_NAME,
    LONGEST_REQUEST,
    NAME,
    OTHER,
    ChangeRequest,
    Character,
    Fact,
    Review,
    SheetEntry,
    labelled,
    length,
    worded,
)
from rules.fiction_first.game import FictionFirst
from rules.fiction_first.labels import Labels, Spoken, spellings
from rules.fiction_first.paste import PastedSheet, each_quoted, read_sheet, read_template
from rules.fiction_first.text import letters_of

_A_NOTE = _("A note")


def labels(game: FictionFirst, seat: Seat) -> list[str]:
    """Return the template's labels, then any that this sheet has kept from an older template."""
    current = {letters_of(label) for label in game.template}
    kept = [fact.label for fact in game.sheet(seat).facts if letters_of(fact.label) not in current]
    return game.template + kept


def as_typed(game: FictionFirst, seat: Seat, spoken: Spoken | None = None) -> str:
    """Return a sheet's facts as the lines that `write` reads, with a blank for each one missing."""
    texts = {letters_of(fact.label): fact.text for fact in game.sheet(seat).facts}
    words = spellings(labels(game, seat), spoken)
    return "\n".join(f"{word}: {texts.get(letters_of(label), '')}" for label, word in words.items())


def write(
    game: FictionFirst,
    turn: Turn,
    name: str,
    belongings: str,
    typed: str,
    spoken: Spoken | None = None,
) -> list[str]:
    """Make the mover's character, for the GM to agree, or edit it, which is only announced.

    Return what its player should be told about lines that did not go where they were typed.
    """
    order = labels(game, turn.seat)
    saved = {letters_of(fact.label): fact.text for fact in game.sheet(turn.seat).facts}
    known = Labels(order, spoken)
    reading = read_sheet(
        typed, known, {k: saved[letters_of(k)] for k in order if letters_of(k) in saved}
    )
    name = _name(name, reading)
    belongings = _either(BELONGINGS, belongings, reading.texts, LONGEST_BELONGINGS)
    remarks = _keep_the_rest(reading, other := known.named(OTHER) or OTHER)
    texts = reading.texts
    facts = [Fact(label=k, text=texts[k]) for k in dict.fromkeys([*order, other]) if k in texts]
    if length(facts) > LONGEST_FACTS:
        raise Refusal(
            _(
                "Those facts are {length} characters. Keep to {limit}.",
                length=length(facts),
                limit=LONGEST_FACTS,
            )
        )

    character = game.join(turn.seat)
    before = character.model_copy()
    character.name, character.belongings, character.facts = name, belongings, facts
    if before.name:
        _announce(game, turn, before)
    else:
        _introduce(game, turn)
    return remarks


def _introduce(game: FictionFirst, turn: Turn) -> None:
    who = game.who(turn.seat)
    # Those who are there from the start need no entrance: the cast introduces them.
    turn.record(
        _("{who} joins the story.", who=who), style="paragraph" if game.evening else "aside"
    )
    if turn.by_gm:
        turn.say(_("{who} joins the story, played by the GM.", who=who))
    else:
        game.characters[turn.seat].review = Review(id=turn.new_id())


def _announce(game: FictionFirst, turn: Turn, old: Character) -> None:
    character, who = game.characters[turn.seat], game.who(turn.seat)
    before, after = _fields(old), _fields(character)
    if after == before:
        raise Refusal(_("Your sheet says that already, so nothing has changed."))
    if character.review:
        character.review.request, turn.passes = None, True
    was = who.model_copy(update={"character": old.name})
    if old.name != character.name:
        turn.record(_("{was} is now called {who}.", was=was, who=who))
    turn.say(_("The sheet for {who} has changed.", who=was))
    changed = [label for label in after | before if after.get(label) != before.get(label)]
    for label in changed:
        text = turn.words(after[label]) if after.get(label) else _("(now blank)")
        turn.say(labelled(label, text), style="detail")
    what = joined([worded(label) for label in changed])
    turn.describe(_("The sheet for {who} was edited: {labels}.", who=was, labels=what))
    kept = {fold(fact.line) for fact in character.facts}
    game.lapse(turn, turn.seat, {fact.line for fact in old.facts if fold(fact.line) not in kept})


def under_review(game: FictionFirst, turn: Turn, number: Id) -> Review:
    """Return a review that the GM has still to finish."""
    turn.require(turn.gm, refusal=_("Only the GM agrees a new character. You can play meanwhile."))
    for character in game.characters.values():
        if character.review and character.review.id == number and not character.review.approved:
            return character.review
    raise Refusal(_("That character is no longer waiting for approval."))


def approve(game: FictionFirst, turn: Turn, number: Id) -> None:
    review = under_review(game, turn, number)
    review.approved, review.request = True, None
    turn.say(_("The GM approves {who}.", who=game.who(game.reviews()[number])))


def request_changes(game: FictionFirst, turn: Turn, number: Id, text: str) -> None:
    review = under_review(game, turn, number)
    text = tidy(
        text, _("“{words}”", words=_("What should change?")), LONGEST_REQUEST, required=True
    )
    if not review.request or review.request.text != text:
        review.request = ChangeRequest(by=turn.person, text=text)
    turn.passes = True
    turn.describe(_("The GM asked for changes to {who}.", who=game.who(game.reviews()[number])))


def template(game: FictionFirst, turn: Turn) -> list[str]:
    turn.require(turn.gm, refusal=_("Only the GM changes the template."))
    return game.template


def set_template(game: FictionFirst, turn: Turn, typed: str, spoken: Spoken | None = None) -> None:
    """Change the labels of the facts. Existing sheets keep their text."""
    before = template(game, turn)
    ours = {word: label for label, word in spellings(before, spoken).items()}
    game.template = read_template("\n".join(ours.get(word, word) for word in read_template(typed)))
    if game.template == before:
        raise Refusal(_("The template says that already, so nothing has changed."))
    asked = joined([worded(label) for label in game.template])
    turn.say(_("Sheets now ask for: {labels}. What is already written stays.", labels=asked))


def add_note(game: FictionFirst, turn: Turn, text: str, player: Seat | None = None) -> None:
    """Record a wound, a spell or an item on a sheet, in public."""
    seat = _noted(game, turn, player)
    text = tidy(text, _A_NOTE, LONGEST_ENTRY, required=True)
    if fold(text) in (fold(note.text) for note in game.sheet(seat).notes):
        raise Refusal(_("{who} already has that note.", who=game.who(seat)))
    by = None if seat == turn.seat else turn.person
    game.add_entry(seat, SheetEntry(label="Note", text=text, by=by))
    game.begin_evening(turn)
    turn.tell(_("Now true of {who}: “{words}”", who=game.who(seat), words=turn.words(text)))


def remove_note(game: FictionFirst, turn: Turn, which: str, player: Seat | None = None) -> None:
    """Remove the note that has this text, or the only one that has these words in it."""
    seat = _noted(game, turn, player)
    which = tidy(which, _A_NOTE, LONGEST_ENTRY, required=True)
    note = find_entry(game, seat, game.sheet(seat).notes, which)
    character = game.characters[seat]
    character.entries = [entry for entry in character.entries if entry is not note]
    game.begin_evening(turn)
    words = Words.by(turn.roster.person(seat) if note.by is None else note.by, note.text)
    turn.tell(_("No longer true of {who}: “{words}”", who=game.who(seat), words=words))
    game.lapse(turn, seat, {note.line})


def find_entry(
    game: FictionFirst, seat: Seat, entries: Sequence[SheetEntry], words: str
) -> SheetEntry:
    """Return the entry that has this text, or the only one that has these words in it."""
    folded, words = {fold(entry.text): entry for entry in entries}, fold(words)
    found = [words] if words in folded else [text for text in folded if words in text]
    who = game.who(seat)
    if not found:
        raise Refusal(_("{who} has no note with those words. /sheet lists them all.", who=who))
    if len(found) > 1:
        raise Refusal(
            _("{who} has several notes with those words. /sheet lists them all.", who=who)
        )
    return folded[found[0]]


def _noted(game: FictionFirst, turn: Turn, player: Seat | None) -> Seat:
    seat = turn.seat if player is None else player
    turn.require(seat, turn.gm, refusal=_("Only that player or the GM changes a sheet's notes."))
    if seat == turn.gm and seat not in game.characters:
        raise Refusal(_("You have no character of your own. Name the player whose sheet it is."))
    game.require_living(seat)
    return seat


def _name(boxed: str, reading: PastedSheet) -> str:
    """Take the name from its box, its line or the sheet's title. Any other title is kept."""
    name = _either(NAME, boxed, reading.texts, LONGEST_NAME)
    title = tidy(reading.title, worded(NAME), LONGEST_NAME)
    if name and not set(map(fold, title.split())) <= set(map(fold, name.split())):
        reading.unplaced.insert(0, title)
    if not (name or title):
        raise Refusal(_("Your character needs a name."))
    return name or title


def _keep_the_rest(reading: PastedSheet, label: str) -> list[str]:
    """Put the lines that fit no label under `label`, and return what to say about them."""
    remarks: list[str] = []
    if reading.unplaced:
        lines = each_quoted(reading.unplaced)
        text = "; ".join(filter(None, [reading.texts.get(label), *reading.unplaced]))
        if len(text) > LONGEST_FACT:
            raise Refusal(
                _(
                    "Over {limit} characters fit no label. Shorten or label these: {lines}",
                    limit=LONGEST_FACT,
                    lines=lines,
                )
            )
        if text := tidy(text, worded(label), LONGEST_FACT):
            reading.texts[label] = text
            remarks.append(
                _(
                    "This fits no label, so it is on your sheet under “{label}”: {lines}",
                    label=worded(label),
                    lines=lines,
                )
            )
    for under, nested in reading.nested.items():
        lines = each_quoted(nested)
        remarks.append(_("Read as part of “{label}”: {lines}", label=worded(under), lines=lines))
    if reading.left_out:
        remarks.append(_("Left out as a heading: {lines}", lines=each_quoted(reading.left_out)))
    return remarks


def _either(label: str, boxed: str, read: dict[str, str], limit: int) -> str:
    """Take the name or the belongings from their own box or from the pasted sheet."""
    what = worded(label)
    boxed, pasted = tidy(boxed, what, limit), tidy(read.get(label, ""), what, limit)
    if boxed and pasted and fold(boxed) != fold(pasted):
        raise Refusal(
            _(
                "The {label} box says “{boxed}” and the sheet says “{pasted}”. "
                "They differ, so clear one.",
                label=what,
                boxed=boxed,
                pasted=pasted,
            )
        )
    return boxed or pasted


def _fields(character: Character) -> dict[str, str]:
    facts = {fact.label: fact.text for fact in character.facts}
    return {NAME: character.name, BELONGINGS: character.belongings} | facts
