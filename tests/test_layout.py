"""Imports between the parts of the package point one way."""

import ast
import re

import pytest

from tests.shared import ROOT

PACKAGE = ROOT / "src/shorten"
# Each part may import only those before it.
LAYERS = [
    "version",
    "errors",
    "spans",
    "result",
    "settings",
    "signature",
    "text",
    "model",
    "cuts",
    "scoring",
    "selection",
    "classic",
    "method",
    "runner",
    "shortener",
    "__init__",
    "batch",
    "evaluation",
    "training",
    "cli",
]


def imports(source, path):
    """The dotted names that a module imports from the package, inside functions too."""
    if path.suffix == ".pxd":
        lines = re.findall(r"^(?:from \S+ )?cimport (?:\([^)]*\)|.+)", source, re.MULTILINE)
        source = "\n".join(lines).replace("cimport ", "import ")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            folder = path.relative_to(PACKAGE.parent).parts[: -node.level]
            module = ".".join(filter(None, [*folder, node.module]))
            is_root = module == "shorten"
            names = [f"{module}.{alias.name}" for alias in node.names] if is_root else [module]
        else:
            continue
        for name in names:
            root, _, rest = name.removeprefix("cython.cimports.").partition(".")
            if root == "shorten":
                yield rest if rest.partition(".")[0] in LAYERS else "__init__"


def modules():
    for path in [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.pxd")]:
        yield ".".join(path.relative_to(PACKAGE).with_suffix("").parts), path


def layer(module):
    return LAYERS.index(module.partition(".")[0])


def test_every_part_has_a_place_in_the_order():
    assert {module.partition(".")[0] for module, _ in modules()} == set(LAYERS)


def test_imports_point_one_way():
    against_the_order = {
        (module, imported)
        for module, path in modules()
        for imported in imports(path.read_text(encoding="utf-8"), path)
        if layer(imported) > layer(module)
    }
    assert against_the_order == set()


@pytest.mark.parametrize(
    ("name", "source", "found"),
    [
        ("a.py", "import numpy, shorten.cli.train", ["cli.train"]),
        ("a.py", "def f():\n    from shorten.cli.train import main", ["cli.train"]),
        ("a.py", "from shorten import cli, Shortener", ["cli", "__init__"]),
        ("a.py", "from ..cli import train", ["cli"]),
        ("a.py", "from cython.cimports.shorten.cuts.cut import Cut", ["cuts.cut"]),
        ("a.pxd", "from shorten.cuts.cut cimport Cut\ncdef class A:\n    pass", ["cuts.cut"]),
    ],
)
def test_every_form_of_import_is_seen(name, source, found):
    assert list(imports(source, PACKAGE / "text" / name)) == found
