add_executable(read-back read_back.cpp)
target_link_libraries(read-back PRIVATE woad-test-gpu woad-test-support)

# Rust and TypeScript need more than Debian's packages, so the script `other-languages` tests them.
add_test(NAME host-structs COMMAND Python3::Interpreter -B -m unittest test_c WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(host-structs PROPERTIES
  ENVIRONMENT "WOAD=$<TARGET_FILE:woad-tool>;WOAD_READ_BACK=$<TARGET_FILE:read-back>;CXX=${CMAKE_CXX_COMPILER}")
