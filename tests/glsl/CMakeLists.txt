find_package(OpenGL REQUIRED COMPONENTS EGL OpenGL)

add_executable(glsl-tests binding_test.cpp compute_test.cpp draw_test.cpp host.cpp texture_test.cpp ../run/script.cpp)
set_target_properties(glsl-tests PROPERTIES UNITY_BUILD ${WOAD_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(glsl-tests PRIVATE WOAD_RUN_SHADERS="${CMAKE_CURRENT_SOURCE_DIR}/../run/shaders"
  WOAD_GLSL_SHADERS="${CMAKE_CURRENT_SOURCE_DIR}/shaders")
target_link_libraries(glsl-tests PRIVATE woad-test-support GTest::gtest_main OpenGL::EGL OpenGL::OpenGL)

add_test(NAME glsl COMMAND glsl-tests --gtest_brief=1)
# Mesa leaks memory of its own.
set_tests_properties(glsl PROPERTIES TIMEOUT 300 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
