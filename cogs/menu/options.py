"""A command's options as a form, and that form's answers as the command takes them."""

from discord import AppCommandOptionType as Kind
from discord.app_commands import Parameter

from bot.cards import Option
from bot.forms import Choice, Field, FileField, Picker, Text
from bot.menu import Command, label_of
from bot.messages.internals import read_options, suggestions_for
from bot.press import Press
from rules.core import Phrase, Refusal, _

MOST_FIELDS = 5
LARGEST = 2**53 - 1
"""Discord's bound on a number that has none of its own."""
SWITCHES = "switches"
"""The key of the one field for all the options that are off unless asked for."""
YES_OR_NO = [Option(_("Yes"), "yes"), Option(_("No"), "no")]


async def fields(press: Press, command: Command) -> list[Field]:
    """Make a field of each option; and where there is room, a list of what it would suggest."""
    asked = [each for each in command.parameters if not _is_switch(each)]
    switches = [_option(each) for each in command.parameters if _is_switch(each)]
    room = MOST_FIELDS - len(asked) - bool(switches)
    made: list[Field] = []
    for option in asked:
        suggested = []
        if room and option.autocomplete and press.interaction:
            suggested = await suggestions_for(command, option.name, press.interaction)
        made.append(_field(option, required=option.required and not suggested))
        if suggested:
            room -= 1
            listed = {each.value: Option(each.name, str(each.value)) for each in suggested}
            made.append(Choice(_list_of(option), _("Or pick one"), list(listed.values())))
    if switches:
        made.append(Choice(SWITCHES, _("Options"), switches, style="checks"))
    return made


def _field(option: Parameter, *, required: bool) -> Field:
    key, label, hint = option.name, label_of(option), Phrase(option.description)
    if option.type is Kind.attachment:
        return FileField(key, label, hint, required)
    if option.type in (Kind.user, Kind.channel):
        return Picker(key, label, "user" if option.type is Kind.user else "channel", hint, required)
    if option.choices or option.type is Kind.boolean:
        choices = [Option(Phrase(each.name), str(each.value)) for each in option.choices]
        return Choice(key, label, choices or YES_OR_NO, hint=hint, required=required)
    return Text(key, label, hint=hint, required=required)


async def read(press: Press, command: Command) -> dict[str, object]:
    values: dict[Parameter, object] = {}
    for option in command.parameters:
        if typed := press.text(option.name).strip() or press.text(_list_of(option)):
            values[option] = _value(option, typed)
        elif option.name in press.picks(SWITCHES):
            values[option] = True
        elif option.required:
            raise Refusal(_("Fill in “{field}”.", field=label_of(option)))
    return await read_options(command, values, press.interaction) if press.interaction else {}


def _value(option: Parameter, typed: str) -> object:
    if option.type is Kind.boolean:
        return typed == "yes"
    if option.type is not Kind.integer:
        return typed
    least = -LARGEST if option.min_value is None else int(option.min_value)
    most = LARGEST if option.max_value is None else int(option.max_value)
    try:
        if least <= (number := int(typed.replace("\N{MINUS SIGN}", "-"))) <= most:
            return number
    except ValueError:
        pass
    raise Refusal(
        _(
            "“{field}” takes a whole number from {least} to {most}.",
            field=label_of(option),
            least=least,
            most=most,
        )
    )


def _is_switch(option: Parameter) -> bool:
    return option.default is False


def _option(switch: Parameter) -> Option:
    return Option(label_of(switch), switch.name, Phrase(switch.description))


def _list_of(option: Parameter) -> str:
    return f"{option.name}.list"
