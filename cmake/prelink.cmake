# With WOAD_PRELINK, GCC optimises most of libwoad.a as a whole, and leaves it there as one ordinary object. So a
# program gets that from any linker and with no flag. This is included in the folder that has the target.
if(NOT WOAD_PRELINK OR BUILD_SHARED_LIBS OR NOT WOAD_UNITY_BUILD OR NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  return()
endif()

# These units stay apart, so that a program that does not call one does not link it.
set(apart "/(host|link|lift|ide|minify|wgsl|json|reflect|formatter|ir_text|text|msl|hlsl|glsl|c_reflection)\\.cpp")

get_target_property(merged woad SOURCES)
list(FILTER merged EXCLUDE REGEX "${apart}$")
set_property(SOURCE ${merged} APPEND PROPERTY COMPILE_OPTIONS -flto)
# A copy of an inline variable in one that stays apart must give way to that of the merged object.
target_compile_options(woad PRIVATE -fno-gnu-unique)

add_custom_command(TARGET woad POST_BUILD
  COMMAND ${CMAKE_COMMAND} "-DLIBRARY=$<TARGET_FILE:woad>"
          "-DMERGED=$<FILTER:$<TARGET_OBJECTS:woad>,EXCLUDE,${apart}.o$>"
          "-DAPART=$<FILTER:$<TARGET_OBJECTS:woad>,INCLUDE,${apart}.o$>"
          "-DCXX=${CMAKE_CXX_COMPILER}" "-DCXX_FLAGS=${CMAKE_CXX_FLAGS}"
          "-DAR=${CMAKE_AR}" "-DNM=${CMAKE_NM}" "-DOBJCOPY=${CMAKE_OBJCOPY}"
          -P ${CMAKE_CURRENT_LIST_DIR}/prelink-run.cmake
  VERBATIM)
