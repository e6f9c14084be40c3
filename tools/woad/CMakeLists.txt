find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(woad-tool files.cpp json.cpp main.cpp options.cpp)
set_target_properties(woad-tool PROPERTIES OUTPUT_NAME woad)
target_link_libraries(woad-tool PRIVATE woad::woad CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json ${WOAD_SPIRV_TOOLS})
