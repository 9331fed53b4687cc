"""Fireside's forms."""

from bot.cards import Option
from bot.forms import Choice, Form, Text
from bot.press import Press
from cogs.fireside.controls import (
    AID,
    CHARACTER,
    DETAILS,
    INTERFERE,
    LAST_WORD,
    NEXT_STEP,
    OVERSTRESSED,
    OWN_PREMISE,
)
from cogs.fireside.roll_cards import opposition_option
from rules.core import _, joined, pgettext
from rules.fireside.actions import FACTORS, Ruling
from rules.fireside.opposition import would_attack
from rules.fireside.pieces import (
    LONGEST_NAME,
    LONGEST_PREMISE,
    LONGEST_TEXT,
    LONGEST_TRAIT,
    TALENTS,
    Action,
    Premise,
    Sheet,
)
from rules.fireside.premises import HEADINGS
from rules.fireside.state import Fireside
from rules.fireside.terms import LABELS, RISKS


def character(sheet: Sheet | None) -> Form:
    typed = sheet.model_dump() if sheet else {}

    def trait(key: str, label: str, hint: str, example: str) -> Text:
        return Text(key, label, typed.get(key, ""), LONGEST_TRAIT, hint, example, required=False)

    fields = [
        Text("name", _("Name"), typed.get("name", ""), LONGEST_NAME),
        trait("role", _("Role"), _("An adjective and a noun."), _("Jumpy smuggler")),
        Text(
            "talents",
            _("Talents"),
            "\n".join(typed.get("talents", [])),
            limit=TALENTS * (LONGEST_TRAIT + 1),
            hint=_("Three narrow ones, one on each line. One that fits a roll adds a die."),
            example=_("Picking locks\nTall tales\nKnowing when to run"),
            required=False,
            long=True,
        ),
        trait(
            "flaw",
            _("Flaw"),
            _("It bites now and then, and the GM will use it."),
            _("Can't refuse a bet"),
        ),
        trait(
            "something",
            _("Something"),
            _("The treasured thing that goes everywhere with you."),
            _("A brass key"),
        ),
    ]
    return CHARACTER.form(_("Your character"), fields)


def premise_fields(premise: Premise) -> list[Text]:
    def passage(key: str, text: str) -> Text:
        return Text(key, HEADINGS[key], text, LONGEST_PREMISE, required=False, long=True)

    hint = _("Just the name. One press then adds it as a monster.")
    return [
        passage("place", premise.place),
        passage("trouble", premise.trouble),
        Text("villain", HEADINGS["villain"], premise.villain, LONGEST_NAME, hint, required=False),
        passage("motive", premise.motive),
        passage("opening", premise.opening),
    ]


def own_premise(premise: Premise) -> Form:
    return OWN_PREMISE.form(_("The premise"), premise_fields(premise)).editing()


def pledge(verb: str, roller: str, *, one_from_overstress: bool) -> Form:
    if verb == AID.verb:
        control, title = AID, _("Aid, for 1 stress")
        effect = _("This gives {who} one die.", who=roller)
    else:
        control, title = INTERFERE, _("Interfere, for 1 stress")
        effect = _("This costs {who} one die.", who=roller)
    note = [effect, _("You take 1 stress when the dice fall, and can withdraw until then.")]
    if one_from_overstress:
        note.append(_("⚠️ You are at 4 stress, so this will overstress you."))
    hint = _("Or leave this empty, and say it aloud.")
    how = Text("how", _("How?"), limit=LONGEST_TEXT, hint=hint, required=False, long=True)
    return control.form(title, [how], note=joined(note, " "))


def last_word(game: Fireside, action: Action) -> Form:
    risks = [Option(label, risk) for risk, label in RISKS.items()]
    hint = _("A monster or danger sets the stakes instead.")
    fields = [Choice("risk", _("Risk"), risks, [action.risk], "radio", hint, required=True)]
    standing = game.standing()
    if standing:
        opposition = [opposition_option(game, key) for key in (None, *standing)]
        against = [] if game.undecided(action) else [str(action.against or 0)]
        attacking = ["attack"] * would_attack(game, action)
        hint = _("A monster takes 1 stress unless it fails.")
        attack = [Option(_("This is an attack"), "attack", hint)]
        fields += [
            Choice("against", _("Opposition"), opposition, against, required=bool(against)),
            Choice("attack", LABELS["attack"], attack, attacking, "checks"),
        ]
    factors = [Option(LABELS[factor], factor) for factor in FACTORS]
    hint = _("What you tick does not count in this roll, and costs nothing.")
    fields.append(Choice("struck", _("Strike"), factors, action.struck, "checks", hint))
    return LAST_WORD.form(_("The GM's last word"), fields).editing()


def ruling(press: Press) -> Ruling:
    """Read what the GM changed in the form of their last word."""
    changed = Ruling()
    for risk in RISKS:
        if risk == press.text("risk"):
            changed["risk"] = risk
    if press.text("against"):
        changed["against"] = int(press.text("against")) or None
    if "attack" in press.answers:
        changed["attack"] = bool(press.picks("attack"))
    if "struck" in press.answers:
        changed["struck"] = press.picks("struck")
    return changed


def details(action: Action) -> Form:
    """Ask what a roll is for, if nobody has said, and which item it uses."""
    fields = []
    if not action.what:
        label, example = _("What are you trying?"), _("Slip past the guard")
        fields.append(Text("what", label, limit=LONGEST_TEXT, example=example, required=False))
    if "item" in action.counted() or not fields:
        fields.append(Text("item", _("With which item?"), limit=LONGEST_TRAIT, required=False))
    return DETAILS.form(_("A few words for the story"), fields)


def next_step() -> Form:
    label, hint = _("What do you try next?"), _("It has the same risk and opposition.")
    what = Text("what", label, limit=LONGEST_TEXT, hint=hint, required=False)
    return NEXT_STEP.form(_("Next step"), [what])


def overstress(*, leaves: bool) -> Form:
    title, hint = _("Play on"), _("It stays on the sheet; stress goes to 0.")
    if leaves:
        title, hint = _("Leave the story"), _("You then make a new character.")
    what = Text(
        "what",
        pgettext("a question on a form", "What happened?"),
        limit=LONGEST_TEXT,
        hint=hint,
        long=True,
    )
    return OVERSTRESSED.form(title, [what], "leave" if leaves else "stay")
