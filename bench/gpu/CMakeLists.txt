# Optional, so that timing the compiler needs no Vulkan.
find_package(Vulkan)
if(Vulkan_FOUND)
  find_package(nlohmann_json REQUIRED)
  add_executable(time-kernel device.cpp matrices.cpp time_kernel.cpp)
  target_compile_definitions(time-kernel PRIVATE VULKAN_HPP_NO_CONSTRUCTORS)
  target_link_libraries(time-kernel PRIVATE nlohmann_json::nlohmann_json Vulkan::Headers ${CMAKE_DL_LIBS})
endif()
