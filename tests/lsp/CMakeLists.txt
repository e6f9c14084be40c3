# The tests with real editors are in `conformance`.
add_test(NAME lsp COMMAND Python3::Interpreter -B -m unittest WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(lsp PROPERTIES ENVIRONMENT WOAD=$<TARGET_FILE:woad-tool>)
