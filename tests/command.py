"""Running the real `shorten` command, and text to run it on."""

import os
import select
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

BIN = Path(sys.executable).parent
PATIENCE = 60
MODEL = os.environ.get("SHORTEN_MODEL")  # the one that the command uses

SENTENCES = [
    "地元の新聞によると、市は12日、駅前にある古い市民会館を来年の春から全面的に建て替えると発表した。",
    "気象台によると、強い寒気の影響で、山沿いの地域では朝から激しい雪が降り続いた。",
    "県立の美術館では先週から、地元で長く活動した画家の貴重な作品を集めた展覧会が開かれている。",
]
ARTICLE = "".join(SENTENCES)
TEXT = "".join(f"{sentence}\n" for sentence in SENTENCES)


def numbered_text(lines):
    """Lines that all differ, so that a gap or a swap shows."""
    return "".join(f"No. {n}。{SENTENCES[n % 3]}{SENTENCES[n % 2]}\n" for n in range(lines))


def environment(**extra):
    inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    return inherited | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"} | extra


def shorten(*arguments, stdin="", status=0, env=None, **options):
    """The finished process. `.out` and `.err` are its decoded output."""
    done = subprocess.run(
        [BIN / "shorten", *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        env=environment(**(env or {})),
        timeout=PATIENCE,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
    )
    done.out, done.err = (done.stdout or b"").decode(), (done.stderr or b"").decode()
    assert "Traceback" not in done.err, done.err
    assert done.returncode == status, done.err
    return done


@contextmanager
def started(*arguments, program=(BIN / "shorten",), env=None, **options):
    """A running process with unbuffered pipes, in a process group of its own."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*program, *map(str, arguments)],
        bufsize=0,
        env=environment(**(env or {})),
        start_new_session=True,
        **pipes | options,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def exchange(process, line):
    """Sends one line and reads one back, with stdin still open."""
    process.stdin.write(line.encode())
    assert select.select([process.stdout], [], [], PATIENCE)[0], "no answer while stdin is open"
    return process.stdout.readline().decode()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def is_subsequence(short, long):
    rest = iter(long)
    return all(char in rest for char in short)


def is_shortened(short, long):
    return 0 < len(short) < len(long) and is_subsequence(short, long)


def without(text, spans):
    gone = {offset for start, end in spans for offset in range(start, end)}
    return "".join(char for offset, char in enumerate(text) if offset not in gone)
