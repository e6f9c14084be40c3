find_package(FastFloat REQUIRED)
find_package(SPIRV-Headers REQUIRED)
find_path(WOAD_UTFCPP_INCLUDE_DIR utf8/unchecked.h PATH_SUFFIXES utf8cpp utfcpp REQUIRED)

add_library(woad)
add_library(woad::woad ALIAS woad)

# One translation unit for each stage builds faster, and lets its files inline each other.
set_target_properties(woad PROPERTIES UNITY_BUILD ${WOAD_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
foreach(stage IN ITEMS check lower optimize syntax spirv eval analysis ir api base resolve)
  file(GLOB sources CONFIGURE_DEPENDS ${stage}/*.cpp)
  target_sources(woad PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${stage})
endforeach()

target_compile_features(woad PUBLIC cxx_std_20)
target_compile_definitions(woad PRIVATE WOAD_VERSION="${PROJECT_VERSION}")
target_include_directories(woad PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_include_directories(woad SYSTEM PRIVATE ${WOAD_UTFCPP_INCLUDE_DIR})
target_link_libraries(woad PRIVATE fmt::fmt FastFloat::fast_float SPIRV-Headers::SPIRV-Headers)
