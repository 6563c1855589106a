"""The fields of a JSON object as the typed attributes of a frozen object."""

import inspect
from collections.abc import Callable
from types import UnionType
from typing import TYPE_CHECKING, Any, ClassVar, Self, get_args, get_origin

Fields = dict[str, Any]

_MOST_SHOWN = 8


class Record:
    """A result. Its attributes are the fields of `--json`, with tuples for lists.

    A field that the JSON leaves out reads as None.
    """

    __slots__ = ("_fields", "_text")

    _fields: Fields
    _text: str | None
    _declared: ClassVar[tuple[str, ...]] = ()

    def __init__(self, fields: Fields, text: str | None = None) -> None:
        self._fields = fields
        self._text = text

    def __init_subclass__(cls) -> None:
        hints = inspect.get_annotations(cls)
        cls._declared = tuple(name for name in hints if not name.startswith("_"))
        for name in cls._declared:
            setattr(cls, name, _field(name, _reader(hints[name])))

    @classmethod
    def _blank(cls) -> Self:
        """For a subclass whose `_load` makes the fields when the first is read."""
        return cls.__new__(cls)

    def _load(self) -> Fields:
        raise NotImplementedError

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name == "_fields":
                self._fields = self._load()
                return self._fields
            if name == "_text":
                return None
            # A field that Rust has gained is there before it is declared.
            if not name.startswith("_") and name in self._fields:
                return _frozen(self._fields[name])
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def to_dict(self) -> Fields:
        """The fields as `json.loads` would give them."""
        return {name: _plain(value) for name, value in self._fields.items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._fields == other._fields

    def __hash__(self) -> int:
        return hash(tuple(getattr(self, name) for name in sorted(self._fields)))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._fields, self._text)

    def __repr__(self) -> str:
        names = (name for name, value in self._fields.items() if value is not None)
        shown = ", ".join(f"{name}={_short(getattr(self, name))}" for name in names)
        return f"{type(self).__name__}({shown})"

    def __str__(self) -> str:
        return repr(self) if self._text is None else self._text.rstrip()


def _field(name: str, read: Callable[[Any], Any] | None) -> property:
    def as_it_is(self: Record) -> Any:
        return self._fields.get(name)

    def converted(self: Record) -> Any:
        value = self._fields.get(name)
        return value if value is None or read is None else read(value)

    return property(as_it_is if read is None else converted)


def _reader(hint: Any) -> Callable[[Any], Any] | None:
    """What turns JSON into the type `hint`, unless it is that already."""
    if isinstance(hint, UnionType):
        return _reader(get_args(hint)[0])
    if get_origin(hint) is tuple:
        item = _reader(get_args(hint)[0])
        return tuple if item is None else lambda items: tuple(map(item, items))
    if isinstance(hint, type) and issubclass(hint, Record):
        return lambda value: value if isinstance(value, Record) else hint(value)
    return None


def _frozen(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    return Record(value) if isinstance(value, dict) else value


def _plain(value: Any) -> Any:
    if isinstance(value, Record):
        return value.to_dict()
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def _short(value: Any) -> str:
    if isinstance(value, float):
        return repr(float(f"{value:.6g}"))
    if not isinstance(value, tuple):
        return repr(value)
    most = 2 if value and isinstance(value[0], Record) else _MOST_SHOWN
    items = [_short(item) for item in value[:most]]
    if len(value) > most:
        items.append(f"... {len(value) - most} more")
    return f"({', '.join(items)}{',' if len(value) == 1 else ''})"
