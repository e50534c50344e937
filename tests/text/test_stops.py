import subprocess
import sys

COUNT_COMPILED = """
import re
compiled, compile = [], re.compile
import shorten.text.patterns
re.compile = lambda *arguments: compiled.append(arguments) or compile(*arguments)
from shorten.text.stops import ends_sentence
print(ends_sentence("行く。", 2, 3, True), len(compiled))
for _ in range(2):
    print(ends_sentence("行く。と言った", 2, 3, True), len(compiled))
"""


def test_a_pattern_is_compiled_once_and_only_when_a_line_needs_it():
    command = [sys.executable, "-X", "utf8", "-c", COUNT_COMPILED]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["True 0", "False 1", "False 1"]
