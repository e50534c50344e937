"""Compile every module that imports `cython`. All other settings are in pyproject.toml."""

import os
import platform
import re
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Fused multiply-adds would make scores, and so near ties, differ between processors.
FLAGS = [] if os.name == "nt" else ["-O2", "-g0", "-ffp-contract=off", "-fno-plt"]
if FLAGS:  # Plain strings build faster, and leave Cython's decompressor unused.
    FLAGS += ["-DCYTHON_COMPRESS_STRINGS=0", "-Wno-unused-function"]
# Only the networks gain from loops in vector instructions. The rest builds faster without.
VECTOR_FLAGS = [*FLAGS, "-O3", "-fno-math-errno"] if FLAGS else []
VECTORISED = ("network", "reader")
# Code without tight loops gains nothing from -O2, and builds in half the time.
QUICK_FLAGS = [*FLAGS, "-O1"] if FLAGS else []
QUICK_PACKAGES = ("cuts", "selection")
QUICK_MODULES = (
    *("article", "coverage", "finding", "headline", "method", "query", "runner", "sentences"),
    *("result", "scorer", "signs", "spans", "worth"),
)
if sys.platform == "linux" and "gcc" in os.environ.get("CC", sysconfig.get_config_var("CC")):
    # Either kind of unrolling would come before the vectoriser, and spoil its loops.
    VECTOR_FLAGS += ["-fno-loop-unroll-and-jam", "--param=max-completely-peel-times=8"]
# Without `binding`, functions are plain built-ins, which load and build faster.
DIRECTIVES = {"language_level": 3, "infer_types": True, "auto_pickle": False, "binding": False}
# Cython's own helpers, compiled once and not into every module.
SHARED = "shorten._cython"
READER = "src/shorten/scoring/reader.py"


def flags_for(path: Path) -> list[str]:
    if path.stem in VECTORISED:
        return VECTOR_FLAGS
    is_quick = path.parts[2] in QUICK_PACKAGES or path.stem in QUICK_MODULES
    return QUICK_FLAGS if is_quick else FLAGS


def compiled(extensions: list[Extension], folder: str) -> list[Extension]:
    return cythonize(
        extensions,
        build_dir=f"build/{folder}",
        include_path=["src"],
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=SHARED,
    )


extensions = [
    Extension(
        ".".join(path.with_suffix("").parts[1:]),
        [str(path)],
        extra_compile_args=flags_for(path),
    )
    for path in sorted(Path("src").rglob("*.py"))
    if re.search(r"^import cython\b", path.read_text(encoding="utf-8"), re.MULTILINE)
]

modules = compiled(
    [Extension(SHARED, ["build/_cython.c"], extra_compile_args=QUICK_FLAGS), *extensions], "cython"
)
if platform.machine() == "x86_64":
    flags = [*VECTOR_FLAGS, "-mavx2"]
    wider = Extension("shorten.scoring.reader_avx2", [READER], extra_compile_args=flags)
    modules += compiled([wider], "reader_avx2")

setup(ext_modules=modules, options={"build_ext": {"parallel": os.cpu_count()}})
