"""Forms: what a cog asks for, the modal that asks it, and the answers that come back."""

import json
import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

import discord
from discord import ui

from bot.cards import Option
from bot.messages.custom_id import Address
from bot.messages.layout import select_options
from bot.text import clip, escape, plain, size

Answers = dict[str, list[str]]
"""Each field's text or chosen values, by key."""

LONGEST_INPUT = 4000


@dataclass(slots=True)
class Text:
    """A box to type in."""

    key: str
    label: str
    value: str = ""
    limit: int = LONGEST_INPUT
    hint: str = ""
    example: str = ""
    required: bool = True
    long: bool = False

    def prefilled(self) -> list[str]:
        return [plain(self.value)[:LONGEST_INPUT]]


@dataclass(slots=True)
class Choice:
    """Options to pick from: `radio` takes 2 to 10, `checks` 1 to 10, and the menus 1 to 25."""

    key: str
    label: str
    options: Sequence[Option]
    chosen: Sequence[str] = ()
    style: Literal["radio", "checks", "menu", "multi"] = "menu"
    hint: str = ""
    required: bool = False

    def prefilled(self) -> list[str]:
        return [option.value for option in self.options if option.value in self.chosen]


@dataclass(slots=True)
class FileField:
    """A file to attach, which comes back in `press.uploads`."""

    key: str
    label: str
    hint: str = ""
    required: bool = True

    def prefilled(self) -> list[str]:
        return []


@dataclass(slots=True)
class Picker:
    """One of the server's people or channels, which comes back as its id."""

    key: str
    label: str
    kind: Literal["user", "channel"]
    hint: str = ""
    required: bool = True

    def prefilled(self) -> list[str]:
        return []


Field = Text | Choice | FileField | Picker


class Filled(Answers):
    """A form's answers, read as a `Press` reads them."""

    def text(self, key: str) -> str:
        return "".join(self.picks(key))

    def picks(self, key: str) -> list[str]:
        return self.get(key, [])


@dataclass(slots=True)
class Form:
    """Up to five fields, the note counting as one. `Control.form` makes one."""

    title: str
    verb: str
    fields: Sequence[Field]
    note: str = ""
    arg: str = ""
    """Comes back as `press.arg`, in place of the pressed control's."""
    edits: Collection[str] = ()
    """The keys of the fields that are among the answers only if they were changed."""

    def editing(self, *, besides: str = "") -> Self:
        """Mark a form as showing stored values, which may change while it is open.

        Its answers then hold only the fields that were changed. `filled` supplies the others.
        """
        return replace(self, edits={field.key for field in self.fields} - {besides})

    def filled(self, answers: Answers) -> Filled:
        """Lay answers over this form's values. Build the form afresh, inside the move."""
        return Filled({field.key: field.prefilled() for field in self.fields} | answers)


def modal(form: Form, address: Address, draft: Answers, seat: str = "") -> ui.Modal:
    """Build the form, with a refused `draft` typed back in."""
    built = ui.Modal(title=clip(form.title, 45), custom_id=str(address))
    if form.note:
        built.add_item(ui.TextDisplay(clip(escape(form.note), 2000)))
    for field in form.fields:
        typed = draft.get(field.key)
        item = _item(field, typed)
        if field.key in form.edits:
            item.id = _checksum(field.key, field.prefilled())  # Discord sends it back
        hint = clip(field.hint, 100) or None
        built.add_item(ui.Label(text=clip(field.label, 45), description=hint, component=item))
    # A phone shows what a form's id held the first time, so other contents need another id.
    contents = zlib.crc32(json.dumps(built.to_components()).encode())
    built.custom_id = address.for_form(contents, seat)
    built.stop()  # layout only, so that a form outlives a restart
    return built


def _item(field: Field, typed: list[str] | None) -> ui.Item[ui.Modal]:
    if isinstance(field, Picker):
        picker = ui.UserSelect if field.kind == "user" else ui.ChannelSelect
        return picker(custom_id=field.key, required=field.required, min_values=int(field.required))
    if isinstance(field, FileField):
        return ui.FileUpload(custom_id=field.key, required=field.required)
    return _text(field, typed) if isinstance(field, Text) else _choice(field, typed)


def _text(field: Text, typed: list[str] | None) -> ui.Item[ui.Modal]:
    value = "".join(field.prefilled() if typed is None else typed)[:LONGEST_INPUT]
    if not field.long:
        value = " ".join(value.splitlines())  # which Discord refuses in a one-line box
    return ui.TextInput(
        custom_id=field.key,
        default=value or None,
        placeholder=clip(field.example, 100) or None,
        max_length=min(max(field.limit, size(value)), LONGEST_INPUT),
        required=field.required,
        style=discord.TextStyle.long if field.long else discord.TextStyle.short,
    )


def _choice(field: Choice, typed: list[str] | None) -> ui.Item[ui.Modal]:
    options = select_options(field.options, field.chosen if typed is None else typed)
    key, required = field.key, field.required
    group: ui.RadioGroup[ui.Modal] | ui.CheckboxGroup[ui.Modal]
    match field.style:
        case "menu" | "multi":
            most = len(options) if field.style == "multi" else 1
            return ui.Select(
                custom_id=key,
                options=options,
                required=required,
                min_values=int(required),
                max_values=most,
            )
        case "radio":
            group = ui.RadioGroup(custom_id=key, required=required)
        case "checks":
            group = ui.CheckboxGroup(
                custom_id=key, required=required, min_values=int(required), max_values=len(options)
            )
    for one in options:
        group.add_option(
            label=one.label, value=one.value, description=one.description, default=one.default
        )
    return group


def _checksum(key: str, values: Iterable[str]) -> int:
    """Make a component's id from a field's value, ignoring the spacing that an app may trim."""
    lines = [line.strip() for value in sorted(values) for line in value.splitlines()]
    return zlib.crc32("\n".join([key, *filter(None, lines)]).encode(errors="replace")) >> 1


def read_answers(labels: Iterable[Mapping[str, Any]]) -> Answers:
    """Read a submitted form, without those of its `edits` that were left as they opened."""
    answers = {}
    for field in (label["component"] for label in labels if "component" in label):
        key = field["custom_id"]
        values = field.get("values") or list(filter(None, [field.get("value")]))
        if field.get("id") != _checksum(key, values):
            answers[key] = values
    return answers
