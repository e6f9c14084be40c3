# woad_add_shaders(TARGET SOURCES FILE... [FORMAT spirv|msl|hlsl|glsl|wgsl] [EMBED] [OPTIONS OPTION...]
#                  [PACKAGES NAME=DIR...] [BASE_DIR DIR] [OUTPUT_DIR DIR] [SUFFIX TEXT])
#
# Compiles each shader before TARGET is built: shaders/blur.wgsl becomes shaders/blur.spv in the current binary
# folder. With EMBED, it becomes the header "shaders/blur.spv.h", which holds the array `shaders_blur_spv`.
# Another FORMAT has metal, hlsl, glsl or wgsl in place of spv. woad's docs/installing.md has the details.
cmake_policy(PUSH)
cmake_policy(VERSION 3.22...3.25)

set(WOAD_EXECUTABLE "" CACHE FILEPATH "The woad command that woad_add_shaders runs, in place of woad::tool")

function(woad_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg EMBED "FORMAT;BASE_DIR;OUTPUT_DIR;SUFFIX" "SOURCES;OPTIONS;PACKAGES")
  _woad_check_arguments()
  _woad_choose_command(woad)
  _woad_choose_extension(extension)
  _woad_add_package_options(arg_OPTIONS)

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
    message(FATAL_ERROR "woad_add_shaders: `${first}` does not follow SOURCES, OPTIONS or PACKAGES.")
  elseif(NOT arg_SOURCES)
    message(FATAL_ERROR "woad_add_shaders: SOURCES names no file.")
  endif()
  list(REMOVE_ITEM arg_KEYWORDS_MISSING_VALUES OPTIONS PACKAGES)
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
  elseif(arg_FORMAT MATCHES "^(hlsl|glsl|wgsl)$")
    set(${result} ${arg_FORMAT} PARENT_SCOPE)
  else()
    message(FATAL_ERROR "woad_add_shaders: FORMAT is `${arg_FORMAT}`, but must be spirv, msl, hlsl, glsl or wgsl.")
  endif()
endfunction()

# The command runs in the binary folder, so each DIR is made absolute here.
function(_woad_add_package_options options)
  foreach(package IN LISTS arg_PACKAGES)
    if(NOT package MATCHES "^([^=]+)=(.+)$")
      message(FATAL_ERROR "woad_add_shaders: PACKAGES takes NAME=DIR, and not `${package}`.")
    endif()
    cmake_path(ABSOLUTE_PATH CMAKE_MATCH_2 NORMALIZE OUTPUT_VARIABLE folder)
    list(APPEND ${options} --package "${CMAKE_MATCH_1}=${folder}")
  endforeach()
  set(${options} "${${options}}" PARENT_SCOPE)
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
  if(output STREQUAL source)
    message(FATAL_ERROR "woad_add_shaders: a result would replace its source. Set OUTPUT_DIR or SUFFIX.\n  ${source}")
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

  _woad_follow_imports("${source}" "${output}" depfile never_made)
  if(depfile)
    list(PREPEND options --depfile "${depfile}")
  endif()

  get_filename_component(folder "${output}" DIRECTORY)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "${woad}" compile "${source}" -o "${output}" ${options}
    ${embed}
    DEPENDS "${source}" "${woad}" ${never_made}
    DEPFILE "${depfile}"
    COMMENT "Compiling shader ${stem}"
    COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(${step} PRIVATE "${source}" "${output}")
endfunction()

# Make or Ninja misreads a depfile with some characters. A shader that may have imports is then compiled in every build.
function(_woad_follow_imports source output depfile never_made)
  string(MD5 hash "${output}")
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/woad-${hash}")
  set(${depfile} "" PARENT_SCOPE)
  set(${never_made} "" PARENT_SCOPE)
  list(TRANSFORM arg_PACKAGES REPLACE "^[^=]+=(.*)$" "\\1" OUTPUT_VARIABLE folders)
  if(NOT "${source}${output}${folders}" MATCHES "[=:'&$\"*?<>^`|]")
    set(${depfile} "${stem}.d" PARENT_SCOPE)
  elseif(source MATCHES "\\.wesl$" OR "wesl" IN_LIST arg_OPTIONS)
    add_custom_command(OUTPUT "${stem}.always" COMMAND "${CMAKE_COMMAND}" -E true COMMENT "")
    set_source_files_properties("${stem}.always" PROPERTIES SYMBOLIC ON)
    set(${never_made} "${stem}.always" PARENT_SCOPE)
  endif()
endfunction()

# The source's path from BASE_DIR, with SUFFIX in place of a shader's extension.
function(_woad_stem_of source result)
  cmake_path(IS_PREFIX arg_BASE_DIR "${source}" is_inside)
  if(NOT is_inside)
    message(FATAL_ERROR "woad_add_shaders: set BASE_DIR to a folder that holds every source.\n"
                        "  source:   ${source}\n  BASE_DIR: ${arg_BASE_DIR}")
  endif()
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${arg_BASE_DIR}")
  string(REGEX REPLACE "\\.(wgsl|wesl|spv|spvasm)$" "" stem "${source}")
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
