"""PEP 440 version ranges. For one in npm's or Cargo's style, the error suggests a translation."""

import re

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from landwright.base.errors import InvalidInput
from landwright.base.text import shortened

_CLAUSE = re.compile(r"([<>=!~^@]*)\s*v?(\d{1,9}(?:\.\d{1,9})*)((?:\.[xX*])*)")


def parse_range(text: str, subject: str) -> SpecifierSet:
    try:
        return SpecifierSet("" if text.strip() == "*" else text, prereleases=True)
    except InvalidSpecifier:
        suggested = ",".join(_as_pep_440(*clause) for clause in _CLAUSE.findall(text)) or ">=1.0"
        raise InvalidInput(
            f"{subject} is not a version range: {shortened(text, 80)!r}. "
            f'Write "{suggested}", or "*" for any version.'
        ) from None


def _as_pep_440(operator: str, number: str, wildcard: str) -> str:
    major, *rest = map(int, number.split("."))
    if operator == "^":
        return f">={number},<{major + 1 if major or not rest else f'0.{rest[0] + 1}'}"
    if operator in ("~", "~>"):
        return f">={number},<{f'{major}.{rest[0] + 1}' if rest else major + 1}"
    if operator in ("=", "==", "@", "!=") or (wildcard and not operator):
        return f"{'!=' if operator == '!=' else '=='}{number}{'.*' if wildcard else ''}"
    operator = {"=>": ">=", "=<": "<="}.get(operator, operator)
    return f"{operator if operator in ('<', '<=', '>', '>=') else '>='}{number}"
