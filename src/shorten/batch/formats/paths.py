"""A --field such as `article.body` as the keys that lead to it."""

from collections.abc import Container


def first_key(path: str, keys: Container[str]) -> tuple[str, str | None] | None:
    """The key that the path starts with, and the rest. The longest wins, so a key may have dots."""
    if path in keys:
        return path, None
    end = len(path)
    while (end := path.rfind(".", 0, end)) >= 0:
        if path[:end] in keys:
            return path[:end], path[end + 1 :]
    return None


def sibling_key(name: str, field: str, key: str) -> str:
    """Beside `article.body`, whose last key is `body`, `article.short` means `short`."""
    return name.removeprefix(field.removesuffix(key))
