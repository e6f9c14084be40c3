"""Small random changes to a shader, of kinds that often leave it valid, or invalid for a reason past the parser."""

import re
from random import Random

TOKEN = re.compile(r"\s+|0[xX][\w.]+|\.?\d[\d.]*(?:[eE][-+]?\d+)?\w?|@?\w+|->|&&|\|\||\+\+|--|[-+*/%&|^<>=!]=|.")
COMMENT = re.compile(r"//[^\n]*|/\*(?:(?!/\*).)*?\*/", re.DOTALL)
NAME = re.compile(r"[A-Za-z_]\w*")
NUMBER = re.compile(r"\.?\d")

LITERALS = "0 1 2 4 32 -1 0u 1u 32u 1i 0.0 1.0 -1.0 1f 1h 1e38 1e39 2147483648 4294967295u 0x1p-149 true false"
# A token may be replaced by another of its kind.
KINDS = [
    kind.split()
    for kind in (
        LITERALS,
        "+ - * / % & | ^ << >> && || == != < > <= >=",
        "= += -= *= /= %= &= |= ^= <<= >>=",
        "let var const override",
        "break continue return discard",
        "bool i32 u32 f32 f16 atomic<u32> vec2f vec3f vec4f vec2i vec3i vec2u vec3u vec4u mat3x3f mat4x4f array<u32>",
        "vec2 vec3 vec4 mat2x2 mat3x3 mat4x3 mat4x4 array atomic bitcast",
        "function private workgroup uniform storage immediate",
        "read write read_write",
        "x y z w r a xy yx xx xyz rgb xyzw rgba",
        "sampler sampler_comparison texture_depth_2d texture_depth_cube texture_external",
        "texture_1d texture_2d texture_2d_array texture_3d texture_cube texture_multisampled_2d",
        "@vertex @fragment @compute @invariant @must_use",
        "@location @group @binding @id @align @size @blend_src @workgroup_size",
        "position vertex_index front_facing frag_depth sample_mask local_invocation_index local_invocation_id"
        " global_invocation_id workgroup_id num_workgroups",
        "abs sign floor fract sqrt log exp acos length normalize saturate all any countOneBits dpdx fwidth frexp",
        "min max pow step dot cross distance reflect atan2 ldexp",
        "clamp mix smoothstep select fma extractBits",
        "textureSample textureSampleLevel textureSampleBias textureSampleCompare textureLoad textureStore",
        "atomicLoad atomicStore atomicAdd atomicMax workgroupUniformLoad arrayLength",
    )
]
KIND_OF = {token: kind for kind in KINDS for token in kind}
KEYWORDS = {"fn", "struct", "alias", "if", "else", "for", "while", "loop", "continuing", "switch", "case", "default"}

# In these, $n is a name in scope, $c is a condition and $s is the statement to wrap.
CONDITIONS = ["true", "false", "bool($n)", "$n.x > 0", "any($n != $n)", "all($n == $n)", "any($n > $n)"]
OPERANDS = ["(-$n)", "(*&$n)", "(&$n)", "(*$n)", "$n[0]", "$n.x", "f32($n)", "dpdx($n)", "select($n, $n, $c)"]
STATEMENTS = [
    *("return;", "break;", "continue;", "discard;", "if $c { return; }", "if $c { break; }", "if $c { continue; }"),
    *("workgroupBarrier();", "if $c { workgroupBarrier(); }", "_ = dpdx(1.0);", "if $c { _ = dpdx(1.0); }"),
    *("_ = $c && dpdx(1.0) > 0;", "_ = $n;", "$n = $n;", "$n++;", "var $n = $n;", "const_assert $c;"),
]
WRAPPERS = [
    *("{ $s }", "if $c { $s }", "if $c {} else { $s }", "while $c { $s }", "for (; $c;) { $s break; }"),
    *("loop { $s }", "loop { $s if $c { break; } }", "loop { continuing { $s break if $c; } }"),
    *("switch u32($c) { case 0 { $s } default {} }", "@diagnostic(off, derivative_uniformity) { $s }"),
]


