find_program(WOAD_GLSLANG_VALIDATOR glslangValidator REQUIRED)
find_program(WOAD_SPIRV_OPT spirv-opt REQUIRED)

add_executable(lift-tests twin_test.cpp layouts.cpp)
set_target_properties(lift-tests PROPERTIES UNITY_BUILD ${WOAD_UNITY_BUILD})
target_compile_definitions(lift-tests PRIVATE WOAD_LIFT_SHADERS="${CMAKE_CURRENT_SOURCE_DIR}/shaders"
  WOAD_GLSLANG_VALIDATOR="${WOAD_GLSLANG_VALIDATOR}" WOAD_SPIRV_OPT="${WOAD_SPIRV_OPT}")
target_link_libraries(lift-tests PRIVATE woad-test-gpu GTest::gtest_main)
add_test(NAME lift-values COMMAND lift-tests --gtest_brief=1)
# Mesa would otherwise write to the home folder, and it leaks memory of its own.
set_tests_properties(lift-values PROPERTIES ENVIRONMENT "MESA_SHADER_CACHE_DISABLE=true;ASAN_OPTIONS=detect_leaks=0")

add_test(NAME lift COMMAND Python3::Interpreter -B -m unittest test_lift WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(lift PROPERTIES ENVIRONMENT WOAD=$<TARGET_FILE:woad-tool>)
