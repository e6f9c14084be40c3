# What `cmake --install` puts in place. No installed file holds the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(cmake_dir ${CMAKE_INSTALL_LIBDIR}/cmake/woad)
get_target_property(library_type woad TYPE)

# What the C++ compiler links and the C compiler does not. A C program needs these with the static library.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|c\\+\\+abi|m)$")
list(REMOVE_DUPLICATES cxx_runtime)

install(TARGETS woad EXPORT woad-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/woad TYPE INCLUDE)
install(FILES docs/reflection.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/woad)
install(DIRECTORY docs/ TYPE DOC)
if(library_type STREQUAL STATIC_LIBRARY)
  foreach(library IN LISTS cxx_runtime)
    target_link_libraries(woad INTERFACE $<INSTALL_INTERFACE:$<$<NOT:$<LINK_LANGUAGE:CXX>>:${library}>>)
  endforeach()
endif()

if(TARGET woad-tool)
  set_target_properties(woad-tool PROPERTIES EXPORT_NAME tool EXCLUDE_FROM_ALL OFF)
  if(library_type STREQUAL SHARED_LIBRARY)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET woad-tool APPEND PROPERTY INSTALL_RPATH
      $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${bin_to_lib})
  endif()
  install(TARGETS woad-tool EXPORT woad-targets)
  set(completions tools/woad/completions)
  install(FILES ${completions}/woad.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME woad)
  install(FILES ${completions}/woad.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
  install(FILES ${completions}/_woad DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endif()

# For find_package.
write_basic_package_version_file(woad-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT woad-targets NAMESPACE woad:: DESTINATION ${cmake_dir})
install(FILES cmake/woad-config.cmake cmake/woad-add-shaders.cmake cmake/woad-embed-text.cmake
              ${PROJECT_BINARY_DIR}/woad-config-version.cmake
        DESTINATION ${cmake_dir})

# For pkg-config. With only the static library, its needs are public, so that `--libs` works without `--static`.
file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM cxx_runtime PREPEND " -l" OUTPUT_VARIABLE runtime_flags)
set(public_flags "")
if(library_type STREQUAL STATIC_LIBRARY)
  string(CONCAT public_flags ${runtime_flags})
endif()
configure_file(cmake/woad.pc.in woad.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/woad.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
