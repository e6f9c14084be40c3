add_test(NAME wgsl_output COMMAND Python3::Interpreter -B -m unittest test_wgsl_output WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(wgsl_output PROPERTIES ENVIRONMENT WOAD=$<TARGET_FILE:woad-tool>)

# The fingerprint reads the IR, which a shared library does not export.
if(BUILD_SHARED_LIBS)
  return()
endif()

add_library(woad-test-fingerprint STATIC fingerprint.cpp)
target_include_directories(woad-test-fingerprint PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(woad-test-fingerprint PUBLIC woad::woad PRIVATE fmt::fmt)

add_executable(minify-compare EXCLUDE_FROM_ALL compare.cpp)
target_link_libraries(minify-compare PRIVATE woad-test-fingerprint)

add_executable(minify-tests hazards.cpp minify_test.cpp)
set_target_properties(minify-tests PROPERTIES UNITY_BUILD ${WOAD_UNITY_BUILD})
target_compile_definitions(minify-tests PRIVATE WOAD_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(minify-tests PRIVATE woad-test-fingerprint woad-test-generator woad-test-guards GTest::gtest_main)
add_test(NAME minify COMMAND minify-tests)
