"""The strings of a nested Arrow column: finding, reading and replacing them.

Only those strings become Python objects, so every other value keeps its exact type.
"""

from itertools import accumulate, islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from shorten.batch.formats.paths import first_key
from shorten.errors import ShortenError

_LISTED_COLUMNS = 30


def keys_of(field: str, schema: pa.Schema, name: str) -> list[str]:
    """The keys that lead to a field. Raises ShortenError unless it holds strings."""
    keys: list[str] = []
    kind = pa.struct(schema)
    path: str | None = field
    while path is not None:
        names = [child.name for child in kind] if pa.types.is_struct(kind) else []
        if (step := first_key(path, names)) is None:
            holder = repr(".".join(keys)) if keys else "the file"
            listed = ", ".join(repr(each[:40]) for each in names[:_LISTED_COLUMNS]) or "no fields"
            raise ShortenError(
                f"{name}: no column {field!r} ({holder} has {listed}); name one with --field"
            )
        key, path = step
        if names.count(key) > 1:
            raise ShortenError(f"{name}: the column {key!r} appears {names.count(key)} times")
        keys.append(key)
        kind = kind.field(key).type
        while _is_list(kind):
            kind = kind.value_type
    if pa.types.is_dictionary(kind):
        kind = kind.value_type
    if kind not in (pa.string(), pa.large_string(), pa.string_view(), pa.null()):
        raise ShortenError(f"{name}: the column {field!r} holds {kind}, not strings")
    return keys


def values_at(array: pa.Array, keys: list[str]) -> list[Any]:
    """For each row a string, None, or a list of such."""
    if not keys:
        return list(array.to_pylist())
    if _is_list(array.type):
        items = iter(values_at(array.flatten(), keys))
        lengths = _lengths(array)
        return [None if length is None else list(islice(items, length)) for length in lengths]
    return values_at(array.field(keys[0]), keys[1:])


def with_values(
    array: pa.Array, keys: list[str], values: list[Any], beside: str | None
) -> pa.Array:
    """The array with what `values_at` gave replaced, or else with a new field `beside` it."""
    if not keys:
        return pa.array(values, array.type)
    if _is_list(array.type):
        flat = [item for row in values for item in row or ()]
        items = with_values(array.flatten(), keys, flat, beside)
        item = array.type.value_field.with_type(items.type)
        if pa.types.is_fixed_size_list(array.type):
            # A null row has slots too.
            size, starts = (
                array.type.list_size,
                accumulate((x or 0 for x in _lengths(array)), initial=0),
            )
            slots = [
                start + at if is_valid else None
                for start, is_valid in zip(starts, array.is_valid().to_pylist(), strict=False)
                for at in range(size)
            ]
            items = items.take(pa.array(slots, pa.int64()))
            return type(array).from_arrays(items, type=pa.list_(item, size), mask=array.is_null())
        kind = pa.list_(item) if pa.types.is_list(array.type) else pa.large_list(item)
        offsets = list(accumulate((length or 0 for length in _lengths(array)), initial=0))
        return type(array).from_arrays(offsets, items, type=kind, mask=array.is_null())
    fields = list(array.type)
    children = [array.field(index) for index in range(len(fields))]
    at = array.type.get_field_index(keys[0])
    child = with_values(children[at], keys[1:], values, beside)
    if beside is None or len(keys) > 1:
        fields[at], children[at] = fields[at].with_type(child.type), child
    else:
        fields.append(pa.field(beside, child.type))
        children.append(child)
    return pa.StructArray.from_arrays(children, fields=fields, mask=array.is_null())


def holder_of(kind: pa.DataType, keys: list[str]) -> tuple[pa.StructType, int]:
    """The struct that has the last key, and how many lists lie on the way to its strings."""
    holder, depth = kind, 0
    for key in keys:
        holder, kind = kind, kind.field(key).type
        while _is_list(kind):
            kind, depth = kind.value_type, depth + 1
    return holder, depth


def _lengths(array: pa.Array) -> list[int | None]:
    return list(pc.list_value_length(array).to_pylist())


def _is_list(kind: pa.DataType) -> bool:
    return isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType)
