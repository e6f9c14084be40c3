find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SPIRV-Headers REQUIRED)
find_path(WOAD_UTFCPP_INCLUDE_DIR utf8/unchecked.h PATH_SUFFIXES utf8cpp utfcpp REQUIRED)

add_library(woad)
add_library(woad::woad ALIAS woad)

include(stages.cmake)

target_compile_features(woad PUBLIC cxx_std_20)
target_compile_definitions(woad PRIVATE WOAD_VERSION="${PROJECT_VERSION}")
target_include_directories(woad PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_include_directories(woad SYSTEM PRIVATE ${WOAD_UTFCPP_INCLUDE_DIR}
  $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(woad PRIVATE FastFloat::fast_float nlohmann_json::nlohmann_json SPIRV-Headers::SPIRV-Headers)
