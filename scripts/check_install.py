"""Check an installed package: it is compiled, small enough, and shortens a file of articles."""

import importlib
import re
import subprocess
import sys
from pathlib import Path

import shorten

MOST_DATA_BYTES = 50_000_000


def require(condition: bool, problem: str) -> None:
    if not condition:
        sys.exit(f"check_install: {problem}")


def main(articles: Path) -> None:
    package = Path(shorten.__file__).parent
    require(package.is_relative_to(sys.prefix), f"{package} is not an installed copy")

    hot = [
        ".".join(path.relative_to(package.parent).with_suffix("").parts)
        for path in package.rglob("*.py")
        if re.search(r"^import cython\b", path.read_text(encoding="utf-8"), re.MULTILINE)
    ]
    slow = [name for name in hot if str(importlib.import_module(name).__file__).endswith(".py")]
    require(bool(hot) and not slow, f"not compiled: {slow}")

    size = sum(path.stat().st_size for path in (package / "data").rglob("*") if path.is_file())
    require(size <= MOST_DATA_BYTES, f"the package data takes {size:,} bytes")

    command = [Path(sys.executable).with_name("shorten"), "--unit", "morpheme", "--ratio", "0.65"]
    source = articles.read_bytes()
    output = subprocess.run(command, input=source, stdout=subprocess.PIPE, check=True).stdout
    before, after = source.decode().splitlines(), output.decode().splitlines()
    require(len(before) == len(after), f"{len(before)} lines in, {len(after)} out")
    for number, (line, shortened) in enumerate(zip(before, after, strict=True), 1):
        rest = iter(line)
        is_deletion = all(char in rest for char in shortened)
        require(is_deletion and 0 < len(shortened) < len(line), f"line {number} is not shortened")
    print(f"{len(hot)} compiled modules, {size:,} bytes of data, {len(after)} articles shortened")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
