# The library's sources, in translation units. One for each stage builds faster, and lets its files inline each other.

# Takes the files that match the patterns, and that no earlier unit has. A SMALL unit is optimised for size.
function(woad_add_unit name goal)
  # The folder's own name may have the characters of a pattern.
  string(REGEX REPLACE "([[*?])" "[\\1]" folder "${CMAKE_CURRENT_SOURCE_DIR}")
  list(TRANSFORM ARGN PREPEND "${folder}/")
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  list(REMOVE_ITEM sources ${taken})
  if(NOT sources)
    return()
  endif()
  set(taken ${taken} ${sources} PARENT_SCOPE)
  if(WOAD_UNITY_BUILD)
    list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n")
    string(CONCAT includes ${sources})
    set(sources ${CMAKE_CURRENT_BINARY_DIR}/units/${name}.cpp)
    file(CONFIGURE OUTPUT ${sources} CONTENT "@includes@" @ONLY)
  endif()
  target_sources(woad PRIVATE ${sources})
  if(goal STREQUAL SMALL)
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release,RelWithDebInfo>:-Os>)
  endif()
endfunction()
set(taken "")

# What only a wrong shader runs, and the grammar that only WESL has.
woad_add_unit(messages SMALL
  syntax/*mistakes.cpp syntax/foreign.cpp syntax/recovery.cpp syntax/repairs.cpp syntax/stray.cpp
  syntax/parse_wesl.cpp
  check/locator.cpp check/mismatch.cpp check/names.cpp check/quoting.cpp analysis/explain.cpp
  base/diagnostics.cpp base/wording.cpp api/diagnostic_json.cpp api/publish.cpp api/render.cpp)
# What few shaders use.
woad_add_unit(extras SMALL check/subgroup_matrix.cpp lower/subgroup_matrices.cpp spirv/cooperative_matrices.cpp
  spirv/print.cpp lower/open_overrides.cpp spirv/spec_constants.cpp spirv/debug_*.cpp syntax/scopes.cpp
  check/records.cpp)
woad_add_unit(format SMALL base/format.cpp)

# A program that does not call one of these does not link it.
woad_add_unit(host SMALL reflect/host*.cpp c/reflect_as.cpp)
woad_add_unit(link FAST link/*.cpp api/project.cpp c/project.cpp)
woad_add_unit(minify FAST minify/*.cpp api/wgsl.cpp c/wgsl.cpp)
woad_add_unit(lift FAST lift/*.cpp api/lift.cpp c/lift.cpp)
woad_add_unit(wgsl FAST wgsl/*.cpp)
woad_add_unit(ide SMALL ide/*.cpp api/editor.cpp)
woad_add_unit(json FAST api/reflection_json.cpp)
woad_add_unit(c_reflection SMALL c/reflection.cpp)
woad_add_unit(reflect FAST reflect/*.cpp api/reflect.cpp)
woad_add_unit(formatter FAST format/*.cpp api/format.cpp c/format.cpp)
woad_add_unit(ir_text SMALL ir/print.cpp ir/verify.cpp api/ir_text.cpp c/ir_text.cpp)
foreach(language IN ITEMS msl hlsl glsl)
  woad_add_unit(${language} FAST ${language}/*.cpp api/${language}.cpp c/${language}.cpp)
endforeach()
woad_add_unit(text FAST text/*.cpp c/translation.cpp)
woad_add_unit(c SMALL c/*.cpp)

foreach(stage IN ITEMS check lower optimize syntax spirv eval analysis ir api base resolve)
  woad_add_unit(${stage} FAST ${stage}/*.cpp)
endforeach()

# So that a linker can drop the functions that were inlined wherever they are called.
target_compile_options(woad PRIVATE -ffunction-sections)
