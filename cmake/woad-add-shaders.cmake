# woad_add_shaders(TARGET SOURCES FILE... [FORMAT spirv|msl|hlsl|glsl] [EMBED] [OPTIONS OPTION...]
#                  [BASE_DIR DIR] [OUTPUT_DIR DIR] [SUFFIX TEXT])
#
# Compiles each WGSL file before TARGET is built: shaders/blur.wgsl becomes shaders/blur.spv in the current binary
# folder. With EMBED, it becomes the header "shaders/blur.spv.h", which holds the array `shaders_blur_spv`.
# Another FORMAT has metal, hlsl or glsl in place of spv. woad's docs/installing.md has the details.
cmake_policy(PUSH)
cmake_policy(VERSION 3.22...3.25)

set(WOAD_EXECUTABLE "" CACHE FILEPATH "The woad command that woad_add_shaders runs, in place of woad::tool")

function(woad_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg EMBED "FORMAT;BASE_DIR;OUTPUT_DIR;SUFFIX" "SOURCES;OPTIONS")
  _woad_check_arguments()
  _woad_choose_command(woad)
  _woad_choose_extension(extension)

  # The rules go in a target of their own, since TARGET may be from another folder, or have no sources.
  set(step ${target}-shaders)
  set(count 1)
  while(TARGET ${step})
    math(EXPR count "${count} + 1")
    set(step ${target}-shaders-${count})
  endwhile()

  if(arg_EMBED AND NOT arg_OUTPUT_DIR)
    set(arg_OUTPUT_DIR ${target}-headers)
  elseif(NOT arg_OUTPUT_DIR)
    set(arg_OUTPUT_DIR .)
  endif()
  if(NOT arg_BASE_DIR)
    set(arg_BASE_DIR .)
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIR BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  cmake_path(ABSOLUTE_PATH arg_BASE_DIR NORMALIZE)

  add_custom_target(${step})
  add_dependencies(${target} ${step})
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    _woad_add_shader("${source}")
  endforeach()

  get_target_property(type ${target} TYPE)
  if(arg_EMBED AND type STREQUAL INTERFACE_LIBRARY)
    target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${arg_OUTPUT_DIR}>")
  elseif(arg_EMBED AND NOT type STREQUAL UTILITY)
    target_include_directories(${target} PRIVATE "${arg_OUTPUT_DIR}")
  endif()
endfunction()

# The functions below read the variables of woad_add_shaders.

function(_woad_check_arguments)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "woad_add_shaders: there is no target `${target}`. For shaders alone, make one first:\n"
                        "  add_custom_target(${target} ALL)")
  elseif(DEFINED arg_UNPARSED_ARGUMENTS)
    list(GET arg_UNPARSED_ARGUMENTS 0 first)
    message(FATAL_ERROR "woad_add_shaders: `${first}` does not follow SOURCES or OPTIONS.")
  elseif(NOT arg_SOURCES)
    message(FATAL_ERROR "woad_add_shaders: SOURCES names no file.")
  endif()
  list(REMOVE_ITEM arg_KEYWORDS_MISSING_VALUES OPTIONS)
  if(arg_KEYWORDS_MISSING_VALUES)
    list(GET arg_KEYWORDS_MISSING_VALUES 0 first)
    message(FATAL_ERROR "woad_add_shaders: ${first} needs a value.")
  endif()
endfunction()

function(_woad_choose_command result)
  if(WOAD_EXECUTABLE)
    if(NOT IS_ABSOLUTE "${WOAD_EXECUTABLE}" OR NOT EXISTS "${WOAD_EXECUTABLE}")
      message(FATAL_ERROR "woad_add_shaders: WOAD_EXECUTABLE is not the full path of a file:\n  ${WOAD_EXECUTABLE}")
    endif()
    set(${result} "${WOAD_EXECUTABLE}" PARENT_SCOPE)
  elseif(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "woad_add_shaders: in a cross build, set WOAD_EXECUTABLE to a woad that runs on this machine.")
  elseif(TARGET woad::tool)
    set(${result} $<TARGET_FILE:woad::tool> PARENT_SCOPE)
  else()
    get_property(why GLOBAL PROPERTY WOAD_WHY_NO_TOOL)
    message(FATAL_ERROR "woad_add_shaders: this woad comes without the command.\n${why}"
                        "To use another copy of the command, set WOAD_EXECUTABLE to its path.")
  endif()
endfunction()

