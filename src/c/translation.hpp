// What the calls for MSL, HLSL and GLSL share. Each has a file of its own, so that a program links only those it calls.
#pragma once

#include "c/options.hpp"

namespace woad::c {

void take_translation(Result<Translation> from, woad_result& result);

}  // namespace woad::c
