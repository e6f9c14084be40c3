# woad's C interface as a WebAssembly file for each package. `bindings/build` runs this through `emcmake`.
cmake_minimum_required(VERSION 3.25)
project(woad-js LANGUAGES CXX)
if(NOT EMSCRIPTEN)
  message(FATAL_ERROR "This project needs Emscripten: run bindings/build.")
endif()

# woad needs only fmt's headers, and the package of a native fmt refuses a target of 32 bits.
find_path(FMT_INCLUDE_DIR fmt/format.h REQUIRED)
add_library(fmt::fmt INTERFACE IMPORTED)
target_include_directories(fmt::fmt INTERFACE ${FMT_INCLUDE_DIR})
add_compile_definitions(FMT_USE_LOCALE=0 FMT_OPTIMIZE_SIZE=2)

# Nothing is caught. Running out of memory is then a trap, after which src/engine.ts starts a new instance.
add_compile_options(-fignore-exceptions)
# Only woad is optimised at the link. To ask that of the link too would rebuild the system's libraries, for little.
add_compile_options(-flto -fno-rtti)
set(CMAKE_CXX_FLAGS_MINSIZEREL "-Oz -DNDEBUG")
set(WOAD_BUILD_TOOL OFF CACHE BOOL "")
add_subdirectory(../.. woad EXCLUDE_FROM_ALL)

find_program(WASM_OPT wasm-opt REQUIRED)

# Makes NAME.wasm. It holds only what the functions after `source` reach.
function(add_wasm name source)
  list(TRANSFORM ARGN PREPEND _)
  list(JOIN ARGN , functions)
  add_executable(${name}-wasm ${source})
  set_target_properties(${name}-wasm PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm)
  target_link_libraries(${name}-wasm PRIVATE woad::woad)
  target_link_options(${name}-wasm PRIVATE
    -O1 --no-entry -sEXPORTED_FUNCTIONS=${functions} -sFILESYSTEM=0
    -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=2MB -sMAXIMUM_MEMORY=2GB
    # Inlining at the link makes frames larger than docs/limits.md allows for: the deepest shaders take over 1 MB.
    # The stack is below the data, so that an overflow traps and overwrites nothing.
    -sSTACK_SIZE=2MB -Wl,--stack-first)

  # From -O2 the linker would run this itself, but with options that conda-forge's Binaryen is too old for.
  add_custom_command(TARGET ${name}-wasm POST_BUILD
    COMMAND ${WASM_OPT} -Os --low-memory-unused --zero-filled-memory --enable-bulk-memory --enable-sign-ext
            --enable-nontrapping-float-to-int --enable-reference-types ${name}.wasm -o ${name}.wasm)
endfunction()

set(exports malloc free woad_version woad_check woad_check_pipeline woad_to_spirv woad_to_ir woad_reflect_as
            woad_module_free woad_result_free woad_result_ok
            woad_result_data woad_result_size woad_result_messages woad_result_diagnostic)
add_wasm(woad layout.cpp ${exports})
add_wasm(woad-full files.cpp ${exports}
  woad_to_msl woad_to_hlsl woad_to_glsl woad_result_translation
  woad_to_wgsl woad_result_renamed woad_format_source woad_lift_spirv
  woad_js_files woad_reply_file woad_reply_why_not
  woad_project_create woad_project_check woad_project_link woad_project_free woad_result_file)
