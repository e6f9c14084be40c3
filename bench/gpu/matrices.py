"""The subgroup matrices of the devices that the products run on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Matrices:
    """They are square, and multiply f16 into f32."""

    side: int
    subgroup_size: int


NVIDIA = Matrices(side=16, subgroup_size=32)
LAVAPIPE = Matrices(side=8, subgroup_size=8)

# The matrices across a subgroup's patch. Lavapipe takes over ten seconds to compile a kernel with four.
PATCH = {NVIDIA: 4, LAVAPIPE: 2}
