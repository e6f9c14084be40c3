include(CheckCXXSourceRuns)
find_package(Threads REQUIRED)

# The command's time is spent in the library, so more optimisation here would only slow the build.
add_compile_options(-fexceptions $<$<CONFIG:Release,RelWithDebInfo>:-O1>)

add_executable(woad-tool
  arguments.cpp batch.cpp c_header.cpp commands.cpp depfile.cpp files.cpp flags.cpp fmt.cpp formats.cpp help.cpp inputs.cpp
  job.cpp linker.cpp main.cpp matrix_text.cpp name_map.cpp options.cpp output_names.cpp progress.cpp report.cpp
  signals.cpp spirv.cpp threads.cpp tint_json.cpp values.cpp)
set_target_properties(woad-tool PROPERTIES OUTPUT_NAME woad UNITY_BUILD ${WOAD_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(woad-tool PRIVATE woad::woad nlohmann_json::nlohmann_json Threads::Threads ${WOAD_SPIRV_TOOLS})

# Packages on disk. toml++ is compiled in, since it has no static library on Debian.
add_library(woad-disk OBJECT wesl/home.cpp wesl/installed.cpp wesl/manifest.cpp wesl/packages.cpp wesl/toml.cpp)
set_target_properties(woad-disk PROPERTIES UNITY_BUILD ${WOAD_UNITY_BUILD} EXCLUDE_FROM_ALL ON POSITION_INDEPENDENT_CODE ON)
target_include_directories(woad-disk SYSTEM PRIVATE ${WOAD_TOMLPLUSPLUS_INCLUDE_DIR})
target_compile_definitions(woad-disk PRIVATE TOML_ENABLE_FORMATTERS=0)
target_link_libraries(woad-disk PRIVATE woad::woad)
target_link_libraries(woad-tool PRIVATE woad-disk)

add_subdirectory(lsp)

# Loading shared libraries takes longer than compiling a typical shader. -static-pie keeps addresses random.
if(WOAD_STATIC_TOOL AND NOT BUILD_SHARED_LIBS AND TARGET SPIRV-Tools-static)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static-pie)
  # It must run, since a sanitizer's static program links and then crashes.
  check_cxx_source_runs("#include <thread>\nint main() { std::thread([] {}).join(); }" WOAD_STATIC_PROGRAMS_RUN)
endif()
if(WOAD_STATIC_TOOL AND WOAD_STATIC_PROGRAMS_RUN)
  target_link_options(woad-tool PRIVATE -static-pie)
endif()
