include(CheckLinkerFlag)

add_library(woad)
add_library(woad::woad ALIAS woad)

include(stages.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/prelink.cmake)

target_compile_features(woad PUBLIC cxx_std_20)
target_compile_definitions(woad PRIVATE WOAD_VERSION="${PROJECT_VERSION}")
target_include_directories(woad PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
# Only the headers of these are used, so nothing that links woad needs them.
target_include_directories(woad SYSTEM PRIVATE ${WOAD_UTFCPP_INCLUDE_DIR})
foreach(headers IN ITEMS fmt::fmt FastFloat::fast_float SPIRV-Headers::SPIRV-Headers)
  target_include_directories(woad SYSTEM PRIVATE $<TARGET_PROPERTY:${headers},INTERFACE_INCLUDE_DIRECTORIES>)
endforeach()
# The C interface catches std::bad_alloc, also in a parent project that turns exceptions off.
if(NOT EMSCRIPTEN)
  target_compile_options(woad PRIVATE -fexceptions)
endif()

# Before 1.0, each minor version may change the interface.
set_target_properties(woad PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)

# So that the static library can go into a shared one.
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries AND NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  set_target_properties(woad PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()

if(BUILD_SHARED_LIBS)
  # Hidden visibility leaves the standard library's templates exported.
  set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  check_linker_flag(CXX "LINKER:--version-script=${exports}" WOAD_HAS_VERSION_SCRIPTS)
  if(WOAD_HAS_VERSION_SCRIPTS)
    target_link_options(woad PRIVATE "LINKER:--version-script=${exports}")
    set_target_properties(woad PROPERTIES LINK_DEPENDS ${exports})
  endif()
endif()
