find_package(Vulkan REQUIRED)

add_library(woad-test-gpu STATIC device.cpp gpu.cpp)
target_include_directories(woad-test-gpu PUBLIC ..)
target_link_libraries(woad-test-gpu PUBLIC Vulkan::Vulkan PRIVATE fmt::fmt)

add_executable(woad-run-tests
  depth_range_test.cpp
  draw_test.cpp
  external_texture_test.cpp
  native_test.cpp
  program_test.cpp
  remap_test.cpp
  script.cpp
  shader_test.cpp
  texture_test.cpp
)
target_compile_definitions(woad-run-tests PRIVATE WOAD_RUN_SHADERS="${CMAKE_CURRENT_SOURCE_DIR}/shaders")
target_link_libraries(woad-run-tests PRIVATE woad-test-generator woad-test-gpu woad-test-support GTest::gtest_main)

add_test(NAME run COMMAND woad-run-tests --gtest_brief=1)
# Mesa would otherwise write to the home folder, and it leaks memory of its own.
set_tests_properties(run PROPERTIES TIMEOUT 300 ENVIRONMENT "MESA_SHADER_CACHE_DISABLE=true;ASAN_OPTIONS=detect_leaks=0")
