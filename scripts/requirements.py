"""Print the requirements of one of the installed project's extras, one a line."""

import re
import sys
from importlib.metadata import requires


def requirements_of(extra: str) -> list[str]:
    found = []
    for line in requires("shorten") or ():
        requirement, _, marker = line.partition(";")
        if marker.strip() == f'extra == "{extra}"':
            others = re.fullmatch(r"shorten\[(.+)\]", requirement)
            for other in others[1].split(",") if others else ():
                found += requirements_of(other)
            found += [] if others else [requirement]
    return found


if __name__ == "__main__":
    print("\n".join(requirements_of(sys.argv[1])) or sys.exit(f"no extra {sys.argv[1]}"))
