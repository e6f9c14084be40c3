# Finds what woad is built from, and sets `woad_tool_lacks` to the Debian names of what only the command misses.

# A target that the parent project already has comes before an installed package.
macro(woad_find lacks package target debian_package)
  if(NOT TARGET ${target})
    find_package(${package} CONFIG QUIET)
    if(NOT ${package}_FOUND)
      list(APPEND ${lacks} ${debian_package})
    endif()
  endif()
endmacro()

function(woad_explain_lack result what)
  list(JOIN ARGN " " packages)
  string(CONCAT text "${what} needs packages that were not found. On Debian or Ubuntu:\n"
                     "  apt-get install ${packages}\n"
                     "Elsewhere, install the same libraries and name their folder in CMAKE_PREFIX_PATH.\n")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

set(woad_library_lacks "")
woad_find(woad_library_lacks fmt fmt::fmt libfmt-dev)
woad_find(woad_library_lacks FastFloat FastFloat::fast_float libfast-float-dev)
woad_find(woad_library_lacks SPIRV-Headers SPIRV-Headers::SPIRV-Headers spirv-headers)
# utfcpp's target has had three names, so its header is surer.
find_path(WOAD_UTFCPP_INCLUDE_DIR utf8/unchecked.h PATH_SUFFIXES utf8cpp utfcpp)
if(NOT WOAD_UTFCPP_INCLUDE_DIR)
  list(APPEND woad_library_lacks libutfcpp-dev)
endif()

set(woad_tool_lacks "")
if(WOAD_BUILD_TOOL OR WOAD_BUILD_TESTS)
  woad_find(woad_tool_lacks nlohmann_json nlohmann_json::nlohmann_json nlohmann-json3-dev)
  woad_find(woad_tool_lacks SPIRV-Tools SPIRV-Tools-static spirv-tools)
  # Only the headers, and not the shared library that its target may name.
  find_path(WOAD_TOMLPLUSPLUS_INCLUDE_DIR toml++/toml.h)
  if(NOT WOAD_TOMLPLUSPLUS_INCLUDE_DIR)
    list(APPEND woad_tool_lacks libtomlplusplus-dev)
  endif()
  # The target's name depends on how the package was built.
  set(WOAD_SPIRV_TOOLS $<TARGET_NAME_IF_EXISTS:SPIRV-Tools-static> $<TARGET_NAME_IF_EXISTS:SPIRV-Tools>)
endif()

if(woad_library_lacks)
  woad_explain_lack(why woad ${woad_library_lacks} ${woad_tool_lacks})
  message(FATAL_ERROR "${why}")
endif()
