# The tests that need an HLSL compiler are in `conformance`.
add_test(NAME hlsl COMMAND Python3::Interpreter -B -m unittest test_reflection WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(hlsl PROPERTIES ENVIRONMENT WOAD=$<TARGET_FILE:woad-tool>)
