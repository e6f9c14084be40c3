"""What must hold of anything that `woad fmt` writes, and a way to scramble shaders to try it.

It has its own tokens, so that a fault in woad's cannot hide one in the formatter.
"""

import random
import re
import subprocess
import tempfile
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path

LINE_WIDTH = 100
WIDEST_TABLE = 160

LEXEME = re.compile(
    r"""\s*(
        //[^\n\r]* | /\*
      | (?:0[xX][0-9a-fA-F.]+(?:[pP][+-]?\d+)? | (?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)[iufh]?
      | \w[\w\u0300-\u036f]*
      | -> | :: | \+\+ | -- | && | \|\| | <<=? | >>=? | [-+*/%&|^<>=!]= | \S
    )""",
    re.VERBOSE,
)
COMMENT_MARK = re.compile(r"/\*|\*/")
# Only the grammar tells how many tokens these are.
AMBIGUOUS = {">>", ">=", ">>=", "--"}
AFTER_TRAILING_COMMA = {")", "}", ">", ";", ":", "{"}
BEFORE_EXPRESSION = {"case", "const_assert", "else", "for", "if", "return", "switch", "while"}
ROW_OF_NUMBERS = re.compile(r"(?:[-+*/(), ]|\w+(?:<\w+>)?\(|[\d.][\w.]*+)++")
BREAKABLE = re.compile(r", \S| (?:[-+*/%&|^<>]|[<>=!]=|&&|\|\||<<|>>) \S")


def is_comment(lexeme: str) -> bool:
    return lexeme.startswith(("//", "/*"))


def lex(text: str) -> Iterator[tuple[int, str]]:
    """The tokens and the comments, each after its offset."""
    at = 0
    while match := LEXEME.match(text, at):
        begin, at = match.span(1)
        depth = int(match[1] == "/*")
        while depth and (mark := COMMENT_MARK.search(text, at)):
            depth += 1 if mark[0] == "/*" else -1
            at = mark.end()
        yield begin, text[begin:at]


def essence(lexemes: list[tuple[int, str]]) -> list[str]:
    """All but the layout and the trailing commas. Comments stay in their order among the tokens."""
    kept: list[str] = []
    comma = None
    for _, lexeme in lexemes:
        if is_comment(lexeme):
            kept.append("\n".join(line.strip(" \t") for line in lexeme.splitlines()))
            continue
        if comma is not None and (lexeme in AFTER_TRAILING_COMMA or lexeme in AMBIGUOUS - {"--"}):
            del kept[comma]
        comma = len(kept) if lexeme == "," else None
        kept += lexeme if lexeme in AMBIGUOUS else [lexeme]
    return kept


def columns(line: str) -> int:
    wide = (unicodedata.east_asian_width(letter) in "WF" for letter in line if not unicodedata.combining(letter))
    return len(line) if line.isascii() else sum(1 + is_wide for is_wide in wide)


def long_lines(text: str, lexemes: list[tuple[int, str]]) -> Iterator[str]:
    """Lines whose code is too wide without the comments, apart from rows of numbers."""
    parts, at = [], 0
    for begin, lexeme in lexemes:
        if is_comment(lexeme):
            parts += [text[at:begin], "\n" * lexeme.count("\n")]
            at = begin + len(lexeme)
    for line in "".join([*parts, text[at:]]).splitlines():
        width = columns(line.rstrip())
        if width > LINE_WIDTH and not (width <= WIDEST_TABLE and ROW_OF_NUMBERS.fullmatch(line)):
            yield line


def faults(source: str, once: str, twice: str) -> Iterator[str]:
    before, after = essence(list(lex(source.removeprefix("\ufeff")))), list(lex(once.removeprefix("\ufeff")))
    if before != essence(after):
        yield "a token or a comment has changed"
    if twice != once:
        lines = zip(once.splitlines(), twice.splitlines(), strict=False)
        yield f"a second run changes {next((pair for pair in lines if pair[0] != pair[1]), 'the end')}"
    if once.startswith("\ufeff") != source.startswith("\ufeff"):
        yield "the byte order mark has changed"
    first_ending = re.search(r"\r\n?|\n", source)
    if set(re.findall(r"\r\n?|\n", once)) - {first_ending[0] if first_ending else "\n"}:
        yield "the line endings have changed"
    if re.search(r"[ \t][\r\n]", once):
        yield "a line ends in a blank"
    for line in long_lines(once.removeprefix("\ufeff"), after):
        if BREAKABLE.search(line.strip()):
            yield f"this could be wrapped: {line}"


