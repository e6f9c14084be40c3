add_library(woad-test-guards STATIC
  binary.cpp
  check.cpp
  edges.cpp
  expressions.cpp
  interpret.cpp
  machine.cpp
  nodes.cpp
  program.cpp
  reference.cpp
  statements.cpp
  word.cpp
)
set_target_properties(woad-test-guards PROPERTIES UNITY_BUILD ${WOAD_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(woad-test-guards PUBLIC SPV_ENABLE_UTILITY_CODE)
# Unoptimised, the two interpreters would take most of the test's time.
target_compile_options(woad-test-guards PRIVATE $<$<CONFIG:Debug>:-O1>)
target_link_libraries(woad-test-guards PUBLIC woad-test-support)

add_executable(guards-tests guards_test.cpp)
target_link_libraries(guards-tests PRIVATE woad-test-guards GTest::gtest_main)
add_test(NAME guards COMMAND guards-tests)
