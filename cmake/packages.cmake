# The target `package`: a tarball, and a .deb where dpkg's tools are installed.
set(CPACK_GENERATOR TGZ)
find_program(WOAD_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(WOAD_DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()

string(TOLOWER woad-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The woad maintainers")
set(CPACK_PACKAGE_DESCRIPTION "woad compiles WGSL, the shading language of WebGPU, to SPIR-V for Vulkan.
This package holds the command, the library for C and C++, and its headers.")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian-layout.cmake)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES /\\.git /build/ /node_modules/)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(BUILD_SHARED_LIBS)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
else()
  # dpkg-shlibdeps does not see what the static library needs.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libstdc++-dev)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    string(REGEX MATCH "^[0-9]+" gcc_major ${CMAKE_CXX_COMPILER_VERSION})
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libstdc++-${gcc_major}-dev)
  endif()
endif()

include(CPack)
