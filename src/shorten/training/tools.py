"""Finding and building KenLM's programs, which no package ships. Needs pip and a C++ compiler."""

import os
import shlex
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from shorten.errors import ShortenError

_VERSION = "0.3.0"
_SHA256 = "c4628bb9fb63c8a6f9240035b8b037385cfc404cb72e933cf48878291edac1e8"
_FLAGS = ["-std=c++14", "-O2", "-w", "-pthread", "-I.", "-DNDEBUG", "-DKENLM_MAX_ORDER=6"]
_CORE_FOLDERS = ["util", "util/double-conversion", "lm"]
_LMPLZ_FOLDERS = ["util/stream", "lm/common", "lm/builder"]
_BOOST_LIBRARIES = ["-lboost_program_options", "-lboost_thread"]
_BOOST_PROBE = "#include <boost/program_options.hpp>\nint main() {}\n"


def tools_folder() -> Path:
    if chosen := os.environ.get("SHORTEN_TOOLS"):
        return Path(chosen).absolute()
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(cache, "shorten", f"kenlm-{_VERSION}").absolute()


def find_tool(name: str) -> Path | None:
    """The program in the tools folder, or else on PATH."""
    found = shutil.which(name, path=tools_folder()) or shutil.which(name)
    return Path(found) if found else None


def run_tool(command: list[str], folder: Path | None = None) -> None:
    """Run a program quietly. If it fails, the error ends with its last words."""
    try:
        result = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )
    except OSError as error:
        raise ShortenError(f"cannot run {command[0]}: {error.strerror}") from None
    if result.returncode:
        last_words = "\n".join(result.stdout.strip().splitlines()[-8:])
        raise ShortenError(f"{command[0]} failed with status {result.returncode}:\n{last_words}")


def build_tools(report: Callable[[str], None]) -> None:
    """Build `build_binary`, and `lmplz` where Boost is installed, unless they are built already.

    The trainer runs only the first. Users run the second, on a corpus too large for memory.
    """
    compiler = shlex.split(os.environ.get("CXX") or "c++")
    folder = tools_folder()
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".build-", dir=folder) as scratch_name:
        scratch = Path(scratch_name)
        missing = [name for name in ("build_binary", "lmplz") if not (folder / name).exists()]
        if missing and not shutil.which(compiler[0]):
            raise ShortenError(f"no C++ compiler named {compiler[0]}: install one, or set CXX")
        if "lmplz" in missing and not _has_boost(compiler, scratch):
            report("Boost is not installed, so lmplz is left out. Training does not need it.")
            missing.remove("lmplz")
        if missing:
            report(f"Building {' and '.join(missing)} from KenLM {_VERSION}, a minute or two")
            source = _download_source(scratch)
            core = _compile(compiler, source, _CORE_FOLDERS)
        if "build_binary" in missing:
            _link(compiler, source, ["lm/build_binary_main.cc", *core], folder / "build_binary")
        if "lmplz" in missing:
            objects = core + _compile(compiler, source, _LMPLZ_FOLDERS)
            inputs = ["lm/builder/lmplz_main.cc", *objects, *_BOOST_LIBRARIES]
            _link(compiler, source, inputs, folder / "lmplz")
    report(f"KenLM's tools are in {folder}")


def _has_boost(compiler: list[str], scratch: Path) -> bool:
    (scratch / "probe.cc").write_text(_BOOST_PROBE, encoding="ascii")
    try:
        run_tool([*compiler, *_FLAGS, "probe.cc", *_BOOST_LIBRARIES, "-o", "probe"], scratch)
    except ShortenError:
        return False
    return True


def _download_source(scratch: Path) -> Path:
    """Through pip, so that the user's index and proxy settings apply."""
    requirement = scratch / "requirement.txt"
    requirement.write_text(f"kenlm=={_VERSION} --hash=sha256:{_SHA256}\n", encoding="ascii")
    options = ["--no-deps", "--no-binary", "kenlm", "-r", str(requirement), "-d", str(scratch)]
    run_tool([sys.executable, "-m", "pip", "download", *options])
    with tarfile.open(scratch / f"kenlm-{_VERSION}.tar.gz") as archive:
        # Early releases of 3.10 and 3.11 have no filters. The hash vouches for the content.
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(scratch)
    return scratch / f"kenlm-{_VERSION}"


def _compile(compiler: list[str], source: Path, folders: list[str]) -> list[str]:
    files = [
        path.relative_to(source)
        for folder in folders
        for path in sorted((source / folder).glob("*.cc"))
        if not path.stem.endswith(("_test", "_main"))
    ]

    def compile_file(path: Path) -> str:
        run_tool([*compiler, *_FLAGS, "-c", str(path), "-o", f"{path}.o"], source)
        return f"{path}.o"

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(compile_file, files))


def _link(compiler: list[str], source: Path, inputs: list[str], target: Path) -> None:
    run_tool([*compiler, *_FLAGS, *inputs, "-o", target.name], source)
    (source / target.name).replace(target)
