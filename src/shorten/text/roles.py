"""The parts that a phrase plays for its head.

Compiled modules import `Role` from `cython.cimports`, and get the C enum of the same numbers.
"""

from enum import IntEnum


class Role(IntEnum):
    ROOT = 0  # the last phrase of a sentence, or of a sentence inside a quotation
    TOPIC = 1  # 政府は
    SUBJECT = 2  # 政府が, 政府も
    OBJECT = 3  # 法案を
    GOAL = 4  # 国会に, 国会へ
    PARTNER = 5  # 野党と
    QUOTE = 6  # 述べたと, 急ぐよう
    FRAME = 7  # 国会では, 法案については
    OBLIQUE = 8  # 国会で, 国会から, 法案について
    SOURCE = 9  # 新聞によると
    TIME = 10  # 3日, 3日に
    GENITIVE = 11  # 政府の, この, 政府による
    RELATIVE = 12  # 提出した, 新しい
    CLAUSE = 13  # 提出し、 提出したが、
    ADVERB = 14  # 再び, 正式に
    CONNECTIVE = 15  # しかし
    CONJUNCT = 16  # 政府や, 政府、
    BARE = 17  # a noun with no particle


ROLE_NAMES = [role.name.lower() for role in Role]
