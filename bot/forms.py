"""Forms: what a cog asks for, the modal that asks it, and the answers that come back."""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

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


@dataclass(slots=True)
class Form:
    """Up to five fields, the note counting as one. `Control.form` makes one."""

    title: str
    verb: str
    fields: Sequence[Text | Choice]
    note: str = ""
    arg: str = ""
    """Comes back as `press.arg`, in place of the pressed control's."""


def modal(form: Form, address: Address, draft: Answers, seat: str = "") -> ui.Modal:
    """Build the form, with a refused `draft` typed back in."""
    built = ui.Modal(title=clip(form.title, 45), custom_id=str(address))
    if form.note:
        built.add_item(ui.TextDisplay(clip(escape(form.note), 2000)))
    for field in form.fields:
        typed = draft.get(field.key)
        item = _text(field, typed) if isinstance(field, Text) else _choice(field, typed)
        hint = clip(field.hint, 100) or None
        built.add_item(ui.Label(text=clip(field.label, 45), description=hint, component=item))
    # A phone shows what a form's id held the first time, so other contents need another id.
    contents = zlib.crc32(json.dumps(built.to_components()).encode())
    built.custom_id = address.for_form(contents, seat)
    built.stop()  # layout only, so that a form outlives a restart
    return built


def _text(field: Text, typed: list[str] | None) -> ui.Item[ui.Modal]:
    value = (plain(field.value) if typed is None else "".join(typed))[:LONGEST_INPUT]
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


def read_answers(labels: Iterable[Mapping[str, Any]]) -> Answers:
    fields = (label["component"] for label in labels if "component" in label)
    return {
        field["custom_id"]: field.get("values") or list(filter(None, [field.get("value")]))
        for field in fields
    }
