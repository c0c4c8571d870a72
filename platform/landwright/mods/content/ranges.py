"""Version ranges, and the right spelling of those that people bring from other tools."""

import re

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from landwright.base.errors import InvalidInput
from landwright.base.text import shortened

_CLAUSE = re.compile(r"([<>=!~^@]*)\s*v?(\d{1,9}(?:\.\d{1,9})*)((?:\.[xX*])*)")


def parse_range(text: str, subject: str) -> SpecifierSet:
    try:
        return SpecifierSet("" if text.strip() == "*" else text, prereleases=True)
    except InvalidSpecifier:
        meant = ",".join(_meant(*clause) for clause in _CLAUSE.findall(text)) or ">=1.0"
        raise InvalidInput(
            f"{subject} is not a version range: {shortened(text, 80)!r}. "
            f'Write "{meant}", or "*" for any version.'
        ) from None


def _meant(operator: str, number: str, wildcard: str) -> str:
    major, *rest = map(int, number.split("."))
    if operator == "^":
        return f">={number},<{major + 1 if major or not rest else f'0.{rest[0] + 1}'}"
    if operator in ("~", "~>"):
        return f">={number},<{f'{major}.{rest[0] + 1}' if rest else major + 1}"
    if operator in ("=", "==", "@", "!=") or (wildcard and not operator):
        return f"{'!=' if operator == '!=' else '=='}{number}{'.*' if wildcard else ''}"
    spelt = {"=>": ">=", "=<": "<="}.get(operator, operator)
    return f"{spelt if spelt in ('<', '<=', '>', '>=') else '>='}{number}"