def tokenize(source: str) -> list[str]:
    """Splits a shader, without its comments, so that joining the tokens gives it back."""
    return TOKEN.findall(COMMENT.sub(" ", source))


def is_name(token: str) -> bool:
    return bool(NAME.fullmatch(token)) and token not in KIND_OF and token not in KEYWORDS


def names_in_scope(tokens: list[str], at: int) -> list[str]:
    """Roughly, the parameters and local declarations that are visible at `at`."""
    scopes: list[list[str]] = [[]]
    solid = [token for token in tokens[:at] if not token.isspace()]
    for before, token, after in zip(["", *solid], solid, [*solid[1:], ""], strict=False):
        if token == "fn":
            scopes = [[]]
        elif token == "{":
            scopes.append([])
        elif token == "}" and len(scopes) > 1:
            scopes.pop()
        elif is_name(token) and (before in ("let", "var", "const") or after == ":"):
            scopes[-1].append(token)
    return [name for scope in scopes for name in scope]


def fill(template: str, tokens: list[str], at: int, random: Random) -> str:
    name = random.choice(names_in_scope(tokens, at) or ["true"])
    return template.replace("$c", random.choice(CONDITIONS)).replace("$n", name)


def change_token(tokens: list[str], random: Random) -> None:
    solid = [i for i, token in enumerate(tokens) if not token.isspace()]
    at, other = random.choice(solid), random.choice(solid)
    token = tokens[at]
    if random.random() < 0.1:
        tokens[at] = random.choice(["", f"{token} {token}", tokens[other], f"{tokens[other]} {token}"])
    elif NUMBER.match(token):
        tokens[at] = random.choice(LITERALS.split())
    elif token in KIND_OF:
        tokens[at] = random.choice(KIND_OF[token])
    elif not is_name(token):
        change_token(tokens, random)
    elif is_name(tokens[other]) and random.random() < 0.3:
        tokens[at], tokens[other] = tokens[other], token
    else:
        tokens[at] = fill(random.choice(["$n", random.choice(OPERANDS).replace("$n", token)]), tokens, at, random)


def simple_statements(tokens: list[str]) -> list[tuple[int, int]]:
    """The ranges of the statements that are in braces and hold none, apart from those in a `for` header."""
    ranges = []
    start = braces = parentheses = 0
    for i, token in enumerate(tokens):
        braces += (token == "{") - (token == "}")
        parentheses += (token == "(") - (token == ")")
        if token in ("{", "}", ";") and parentheses == 0:
            if token == ";" and braces > 0:
                ranges.append((start, i + 1))
            start = i + 1
    return ranges


def change_statement(tokens: list[str], random: Random) -> None:
    ranges = simple_statements(tokens)
    if not ranges:
        return
    index = random.randrange(len(ranges))
    start, end = ranges[index]
    text = "".join(tokens[start:end])
    match random.choice(["insert", "insert", "wrap", "wrap", "move", "copy", "delete"]):
        case "insert":
            tokens[end - 1] += " " + fill(random.choice(STATEMENTS), tokens, end, random)
        case "wrap":
            tokens[start:end] = [fill(random.choice(WRAPPERS), tokens, start, random).replace("$s", text)]
        case change:
            if change != "delete":
                _, target = random.choice(ranges[max(index - 4, 0) : index + 5])
                tokens[target - 1] += text
            if change != "copy":
                del tokens[start:end]


def mutate(source: str, random: Random) -> str:
    """Makes one or two changes."""
    for _ in range(random.choice([1, 1, 1, 2])):
        tokens = tokenize(source)
        if any(not token.isspace() for token in tokens):
            random.choice([change_token, change_statement])(tokens, random)
        source = "".join(tokens)
    return source
