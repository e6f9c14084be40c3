// naga includes this, but needs nothing that <metal_stdlib> lacks.
#pragma once
