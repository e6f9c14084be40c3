"""Types for buffers, chosen or random, and the scalars in them."""

import random
from dataclasses import dataclass

TAIL = 12  # Elements in a runtime-sized array.


@dataclass
class Scalar:
    name: str
    is_atomic: bool = False

    def __str__(self):
        return f"atomic<{self.name}>" if self.is_atomic else self.name

    def leaves(self):
        yield (), self


@dataclass
class Vector:
    scalar: Scalar
    rows: int

    def __str__(self):
        return f"vec{self.rows}<{self.scalar}>"

    def leaves(self):
        return (((row,), self.scalar) for row in range(self.rows))


@dataclass
class Cell:
    """A step into a matrix. The other steps of a path are indices and the names of members."""

    column: int
    row: int
    rows: int


@dataclass
class Matrix:
    scalar: Scalar
    columns: int
    rows: int

    def __str__(self):
        return f"mat{self.columns}x{self.rows}<{self.scalar}>"

    def leaves(self):
        return (((Cell(c, r, self.rows),), self.scalar) for c in range(self.columns) for r in range(self.rows))


@dataclass
class Array:
    element: object
    count: int | None = None

    def __str__(self):
        return f"array<{self.element}, {self.count}>" if self.count else f"array<{self.element}>"

    def leaves(self):
        """Of a long array, only those at its ends."""
        count = self.count or TAIL
        for index in sorted({0, 1 % count, count - 1}):
            yield from (((index, *path), scalar) for path, scalar in self.element.leaves())


@dataclass
class Struct:
    name: str
    members: dict  # From the name, after any attributes, to the type.

    def __str__(self):
        return self.name

    def declaration(self):
        return f"struct {self.name} {{ {', '.join(f'{name}: {type}' for name, type in self.members.items())} }}"

    def leaves(self):
        for name, type in self.members.items():
            yield from (((name.split()[-1], *path), scalar) for path, scalar in type.leaves())


@dataclass
class Variable:
    name: str
    type: object
    host_type: str
    space: str = "storage, read_write"

    def declaration(self):
        slot = "" if self.space == "immediate" else "@group(0) @binding(0) "
        return f"{slot}var<{self.space}> {self.name}: {self.type};"

    def host_struct(self):
        return self.type if isinstance(self.type, Struct) else Struct(self.host_type, {self.name: self.type})

    def tail(self):
        """The name of the member that is a runtime-sized array, or None."""
        name, type = list(self.host_struct().members.items())[-1]
        return name.split()[-1] if isinstance(type, Array) and not type.count else None

    def values(self):
        """A path in the host's struct, its scalar, and a value that no other has."""
        for n, (path, scalar) in enumerate(self.host_struct().leaves(), 1):
            yield path, scalar, {"u32": 0x89AB_0000 + n, "i32": -70_000 - n}.get(scalar.name, (n + 0.5) * (-1) ** n)


F32, I32, U32, F16 = (Scalar(name) for name in ("f32", "i32", "u32", "f16"))
VEC3 = Vector(F32, 3)


def structs_in(type, found):
    if isinstance(type, Array):
        structs_in(type.element, found)
    elif isinstance(type, Struct):
        found[type.name] = type
        for member in type.members.values():
            structs_in(member, found)
    return found


def declarations(variables):
    structs = {}
    for variable in variables:
        structs_in(variable.type, structs)
    return "\n".join(["enable f16;", *(item.declaration() for item in [*structs.values(), *variables]), ""])


def chosen_variables():
    light = Struct("Light", {"position": VEC3, "range": F32, "color": VEC3})
    small = Struct("Small", {"a": F16, "b": Vector(F16, 3), "c": F16})
    matrices = {f"m{c}{r}{s}": Matrix(s, c, r) for c in (2, 3, 4) for r in (2, 3, 4) for s in (F32, F16)}
    structs = [
        Struct("Matrices", matrices),
        Struct("Arrays", {"a": Array(VEC3, 3), "b": Array(Array(Vector(F16, 3), 2), 3), "c": Array(small, 1000)}),
        Struct("Attributes", {"@size(5) a": F32, "b": F16, "@align(64) c": I32, "@size(100) @align(32) d": light}),
        Struct("Counters", {"a": Scalar("u32", True), "b": Array(Scalar("i32", True), 4)}),
        Struct("Lights", {"count": U32, "lights": Array(light)}),
        Struct("OnlyTail", {"items": Array(Matrix(F32, 3, 3))}),
        Struct("EarlyTail", {"a": Vector(F32, 4), "b": U32, "items": Array(U32)}),
        Struct("OddTail", {"a": F32, "b": F16, "items": Array(F16)}),
    ]
    return [
        *(Variable(f"the{struct}", struct, struct.name) for struct in structs),
        Variable("scene", Struct("Scene", {"normal": Matrix(F32, 3, 3), "sun": light}), "Scene", "uniform"),
        Variable("light_list", Array(light), "LightListBuffer"),
        Variable("points", Array(VEC3), "PointsBuffer"),
        Variable("view_matrix", Matrix(F32, 4, 3), "ViewMatrixBuffer", "uniform"),
        Variable("time", F32, "TimeBuffer", "uniform"),
        Variable("tint", VEC3, "TintData", "immediate"),
    ]


def random_member(rng, name, depth):
    """A type, and a bound on its size."""
    kind = rng.randrange(6 if depth else 4)
    if kind == 0:
        return rng.choice([F32, I32, U32, F16, Scalar("u32", True)]), 4
    if kind in (1, 2):
        return Vector(rng.choice([F32, I32, U32, F16]), rng.choice([2, 3, 3, 4])), 16
    if kind == 3:
        return Matrix(rng.choice([F32, F16]), rng.randint(2, 4), rng.randint(2, 4)), 64
    if kind == 4:
        (element, size), count = random_member(rng, name, depth - 1), rng.randint(1, 5)
        return Array(element, count), size * count
    return random_struct(rng, name, depth - 1)


def random_struct(rng, name, depth):
    members, total = {}, 32
    for index in range(rng.randint(1, 5)):
        type, size = random_member(rng, f"{name}x{index}", depth)
        attributes = "@align(32) " if rng.random() < 0.15 else ""
        if rng.random() < 0.15:
            size += rng.randrange(9)
            attributes += f"@size({size}) "
        members[f"{attributes}m{index}"] = type
        total += size + 32
    return Struct(name, members), total


def random_variable(seed):
    rng = random.Random(seed)
    while True:
        struct, _ = random_struct(rng, f"Seed{seed}", 3)
        if rng.random() < 0.4:
            struct.members["rest"] = Array(random_member(rng, f"Seed{seed}Rest", 1)[0])
        if sum(1 for _ in struct.leaves()) <= 150:
            return Variable(f"seed{seed}", struct, struct.name)
