# The library's sources. One translation unit for each stage builds faster, and lets its files inline each other.
set_target_properties(woad PROPERTIES UNITY_BUILD ${WOAD_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
foreach(stage IN ITEMS check lower reflect optimize syntax spirv eval analysis ir api c base resolve)
  file(GLOB sources CONFIGURE_DEPENDS ${stage}/*.cpp)
  target_sources(woad PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${stage})
endforeach()
# A program that asks for no JSON then links none. fmt's code has settings of its own.
set_source_files_properties(api/json.cpp base/format.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
