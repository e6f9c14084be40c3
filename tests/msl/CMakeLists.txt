add_executable(msl-runner runner.cpp)
# The shaders that it loads call back into it.
set_target_properties(msl-runner PROPERTIES ENABLE_EXPORTS ON)
target_compile_features(msl-runner PRIVATE cxx_std_20)
target_link_libraries(msl-runner PRIVATE ${CMAKE_DL_LIBS})
# It switches stacks, walks their frames, and tells faults by their signals.
target_compile_options(msl-runner PRIVATE -fno-sanitize=all -fno-omit-frame-pointer)
target_link_options(msl-runner PRIVATE -fno-sanitize=all)

add_test(NAME msl COMMAND Python3::Interpreter -B -m unittest test_msl WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(msl PROPERTIES ENVIRONMENT "WOAD=$<TARGET_FILE:woad-tool>;MSL_RUNNER=$<TARGET_FILE:msl-runner>")
