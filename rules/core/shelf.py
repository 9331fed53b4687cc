"""The parts of a state that a move seldom changes, stored apart so that it need not write them.

    entries: Shelved[list[Entry]]                     # a long list of frozen items
    definition: Shelved[Definition]                   # one frozen model
    results: EachShelved[MutableMapping[Id, Result]]  # each value by itself

In the state's JSON each is a reference, by hash, to its own JSON on the table's shelf. To the
rules, and in an export, they are plain values.
"""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from contextvars import ContextVar
from functools import cached_property
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from pydantic import WrapSerializer, WrapValidator
from pydantic_core import from_json, to_json

from rules.core.model import Model

T = TypeVar("T")
M = TypeVar("M", bound=Model)

WORTH_SHELVING = 8
REFERENCE = re.compile(r'\{"shelf":"(\w+)"\}')


class Shelf:
    """The JSON that one saved state refers to, by key."""

    def __init__(self, texts: dict[str, str] | None = None) -> None:
        self.texts = texts or {}
        self._frozen: dict[str, Any] = {}
        """The `Shelved` values, so that each is parsed once and written out once."""
        self._previous = self._frozen
        """Those of the state before, while this one is being written out."""

    @cached_property
    def length(self) -> int:
        return sum(map(len, self.texts.values()))

    def parse(self, kind: type[M], state: str) -> M:
        token = _shelf.set(self)
        try:
            return kind.model_validate_json(state)
        finally:
            _shelf.reset(token)

    def dump(self, model: Model) -> tuple[str, "Shelf"]:
        """Return a model that was read from this shelf as JSON, and the shelf that it needs now."""
        shelf = Shelf()
        shelf._previous = self._frozen
        token = _shelf.set(shelf)
        try:
            return model.model_dump_json(), shelf
        finally:
            shelf._previous = shelf._frozen
            _shelf.reset(token)

    def whole(self, state: str) -> str:
        """Return a state with each reference replaced by what it refers to."""
        return REFERENCE.sub(lambda found: self.texts.get(found[1], found[0]), state)

    def take(self, key: str, check: Callable[[object], object]) -> object:
        if key not in self._frozen:
            self._frozen[key] = self.texts[key], check(from_json(self.texts[key]))
        value = self._frozen[key][1]
        return value.copy() if isinstance(value, list) else value

    def put(self, value: object, dump: Callable[[object], object]) -> str:
        found = (key for key, (_text, known) in self._previous.items() if _same(known, value))
        if key := next(found, None):
            self._frozen[key] = self._previous[key]
        else:
            key, text = _keyed(to_json(dump(value)))
            self._frozen[key] = text, value.copy() if isinstance(value, list) else value
        self.texts[key] = self._frozen[key][0]
        return key


class _AsJson(NamedTuple, Generic[M]):
    kind: type[M]
    key: str
    text: str


class Tracked(MutableMapping[int, M]):
    """A dict whose values, once shelved, stay as JSON until they are read and so may be changed."""

    def __init__(self, values: Mapping[int, M] | None = None) -> None:
        self._values: dict[int, M | _AsJson[M]] = dict(values or {})

    def __getitem__(self, key: int) -> M:
        value = self._values[key]
        if isinstance(value, _AsJson):
            value = self._values[key] = value.kind.model_validate_json(value.text)
        return value

    def __setitem__(self, key: int, value: M) -> None:
        self._values[key] = value

    def __delitem__(self, key: int) -> None:
        del self._values[key]

    def __contains__(self, key: object) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[int]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(dict(self))

    def shelve(self, shelf: Shelf) -> dict[int, dict[str, str]]:
        """Put every value on a shelf, and return the references."""
        references = {}
        for key, value in self._values.items():
            if not isinstance(value, _AsJson):
                text = value.model_dump_json().encode()
                value = self._values[key] = _AsJson(type(value), *_keyed(text))
            shelf.texts[value.key] = value.text
            references[key] = {"shelf": value.key}
        return references


_shelf: ContextVar[Shelf | None] = ContextVar("shelf", default=None)


def _keyed(json: bytes) -> tuple[str, str]:
    return hashlib.blake2s(json, digest_size=12).hexdigest(), json.decode()


def _same(known: object, value: object) -> bool:
    if isinstance(known, list) and isinstance(value, list):
        return known[0] is value[0] and known == value  # which is quick for the very same items
    return known is value


def _take(value: object, check: Callable[[Any], Any]) -> object:
    if (shelf := _shelf.get()) and isinstance(value, dict) and "shelf" in value:
        return shelf.take(value["shelf"], check)
    return check(value)


def _put(value: object, dump: Callable[[Any], Any]) -> object:
    short = value is None or (isinstance(value, list) and len(value) < WORTH_SHELVING)
    if short or not (shelf := _shelf.get()):
        return dump(value)
    return {"shelf": shelf.put(value, dump)}


def _take_each(values: Any, check: Callable[[Any], Any]) -> object:  # noqa: ANN401
    if isinstance(values, dict) and isinstance(values.get("folded"), dict):  # as in database 2
        values = {key: from_json(str(text)) for key, text in values["folded"].items()}
    elif shelf := _shelf.get():
        values = {
            key: from_json(shelf.texts[value["shelf"]]) if "shelf" in value else value
            for key, value in values.items()
        }
    return Tracked(check(values))


def _put_each(values: Mapping[int, Model], dump: Callable[[Any], Any]) -> object:
    if not (shelf := _shelf.get()):
        return dump(dict(values))
    return (values if isinstance(values, Tracked) else Tracked(values)).shelve(shelf)


Shelved = Annotated[T, WrapValidator(_take), WrapSerializer(_put)]
EachShelved = Annotated[T, WrapValidator(_take_each), WrapSerializer(_put_each)]
