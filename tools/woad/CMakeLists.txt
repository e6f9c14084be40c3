include(CheckCXXSourceRuns)
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

# The file that includes CLI11 is slow to compile, so it stays out of the unity group.
set(small_sources batch.cpp commands.cpp files.cpp main.cpp output_names.cpp progress.cpp signals.cpp threads.cpp)
add_executable(woad-tool options.cpp ${small_sources})
set_source_files_properties(${small_sources} PROPERTIES UNITY_GROUP tool)
set_target_properties(woad-tool PROPERTIES OUTPUT_NAME woad UNITY_BUILD ${WOAD_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
target_link_libraries(woad-tool PRIVATE woad::woad CLI11::CLI11 Threads::Threads ${WOAD_SPIRV_TOOLS})

# Loading shared libraries takes longer than compiling a typical shader. -static-pie keeps addresses random.
if(WOAD_STATIC_TOOL AND NOT BUILD_SHARED_LIBS AND TARGET SPIRV-Tools-static)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static-pie)
  # It must run, since a sanitizer's static program links and then crashes.
  check_cxx_source_runs("#include <thread>\nint main() { std::thread([] {}).join(); }" WOAD_STATIC_PROGRAMS_RUN)
endif()
if(WOAD_STATIC_TOOL AND WOAD_STATIC_PROGRAMS_RUN)
  target_link_options(woad-tool PRIVATE -static-pie)
endif()
