add_library(woad-lsp OBJECT
  diagnostics.cpp folders.cpp formatting.cpp json.cpp lines.cpp navigation.cpp protocol.cpp server.cpp settings.cpp
  symbols.cpp transport.cpp uri.cpp workspace.cpp writing.cpp)
set_target_properties(woad-lsp PROPERTIES
  UNITY_BUILD ${WOAD_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0 EXCLUDE_FROM_ALL ON POSITION_INDEPENDENT_CODE ON)
target_link_libraries(woad-lsp PRIVATE woad::woad nlohmann_json::nlohmann_json)
target_link_libraries(woad-tool PRIVATE woad-lsp)
