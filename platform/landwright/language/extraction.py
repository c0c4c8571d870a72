"""Finding the text for the player in Python source, without running it."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from landwright.base.text import label


class SourceText(NamedTuple):
    message: str
    plural: str | None = None
    path: str = ""
    line: int | None = None


_SHOWN: dict[str, tuple[int | str, ...]] = {
    "say": (0, "text"),
    "Refusal": (0,),
    "NoAnswer": (0,),
    "FloatingText": (0, "text"),
    "Proposal": (0, "narration"),
    "Adjudicator": ("description",),
    "Modifier": ("veto",),
    "Verb": ("locked",),
    "Resource": ("label",),
    "Readout": (1, "show", "label"),
    "Panel": (1, "show", "title"),
    "MapOverlay": ("label",),
    "Text": (0, "text"),
    "Icon": ("tip",),
    "Bar": ("label",),
    "Chart": ("label",),
    "Table": (0, "rows", "header"),
    "Bullets": (0, "items"),
    "Row": (0, "items"),
    "Label": (1, "items"),
    "Button": (0, "label", "tip"),
    "Link": (0, "label"),
}
"""By a function's name, its arguments that are shown, or that return what is shown."""
_NAMED = {"Resource": "label", "Readout": "label", "Panel": "title", "MapOverlay": "label"}
"""Without that argument, these show a label that is made from their name."""
_FIELD = re.compile(r"%(\(\w*\))?[-+#\d.]*[a-zA-Z]|\{[^{}]*\}")


class Extraction:
    """`found` has the texts, and `computed` the places where one is put together as it runs."""

    def __init__(self, trees: Mapping[str, ast.Module], only_phrases: bool = False) -> None:
        self.found: list[SourceText] = []
        self.computed: set[tuple[str, int]] = set()
        self._followed: set[ast.AST] = set()
        self._values = {path: _bindings(ast.walk(tree)) for path, tree in trees.items()}
        self._globals = {path: _bindings(iter(tree.body)) for path, tree in trees.items()}
        for path, tree in trees.items():
            aliases = {n.asname: n.name for n in ast.walk(tree) if isinstance(n, ast.alias)}
            for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
                name = _name_of(call.func)
                if (name := aliases.get(name, name)) == "Phrase":
                    self._phrase(call, path)
                elif name in _SHOWN and not only_phrases:
                    self._call(name, call, path)
        self.found.sort(key=lambda text: (text.path, text.line))

    def _phrase(self, call: ast.Call, path: str) -> None:
        messages, plurals = (
            [text for one in call.args[n : n + 1] for text in self._texts(one, path, set())]
            for n in (0, 1)
        )
        for place, text in enumerate(messages):
            plural = plurals[min(place, len(plurals) - 1)].message if plurals else None
            self.found.append(text._replace(plural=plural))

    def _call(self, name: str, call: ast.Call, path: str) -> None:
        given: dict[int | str | None, ast.expr] = dict(enumerate(call.args))
        given |= {keyword.arg: keyword.value for keyword in call.keywords}
        for key in filter(given.__contains__, _SHOWN[name]):
            self.found += self._texts(given[key], path, self._followed)
        if name in _NAMED and _NAMED[name] not in given and (own := given.get(0)):
            names = self._texts(own, path, set())
            self.found += (text._replace(message=label(text.message)) for text in names)

    def _texts(self, node: ast.AST, path: str, seen: set[ast.AST]) -> list[SourceText]:
        """The literals that an expression may give, through names, choices and collections."""
        found, waiting = [], [(node, path)]
        while waiting:
            node, path = waiting.pop()
            if node in seen:
                continue
            seen.add(node)
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                found.append(SourceText(node.value, None, path, node.lineno))
            elif isinstance(node, ast.expr) and self._is_put_together(node, path):
                self.computed.add((path, node.lineno))
            elif name := _name_of(node):
                waiting += self._bound_to(name, path, isinstance(node, ast.Name))
            else:
                waiting += ((part, path) for part in reversed(_parts(node)))
        return found

    def _is_put_together(self, node: ast.expr, path: str) -> bool:
        """Whether it makes text from words and values, as an f-string, `+`, `%` or `format` do."""
        pieces = _pieces(node)
        for piece in pieces:  # the list grows during the loop
            pieces += _pieces(piece)
        for name, is_local in {(_name_of(one), isinstance(one, ast.Name)) for one in pieces}:
            pieces += (value for value, _ in self._bound_to(name, path, is_local))
        if any(isinstance(one, ast.List | ast.ListComp | ast.Tuple) for one in pieces):
            return False
        texts = (one.value for one in pieces if isinstance(one, ast.Constant))
        return any(_has_words(text) for text in texts if isinstance(text, str))

    def _bound_to(self, name: str, path: str, may_be_local: bool) -> list[tuple[ast.AST, str]]:
        if may_be_local and (values := self._values[path].get(name)):
            return [(value, path) for value in values]
        tables = self._globals.items()
        return [(value, file) for file, table in tables for value in table.get(name, ())]


def _bindings(nodes: Iterator[ast.AST]) -> dict[str, list[ast.AST]]:
    """By name, whatever is assigned or appended to it, in any scope."""
    found = defaultdict[str, list[ast.AST]](list)
    for node in nodes:
        match node:
            case ast.FunctionDef(name=name):
                found[name].append(node)
            case (
                ast.Assign(targets=[ast.Name(id=name), *_], value=value)
                | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
                | ast.AugAssign(target=ast.Name(id=name), value=value)
                | ast.NamedExpr(target=ast.Name(id=name), value=value)
                | ast.For(target=ast.Name(id=name), iter=value)
                | ast.comprehension(target=ast.Name(id=name), iter=value)
                | ast.Call(
                    func=ast.Attribute(value=ast.Name(id=name), attr="append" | "extend"),
                    args=[value],
                )
            ):
                found[name].append(value)
    return found


def _parts(node: ast.AST) -> list[ast.AST]:
    match node:
        case ast.FunctionDef():
            returns = (one for one in ast.walk(node) if isinstance(one, ast.Return))
            return [one.value for one in returns if one.value]
        case ast.Lambda(body=one) | ast.Subscript(value=one) | ast.Starred(value=one):
            return [one]
        case ast.ListComp(elt=one) | ast.GeneratorExp(elt=one) | ast.NamedExpr(value=one):
            return [one]
        case ast.Call(func=ast.Name(id="partial"), args=[function, *_]):
            return [function]
        case ast.Call(func=ast.Name() as function):
            return [function]
        case ast.IfExp(body=body, orelse=other):
            return [body, other]
        case ast.BinOp(
            left=ast.List() | ast.Name() as left, right=ast.List() | ast.Name() as right
        ):
            return [left, right]
        case ast.BoolOp(values=some) | ast.Dict(values=some) | ast.List(some) | ast.Tuple(some):
            return list(some)
    return []


def _pieces(node: ast.AST) -> list[ast.AST]:
    """The operands that may give the words of a text that this puts together."""
    match node:
        case ast.JoinedStr(values=some):
            return list(some)
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return [left, right]
        case ast.BinOp(left=form, op=ast.Mod()):
            return [form]
        case ast.Call(func=ast.Attribute(value=form, attr="format" | "format_map")):
            return [form]
    return []


def _name_of(node: ast.AST) -> str:
    return getattr(node, "id", "") or getattr(node, "attr", "")


def _has_words(form: str) -> bool:
    return any(map(str.isalpha, _FIELD.sub("", form)))
