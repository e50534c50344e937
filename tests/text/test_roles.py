import re

from shorten.text.roles import Role
from tests.shared import ROOT


def test_the_c_enum_has_the_same_numbers():
    members = (ROOT / "src/shorten/text/roles.pxd").read_text("utf-8").partition(":")[2]
    assert list(enumerate(re.findall(r"\w+", members))) == [(x.value, x.name) for x in Role]
