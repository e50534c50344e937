import sys

import pytest

from shorten.errors import ShortenError
from shorten.training.tools import build_tools, find_tool, run_tool
from tests.training.corpora import require_tool


@pytest.fixture(autouse=True)
def no_tools(tmp_path, monkeypatch):
    monkeypatch.setenv("SHORTEN_TOOLS", str(tmp_path / "tools"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.delenv("CXX", raising=False)


def add_program(path):
    path.parent.mkdir(exist_ok=True)
    path.touch(mode=0o755)
    return path


def test_the_tools_folder_comes_before_path(tmp_path):
    assert find_tool("build_binary") is None
    on_path = add_program(tmp_path / "bin/build_binary")
    assert find_tool("build_binary") == on_path
    built = add_program(tmp_path / "tools/build_binary")
    assert find_tool("build_binary") == built


def test_built_tools_are_not_built_again(tmp_path):
    add_program(tmp_path / "tools/build_binary")
    add_program(tmp_path / "tools/lmplz")
    messages = []
    build_tools(messages.append)
    assert messages == [f"KenLM's tools are in {tmp_path / 'tools'}"]


def test_a_missing_compiler_is_named():
    with pytest.raises(ShortenError, match=r"no C\+\+ compiler"):
        build_tools(print)


def test_a_failing_program_gives_its_last_words():
    with pytest.raises(ShortenError, match="status 1:\nthe cause"):
        run_tool([sys.executable, "-c", "raise SystemExit('the cause')"])


@pytest.mark.parametrize(("required", "outcome"), [("1", pytest.fail), ("", pytest.skip)])
def test_a_missing_tool_fails_tests_where_it_is_required(monkeypatch, required, outcome):
    monkeypatch.setenv("SHORTEN_REQUIRE_TOOLS", required)
    with pytest.raises(BaseException, match="lmplz is not built") as raised:
        require_tool("lmplz")
    assert raised.type is outcome.Exception
