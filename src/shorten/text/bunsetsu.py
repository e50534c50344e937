"""A bunsetsu (文節): content words and the function words that follow them."""

import cython

from shorten.text.word import Word


@cython.cclass
class Bunsetsu:
    """`words` leaves out parentheticals, which `start` and `end` take in.

    In 「逮捕されたが、」 `content` is 逮捕, `tail` is されたが and `last` is が.
    `compound` is where a particle spelt with a verb (について) begins, if there is one.
    """

    def _read(
        self, words: list[Word], start: cython.int, end: cython.int, compound: cython.int
    ) -> None:
        self.words = words
        self.compound = compound
        self.start = start
        self.end = end
        self.head = self.rival = -1
        self.confidence = 1.0
        self.part = 0  # the network's, for its features as a head
        self.phrase = 0  # the number of the phrase that it becomes, or joins
        self.quote = -1  # where the innermost bracket that is still open at `end` began

        self.opens = self.closes = self.has_number = self.comma = self.full_stop = False
        first: cython.int = -1
        content: cython.int = 0
        last: cython.int = 0
        for index in range(len(words)):
            word = words[index]
            if word.is_symbol:
                self.opens |= word.opens
                self.closes |= word.closes
                continue
            if first < 0:
                first = content = index
            elif word.is_conjunction and words[index - 1].kind == "読点":
                continue  # the treebank leaves また with the bunsetsu before it: 進め、また
            elif not (word.is_function or 0 < compound <= index or _is_light(word, words[last])):
                content = index
            self.has_number |= word.is_number
            last = index
        self.first = words[max(first, 0)]
        self.content = words[content]
        self.content_index = content
        self.last = words[last]
        self.last_index = len(words) - 1  # where that word stands last, should it come again
        while words[self.last_index] is not self.last:
            self.last_index -= 1

        self.tail = ""
        self.is_predicate = self.content.conjugates
        tail_id: cython.ulonglong = 0
        for index in range(content + 1, len(words)):
            word = words[index]
            if not word.is_symbol and index <= last:
                self.tail += word.surface
                self.is_predicate |= word.conjugates and not 0 < compound <= index
                tail_id = (tail_id * 31 + word.role_id) & 0x7FFFFFFF
            elif index > last:
                is_mark: cython.bint = word.length == 1
                self.comma |= is_mark and word.initial in "、,"
                self.full_stop &= not word.closes
                self.full_stop |= is_mark and word.initial in "。!?"
        self.tail_id = tail_id
        self.ending_id = self.last.role_id ^ self.comma
        self.is_adnominal = self.last.is_plain or self.last.is_determiner
        self.is_adnominal |= self.last.surface == "の"

    def __repr__(self) -> str:
        return "".join([word.surface for word in self.words])


@cython.cfunc
def _is_light(word: Word, previous: Word) -> cython.bint:
    """する, いる, ない, よう and their like, which lean on the word before them."""
    return word.leans or (word.conjugates and previous.is_function)
