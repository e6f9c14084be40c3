find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# The files that include CLI11 and nlohmann-json are slow to compile, so they stay out of the unity group.
set(small_sources batch.cpp commands.cpp files.cpp main.cpp output_names.cpp progress.cpp signals.cpp threads.cpp)
add_executable(woad-tool options.cpp json.cpp ${small_sources})
set_source_files_properties(${small_sources} PROPERTIES UNITY_GROUP tool)
set_target_properties(woad-tool PROPERTIES OUTPUT_NAME woad UNITY_BUILD ${WOAD_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
target_link_libraries(woad-tool PRIVATE
  woad::woad CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json Threads::Threads ${WOAD_SPIRV_TOOLS})
