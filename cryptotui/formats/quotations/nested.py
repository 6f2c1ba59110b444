"""The rows of a JSON or JSON Lines file, however they are wrapped, nested or keyed."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from cryptotui.errors import InputError
from cryptotui.formats.quotations.columns import TEXT_WORDS, is_known_name, name_score

Row = dict[str, str]

_BETWEEN_VALUES = re.compile(r"(?:[\s,\x1e]|(?://|```).*)*+")
"""A comment may stand there, or the fence that a chat put round the file."""
_JSON_START = re.compile(_BETWEEN_VALUES.pattern + r"""(?:\{\s*["'}]|\[\s*["'{\[\]])""")


def is_json(text: str) -> bool:
    """Whether `text` starts as a list or an object would."""
    return _JSON_START.match(text) is not None


def parse_json(text: str) -> Any:
    """The value in `text`, or a list of them if one follows another, as in JSON Lines."""
    decoder, values, at = json.JSONDecoder(strict=False, parse_int=str, parse_float=str), [], 0
    try:
        while (gap := _BETWEEN_VALUES.match(text, at)) and gap.end() < len(text):
            value, at = decoder.raw_decode(text, gap.end())
            values.append(value)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{place} is not JSON: {error.msg.lower().removesuffix(' at')}") from None
    return values[0] if len(values) == 1 else values


def as_grid(value: Any) -> list[list[str]] | None:
    """The cells, if `value` is a list of lists, as a spreadsheet would be."""
    if isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        scalars = all(not isinstance(cell, dict | list) for row in value for cell in row)
        return [list(map(_cell, row)) for row in value if row] if scalars else None
    return None


def flattened(value: Any, name: str = "", depth: int = 1, listed: bool = False) -> Iterator[Row]:
    """A row for each innermost record, with the fields of those around it.

    Where an object's keys are data, as when authors map to their sayings, they make a column
    that goes by its number.
    """
    if isinstance(value, list):
        for item in value:
            yield from flattened(item, name, depth, listed=True)
    elif not isinstance(value, dict):
        yield {name or str(depth): _cell(value)}
    elif not listed and _is_map(value):
        for key, item in value.items():
            for row in flattened(item, "", depth + 1):
                yield {str(depth): key, **row}
    elif (inner := _collection(value)) is None:
        yield _fields(value)
    else:
        around = _fields({key: item for key, item in value.items() if key != inner})
        for row in flattened(value[inner], inner, depth):
            yield around | row


def _is_map(value: dict[str, Any]) -> bool:
    alike = len({type(item) for item in value.values()}) == 1
    return alike and 4 * sum(map(is_known_name, value)) < len(value)


def _collection(record: dict[str, Any]) -> str | None:
    """The field that holds the texts, if it holds more than a text."""
    if not any(isinstance(item, dict | list) for item in record.values()):
        return None
    words = {key: _spaces(item) for key, item in record.items()}
    key = max(words, key=lambda key: (words[key] > 0 and _names_texts(key), words[key]))
    return key if isinstance(record[key], dict | list) and words[key] else None


@lru_cache
def _names_texts(key: str) -> bool:
    return name_score(key, TEXT_WORDS) > 0.5


def _spaces(value: Any) -> int:
    if isinstance(value, dict | list):
        return sum(map(_spaces, value.values() if isinstance(value, dict) else value))
    return value.count(" ") if isinstance(value, str) else 0


def _fields(record: dict[str, Any], prefix: str = "") -> Row:
    row: Row = {}
    for key, item in record.items():
        if isinstance(item, list) and item and isinstance(item[0], dict):
            item = item[0]
        if isinstance(item, dict):
            row |= _fields(item, f"{prefix}{key}.")
        else:
            row[prefix + key] = _cell(item)
    return row


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    return "" if value is None else str(value)
