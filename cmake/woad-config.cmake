# find_package(woad) gives woad::woad, woad::tool if the command was installed, and woad_add_shaders.
if(CMAKE_VERSION VERSION_LESS 3.22)
  set(woad_FOUND FALSE)
  set(woad_NOT_FOUND_MESSAGE "woad needs CMake 3.22 or later.")
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/woad-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/woad-add-shaders.cmake)
