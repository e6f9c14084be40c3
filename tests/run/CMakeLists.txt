find_package(Vulkan REQUIRED)

add_library(woad-test-gpu STATIC device.cpp gpu.cpp)
target_link_libraries(woad-test-gpu PUBLIC Vulkan::Vulkan woad-test-support)

add_executable(woad-run-tests
  atomic64_test.cpp
  binding_array_test.cpp
  depth_range_test.cpp
  draw_test.cpp
  external_texture_test.cpp
  main.cpp
  matrix_arithmetic_test.cpp
  matrix_memory_test.cpp
  native_test.cpp
  print_test.cpp
  program_test.cpp
  remap_test.cpp
  script.cpp
  shader_test.cpp
  spec_constant_test.cpp
  texel_buffer_test.cpp
  texture_test.cpp
)
set_target_properties(woad-run-tests PROPERTIES UNITY_BUILD ${WOAD_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(woad-run-tests PRIVATE WOAD_RUN_SHADERS="${CMAKE_CURRENT_SOURCE_DIR}/shaders")
target_link_libraries(woad-run-tests PRIVATE woad-test-generator woad-test-gpu woad-test-support)

add_test(NAME run COMMAND woad-run-tests --gtest_brief=1 --gtest_filter=-Current/*)
add_test(NAME run-round-trip COMMAND woad-run-tests --gtest_brief=1 --gtest_filter=Program.*)
# These need a newer lavapipe and `spirv-val` than Debian 12 has. .ci/conformance runs them with such.
add_test(NAME run-current-driver COMMAND woad-run-tests --gtest_brief=1 --gtest_filter=Current/*)
set_tests_properties(run-current-driver PROPERTIES SKIP_RETURN_CODE 77)
# Mesa would otherwise write to the home folder, and it leaks memory of its own.
set_tests_properties(run run-round-trip run-current-driver PROPERTIES
  TIMEOUT 300
  ENVIRONMENT "MESA_SHADER_CACHE_DISABLE=true;ASAN_OPTIONS=detect_leaks=0"
)
set_property(TEST run-round-trip APPEND PROPERTY ENVIRONMENT WOAD_ROUND_TRIP=1 WOAD_SEEDS=5)