def check(woad: str, sources: Mapping[str, str], keep: Path | None = None) -> list[str]:
    """Formats the files, which it has by name, twice. Gives what is wrong, and copies those sources to `keep`."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, source in sources.items():
            (folder / name).write_bytes(source.encode())
        results = []
        for _ in range(2):
            run = subprocess.run([woad, "fmt", folder], capture_output=True, text=True, check=False)
            if run.returncode != 0:
                return [f"woad fmt gives status {run.returncode}: {run.stderr[:2000]}"]
            results.append({name: (folder / name).read_bytes().decode() for name in sources})
    found = []
    for name, source in sources.items():
        for fault in faults(source, results[0][name], results[1][name]):
            found.append(f"{name}: {fault}")
            if keep:
                (keep / name).write_bytes(source.encode())
    return found


def noise(rng: random.Random) -> str:
    """Blankspace and comments."""
    parts = []
    for _ in range(rng.choice([1, 1, 1, 2, 3, 5])):
        word = f"c{rng.randrange(1000)}" + "." * rng.choice([0, 0, 0, 10, 60])
        comments = [f" // {word}\n", f" /* {word} */", f" /* {word} /* 字 */ */ ", f" /* {word}\n     * more\n */"]
        parts.append(rng.choice([" ", "   ", "\t", "\n", "\n", "\n\n\n", "\n    ", *comments]))
    return "".join(parts)


def with_commas(lexemes: list[tuple[str, str]], rng: random.Random) -> Iterator[tuple[str, str]]:
    """Adds a trailing comma to some calls. Each lexeme is with the gap after it."""
    is_call = []
    before = ""
    for lexeme, gap in lexemes:
        if lexeme == "(":
            is_call.append(before.isidentifier() and before not in BEFORE_EXPRESSION)
        elif lexeme == ")" and is_call.pop() and before not in ("(", ",") and rng.random() < 0.2:
            yield ",", ""
        before = before if is_comment(lexeme) else lexeme
        yield lexeme, gap


def scramble(source: str, seed: int) -> str:
    """Puts noise between tokens, adds trailing commas, and lengthens names so that lines must wrap."""
    rng = random.Random(seed)
    density = rng.choice([0, 0.01, 0.03, 0.1, 0.5])
    padding = rng.choice([0, 0, 4, 12, 24])
    is_flattened = rng.random() < 0.3
    source = source.removeprefix("\ufeff").replace("\r\n", "\n") + "\n"
    pairs = list(pairwise([*lex(source), (len(source), "")]))
    lexemes = [(lexeme, source[begin + len(lexeme) : end]) for (begin, lexeme), (end, _) in pairs]
    declared = {name for (_, name), (_, after) in pairs if after in (":", "=") and name.isidentifier()}
    longer = {name: name + "_" * rng.randint(0, padding) for name in sorted(declared - {"_", "default"})}
    parts = [noise(rng) if rng.random() < density else ""]
    for lexeme, gap in with_commas(lexemes, rng):
        parts += [longer.get(lexeme, lexeme), " " if is_flattened and gap and not lexeme.startswith("//") else gap]
        if rng.random() < density:
            parts.append(noise(rng))
    return rng.choice(["", "", "\ufeff"]) + "".join(parts).replace("\n", rng.choice(["\n", "\n", "\r\n"]))


def name(rng: random.Random) -> str:
    return "v" * rng.choice([1, 1, 4, 9, 18, 30])


def operand(rng: random.Random, depth: int) -> str:
    if depth <= 0:
        return rng.choice([name(rng), name(rng), "1.0", "-0.25", "0xffffffffu"])
    match rng.randrange(7):
        case 0:
            return f"({expression(rng, depth - 1)})"
        case 1:
            return f"{name(rng)}[{expression(rng, depth - 1)}].{name(rng)}"
        case 2:
            return f"{rng.choice('-!~*&')} {operand(rng, depth - 1)}"
        case 3:
            return f"{name(rng)}({expression(rng, depth - 1)}){rng.choice(['', '.x', '[0]'])}"
    callee = rng.choice([name(rng), "array<vec4<f32>, 16>", "mat3x3f"])
    count = rng.choice([0, 2, 3, 4, 9])
    separators = [rng.choice([", ", ", ", ",\n", ",   "]) for _ in range(rng.randint(1, 3))] * count
    depth -= 1 + count // 3
    return callee + "(" + "".join(expression(rng, depth) + separator for separator in separators[:count]) + ")"


def expression(rng: random.Random, depth: int) -> str:
    operators = rng.choice([["+", "-", "*", "/"], ["&&"], ["|"]])
    later = (f" {rng.choice(operators)} {operand(rng, depth - 1)}" for _ in range(rng.choice([0, 0, 0, 1, 2, 4])))
    return operand(rng, depth) + "".join(later)


def generate(seed: int) -> str:
    """Expressions that are deeper than authors write them, in each place where one can stand."""
    rng = random.Random(seed)
    forms = ["let x = %;", "x[%] += %;", "return %;", "if % {} else if (%) { f(%); }", "for (; %; x = %) {}"]
    forms += ["switch % { case %, %: { x = %; } }", "var x: array<f32, (%)> = %;", "@a(%, %) while % {}"]
    body = "\n".join(rng.choices(forms, k=3))
    return "fn f() {" + re.sub("%", lambda _: expression(rng, rng.randrange(5)), body) + "}"
