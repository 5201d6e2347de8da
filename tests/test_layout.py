"""What the package's source keeps to, beyond what ruff and the import check see."""

import re
from collections import Counter

TYPE = re.compile(r"^(?:class _?(\w+)|_?([A-Z][a-z]\w*) = )", re.MULTILINE)


def test_no_two_types_have_one_name(root):
    sources = (path.read_text("utf-8") for path in (root / "tagger").rglob("*.py"))
    names = Counter("".join(found) for source in sources for found in TYPE.findall(source))
    assert names["Record"] == names["Interval"] == 1
    assert [name for name, count in names.items() if count > 1] == []
