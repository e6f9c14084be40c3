add_library(woad-test-generator STATIC
  calls.cpp
  control_flow.cpp
  core.cpp
  expressions.cpp
  forms.cpp
  oracle.cpp
  places.cpp
  program.cpp
  statements.cpp
  twin.cpp
  types.cpp
  values.cpp
)
set_target_properties(woad-test-generator PROPERTIES UNITY_BUILD ${WOAD_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(woad-test-generator PUBLIC woad-test-gpu woad-test-support)
