"""The rules of the source tree that import-linter does not hold."""

import ast
from collections import Counter

from kit import ROOT

SOURCES = [
    path
    for package in ("platform/landwright", "sdk/landwright_sdk")
    for path in (ROOT / package).rglob("*.py")
    if "templates" not in path.parts
]


def test_no_folder_has_more_than_18_modules():
    sizes = Counter(path.parent for path in SOURCES)
    assert len(sizes) > 12
    assert [folder for folder, size in sizes.items() if size > 18] == []


def test_no_two_public_classes_share_a_name():
    tops = (node for path in SOURCES for node in ast.parse(path.read_bytes()).body)
    names = Counter(node.name for node in tops if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []
