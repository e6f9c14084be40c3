add_executable(ide-tests answers_test.cpp imports_test.cpp)
set_target_properties(ide-tests PROPERTIES UNITY_BUILD ON)
target_link_libraries(ide-tests PRIVATE woad::woad GTest::gtest_main)
add_test(NAME ide COMMAND ide-tests)

add_executable(ide-sweep sweep.cpp)
target_link_libraries(ide-sweep PRIVATE woad::woad)
add_test(NAME ide-sweep COMMAND ide-sweep 1 ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/tests/files/errors
                                ${PROJECT_SOURCE_DIR}/bench/gpu/kernels ${PROJECT_SOURCE_DIR}/tests/files/wesl)
