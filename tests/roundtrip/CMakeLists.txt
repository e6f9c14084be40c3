add_executable(roundtrip-tests graph.cpp control_test.cpp printer_test.cpp)
set_target_properties(roundtrip-tests PROPERTIES UNITY_BUILD ${WOAD_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(roundtrip-tests PRIVATE woad-test-guards woad-test-support GTest::gtest_main)
add_test(NAME roundtrip COMMAND roundtrip-tests --gtest_brief=1)
