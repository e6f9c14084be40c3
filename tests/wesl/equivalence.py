"""Whether two WGSL texts are the same but for the order of declarations and for names that a linker may choose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

DECLARING = ("fn", "struct", "alias", "const", "override", "var", "let")


@dataclass(frozen=True)
class Global:
    """A use or the declaration of a module-scope name."""

    name: str


Token = str | int | Global  # A local is the number of its declaration.


def tokens_of(text: str) -> list[str]:
    """Without comments, trailing commas and empty statements."""
    text = re.sub(r"//.*|/\*(?s:.*?)\*/", " ", text)
    text = re.sub(r",(?=\s*[)}])|(?<=[;{}])\s*;", "", text)
    return re.findall(r"\d[\w.]*|\w+|\S", text)


def declarations(tokens: list[str]) -> Iterator[list[str]]:
    start = depth = 0
    for end, token in enumerate(tokens, 1):
        depth += (token == "{") - (token == "}")
        if depth == 0 and token in ";}":
            yield tokens[start:end]
            start = end
    if start < len(tokens):
        yield tokens[start:]


def declared_at(tokens: list[str]) -> list[int]:
    """The positions of the names that follow a keyword."""
    return [
        (tokens.index(">", at) if tokens[at + 1] == "<" else at) + 1
        for at, token in enumerate(tokens)
        if token in DECLARING
    ]


def resolve(tokens: list[str], module_scope: set[str]) -> list[Token]:
    own, *locals_at = declared_at(tokens) or [0]
    scopes: list[dict[str, int]] = [{}]
    pending: dict[str, int] = {}  # In scope after its statement, or in the body.
    result: list[Token] = []
    for at, token in enumerate(tokens):
        has_type = at != own and tokens[at + 1 : at + 2] == [":"]
        if at in locals_at or (has_type and "fn" in tokens and len(scopes) == 1):
            pending[token] = at
            result.append(at)
        elif (has_type and "struct" in tokens) or (at > 0 and tokens[at - 1] in ".@"):
            result.append(token)
        else:
            outer = Global(token) if token in module_scope else token
            result.append(next((scope[token] for scope in reversed(scopes) if token in scope), outer))
        if token == "{":
            scopes.append({})
        elif token == "}":
            scopes.pop()
        if token in "{;":
            scopes[-1] |= pending
            pending = {}
    return result


def parse(text: str) -> list[list[Token]]:
    parts = list(declarations(tokens_of(text)))
    module_scope = {part[at] for part in parts for at in declared_at(part)[:1]}
    return [resolve(part, module_scope) for part in parts]


def extended(names: dict[str, str], expected: list[Token], actual: list[Token]) -> dict[str, str] | None:
    """`names`, with the pairs that make two declarations the same. None if there are none."""
    names = dict(names)
    for ours, theirs in zip(expected, actual, strict=False):
        if isinstance(ours, Global) and isinstance(theirs, Global):
            if names.setdefault(ours.name, theirs.name) != theirs.name:
                return None
        elif ours != theirs:
            return None
    return names if len(expected) == len(actual) and len(set(names.values())) == len(names) else None


def pair_up(expected: list[list[Token]], actual: list[list[Token]], names: dict[str, str]) -> bool:
    if not expected:
        return not actual
    return any(
        (more := extended(names, expected[0], candidate)) is not None
        and pair_up(expected[1:], actual[:at] + actual[at + 1 :], more)
        for at, candidate in enumerate(actual)
    )


def is_equivalent(expected: str, actual: str) -> bool:
    """Only what `expected` calls `package_...` may have another name: the rest is the root's."""
    wanted = parse(expected)
    names = {token.name for part in wanted for token in part if isinstance(token, Global)}
    return pair_up(wanted, parse(actual), {name: name for name in names if not name.startswith("package_")})
