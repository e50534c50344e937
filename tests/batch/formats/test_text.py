"""Plain text together with the prose layer."""

import textwrap

import pytest

from shorten.shortener import Shortener
from tests.batch.formats.runs import Cutter, run
from tests.command import ARTICLE, MODEL, SENTENCES, exchange, is_shortened, shorten, started

# Each 消 is prose and goes. Each ✕ stands for a 消 in a block, which stays.
BLOCKS = {
    "fence": "消。\n```js\n✕。\n\n✕。\n```\n消。\n",
    "longer fence": "````\n```\n✕。\n```\n✕。\n````\n消。\n",
    "tildes in a list": "- 消。\n  ~~~\n  ✕。\n  ```\n  ✕。\n  ~~~\n消。\n",
    "quoted fence": "> ```\n> ✕。\n> ```\n消。\n",
    "math": "$$\n✕。\n$$\n消。\n",
    "front matter": "---\ntitle: ✕。\n\nlead: ✕。\n---\n消。\n",
    "rule": "---\n消。\n\n---\nkey: 消。\n---\n",
    "script": '<SCRIPT type="x">\n✕。\n\n✕。</script><style>\n✕。\n</style>\n消。\n',
    "pre after prose": "消。<pre>\n✕。\n</pre>\n消。\n",
    "comment": "<!-- a\n✕。\n-->\n消。\n",
    "attributes": '<img src="a"\n  alt="✕。">\n消。\n',
    "indented": "消。\n\n    # ✕。\n    ✕\n消。\n",
    "indented paragraph": "消。\n\n\t消。\n",
    "nested item": "- 消。\n\n    - 消。\n",
    "talked about": "消の<pre>と`<!--`と```a```。\n消。\n",
    "cut short": "<pre>消。消\n消。\n",
    "doc": '<doc id="1">\n```\n✕。\n</doc>\n消。\n',
}


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("article", [None, "line", "block"])
@pytest.mark.parametrize("text", BLOCKS.values(), ids=BLOCKS)
def test_blocks_pass_through(tmp_path, text, article, end):
    text = text.replace("\n", end)
    output = run(tmp_path / "a.md", text.replace("✕", "消"), Cutter("消"), article=article)
    assert output == text.replace("消", "").replace("✕", "消")


def test_blocks_stream_and_one_that_never_closes_is_reported():
    line = f"{SENTENCES[0]}\n"
    with started() as process:
        for fence, is_code in (("```\n", True), ("```\n", False), ("<pre>\n", True)):
            assert exchange(process, fence) == fence
            assert (exchange(process, line) == line) == is_code
        process.stdin.close()
        assert "<stdin>:5: this block never closes" in process.stderr.read().decode()


def test_tsv_as_text_keeps_its_columns():
    rows = [[f"{n}", "東京", text, "2024-05-08"] for n, text in enumerate(SENTENCES)]
    output = shorten(stdin="".join("\t".join(row) + "\n" for row in rows)).out
    for line, row in zip(output.splitlines(), rows, strict=True):
        cells = line.split("\t")
        assert is_shortened(cells.pop(2), row.pop(2)) and cells == row


@pytest.mark.parametrize("width", [25, 35, 60])
def test_a_wrapped_block_is_cut_as_its_unwrapped_text_is(tmp_path, width):
    shortener = Shortener(model=MODEL, ratio=0.8)
    text = f"{textwrap.fill(ARTICLE, width)}\n\n" * 2
    output = run(tmp_path / "a.txt", text, shortener, article="block")
    assert is_shortened(output, text)
    assert list(map(bool, output.split("\n"))) == list(map(bool, text.split("\n")))
    assert output.replace("\n", "") == shortener.shorten(ARTICLE).text * 2
