import subprocess
import sys

COUNT_COMPILED = """
import re
compiled, compile = [], re.compile
import shorten.text.patterns
re.compile = lambda *arguments: compiled.append(arguments) or compile(*arguments)
from shorten.text.sentences import split_sentences
compiled.clear()
for line in ["行く。", "行く。と言った", "行く。と言った"]:
    print(len(split_sentences(line)), len(compiled))
"""


def test_a_pattern_is_compiled_once_and_only_when_a_line_needs_it():
    command = [sys.executable, "-X", "utf8", "-c", COUNT_COMPILED]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["1 0", "1 1", "1 1"]
