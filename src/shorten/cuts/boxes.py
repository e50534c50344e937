"""A box of links to other articles, which a scraper has glued to the front of the lead."""

import re

from shorten.cuts.cut import Cut
from shorten.text.article import Reading

# Its heading runs straight into a headline, where prose would go on with a particle.
_HEADING = re.compile("[^、。はがを「『]{0,20}関連(?:ニュース|記事)[^ぁ-ん、。」』)]")
# The lead's source, or a date that stands straight after a headline's last noun.
_END = re.compile(r"によ(?:ると|れば)、|[^ぁ-ん、(年0-9・~-](?=(?:\d+年)?\d+月\d+日)")


def box_of(sentence: Reading) -> Cut | None:
    """Nothing marks where a box ends, so it goes with the words that open the real lead."""
    end = _HEADING.match(sentence.text) and _END.search(sentence.text)
    return Cut("box", 0, end.end()) if end and end.end() < len(sentence.text) else None


def is_only_box(sentence: Reading) -> bool:
    """Whether it has a box that cannot be parted from it."""
    return _HEADING.match(sentence.text) is not None and box_of(sentence) is None
