# Adds the command as `woad::tool`. A parent project that only links the library does not build it.
if(NOT WOAD_BUILD_TOOL AND NOT WOAD_BUILD_TESTS)
  set_property(GLOBAL PROPERTY WOAD_WHY_NO_TOOL "WOAD_BUILD_TOOL is off.\n")
  return()
endif()

if(woad_tool_lacks)
  woad_explain_lack(why "The woad command" ${woad_tool_lacks})
  if(PROJECT_IS_TOP_LEVEL)
    message(FATAL_ERROR "${why}For the library alone, configure with -DWOAD_BUILD_TOOL=OFF.")
  endif()
  set_property(GLOBAL PROPERTY WOAD_WHY_NO_TOOL "${why}")
  return()
endif()

add_subdirectory(tools/woad)
add_executable(woad::tool ALIAS woad-tool)
# A program that is linked with -ffast-math flushes subnormal numbers to zero.
target_link_options(woad-tool PRIVATE -fno-fast-math)
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(woad-tool PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
