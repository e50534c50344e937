"""JSON taken apart one level at a time, with the place of each value in its line."""

import json
import re
from typing import NamedTuple

from shorten.batch.pieces import BadRecord

# Numbers are only stepped over, and int() refuses very long ones.
_decode_at = json.JSONDecoder(parse_int=float).raw_decode
_OPENING = re.compile(r"\ufeff?[ \t]*\{[ \t]*")  # `cat` leaves later files' BOMs in the stream
_COLON = re.compile(r"[ \t]*:[ \t]*")
_COMMA = re.compile(r'[ \t]*,[ \t]*(?=")')
_CLOSING = re.compile(r"[ \t]*\}[ \t\r\n]*\Z")
_GAP = re.compile(r"[ \t]*[,:]?[ \t]*")


class Member(NamedTuple):
    """A key, its value, and the value's place in the line. An array's items have no key."""

    key: str
    value: object
    start: int
    end: int


def inner_members(line: str, outer: Member) -> list[Member]:
    """Those of an object or an array that `parse_members` has already found sound."""
    members: list[Member] = []
    position = _after_gap(line, outer.start + 1)
    while position < outer.end - 1:
        key = ""
        if isinstance(outer.value, dict):
            key, position = _decode_at(line, position)
            position = _after_gap(line, position)
        value, end = _decode_at(line, position)
        members.append(Member(key, value, position, end))
        position = _after_gap(line, end)
    return members


def _after_gap(line: str, position: int) -> int:
    return _expect(_GAP, "a value", line, position)


def parse_members(line: str) -> list[Member]:
    """The top-level members of the JSON object that fills the line."""
    opening = _OPENING.match(line)
    if not opening:
        raise BadRecord("not a JSON object; JSON Lines has one whole object on each line")
    members: list[Member] = []
    position = opening.end()
    try:
        while not _CLOSING.match(line, position):
            if members:
                position = _expect(_COMMA, "',' and a key, or the final '}'", line, position)
            if not line.startswith('"', position):
                raise json.JSONDecodeError("Expecting a key in double quotes", line, position)
            key, position = _decode_at(line, position)
            start = _expect(_COLON, "':'", line, position)
            value, position = _decode_at(line, start)
            members.append(Member(key, value, start, position))
    except json.JSONDecodeError as error:
        if not line[error.pos :].strip():
            cause = "the line ends inside the object; JSON Lines has one whole object on each line"
        else:
            cause = f"{error.msg.removesuffix(' at')} at column {error.pos + 1}"
        raise BadRecord(f"broken JSON: {cause}") from None
    except RecursionError:
        raise BadRecord("broken JSON: nested too deeply") from None
    return members


def _expect(pattern: re.Pattern[str], what: str, line: str, position: int) -> int:
    if match := pattern.match(line, position):
        return match.end()
    raise json.JSONDecodeError(f"Expecting {what}", line, position)