function(_woad_choose_extension result)
  if(NOT DEFINED arg_FORMAT OR arg_FORMAT STREQUAL "spirv")
    set(${result} spv PARENT_SCOPE)
  elseif(arg_FORMAT STREQUAL "msl")
    set(${result} metal PARENT_SCOPE)
  elseif(arg_FORMAT MATCHES "^(hlsl|glsl)$")
    set(${result} ${arg_FORMAT} PARENT_SCOPE)
  else()
    message(FATAL_ERROR "woad_add_shaders: FORMAT is `${arg_FORMAT}`, but must be spirv, msl, hlsl or glsl.")
  endif()
endfunction()

function(_woad_add_shader source)
  _woad_stem_of("${source}" stem)
  set(embed "")
  if(arg_EMBED)
    _woad_array_name("${stem}" array)
    _woad_claim("array ${array} of ${target}" "${source} as ${stem}.${extension}.h" "the array `${array}`")
    cmake_path(APPEND arg_OUTPUT_DIR "${stem}.${extension}.h" OUTPUT_VARIABLE output)
    if(extension STREQUAL "spv")
      set(options --format spirv-c --array-name ${array} ${arg_OPTIONS})
    else()
      set(options --format ${arg_FORMAT} ${arg_OPTIONS})
      set(embed COMMAND "${CMAKE_COMMAND}" "-DFILE=${output}" -DARRAY=${array}
                        -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/woad-embed-text.cmake")
    endif()
  else()
    cmake_path(APPEND arg_OUTPUT_DIR "${stem}.${extension}" OUTPUT_VARIABLE output)
    set(options ${arg_OPTIONS})
  endif()
  string(JOIN " " recipe "${source}" ${arg_OPTIONS})
  _woad_claim("file ${output}" "${recipe}" "${output}")

  # Targets that ask for the same result share one rule.
  get_property(maker GLOBAL PROPERTY "WOAD maker of ${output}")
  if(maker)
    add_dependencies(${target} ${maker})
    return()
  endif()
  set_property(GLOBAL PROPERTY "WOAD maker of ${output}" ${step})

  # Make or Ninja misreads a depfile with these characters. DEPENDS still follows the source.
  set(depfile "")
  if(NOT "${source}${output}" MATCHES "[=:'&$\"*?<>^`|]")
    string(MD5 hash "${output}")
    set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/woad-${hash}.d")
    list(PREPEND options --depfile "${depfile}")
  endif()

  get_filename_component(folder "${output}" DIRECTORY)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "${woad}" compile "${source}" -o "${output}" ${options}
    ${embed}
    DEPENDS "${source}" "${woad}"
    DEPFILE "${depfile}"
    COMMENT "Compiling shader ${stem}"
    COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(${step} PRIVATE "${source}" "${output}")
endfunction()

# The source's path from BASE_DIR, with SUFFIX in place of `.wgsl`.
function(_woad_stem_of source result)
  cmake_path(IS_PREFIX arg_BASE_DIR "${source}" is_inside)
  if(NOT is_inside)
    message(FATAL_ERROR "woad_add_shaders: set BASE_DIR to a folder that holds every source.\n"
                        "  source:   ${source}\n  BASE_DIR: ${arg_BASE_DIR}")
  endif()
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${arg_BASE_DIR}")
  string(REGEX REPLACE "\\.wgsl$" "" stem "${source}")
  set(${result} "${stem}${arg_SUFFIX}" PARENT_SCOPE)
endfunction()

# As the command names arrays. Bytes outside ASCII go in hexadecimal, so that names in other scripts stay apart.
function(_woad_array_name stem result)
  while(stem MATCHES "^([ -~]*)([^ -~]+)(.*)$")
    string(HEX "${CMAKE_MATCH_2}" digits)
    set(stem "${CMAKE_MATCH_1}${digits}${CMAKE_MATCH_3}")
  endwhile()
  string(REGEX MATCHALL "[A-Za-z0-9]+" words "${stem}")
  if(NOT words MATCHES "^[A-Za-z]")
    list(PREPEND words shader)
  endif()
  string(JOIN _ name ${words} ${extension})
  set(${result} ${name} PARENT_SCOPE)
endfunction()

# Fails if `key` already comes from something other than `origin`.
function(_woad_claim key origin description)
  get_property(earlier GLOBAL PROPERTY "WOAD origin of ${key}")
  if(earlier AND NOT earlier STREQUAL origin)
    message(FATAL_ERROR "woad_add_shaders: two shaders clash. Rename one, or give it a SUFFIX.\n"
                        "  both make ${description}\n  first:  ${earlier}\n  second: ${origin}")
  endif()
  set_property(GLOBAL PROPERTY "WOAD origin of ${key}" "${origin}")
endfunction()

cmake_policy(POP)
