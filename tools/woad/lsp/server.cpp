#include "server.hpp"

#include <algorithm>

#include "../batch.hpp"
#include "diagnostics.hpp"
#include "formatting.hpp"
#include "navigation.hpp"
#include "symbols.hpp"
#include "transport.hpp"
#include "uri.hpp"
#include "writing.hpp"

namespace woad::lsp {
namespace {

// At the disk, for a client that does not watch files.
constexpr int kMillisecondsBetweenLooks = 1000;

struct Handler {
  std::string_view method;
  Json (*answer)(const Question&);
};

constexpr std::array kHandlers = {
    Handler{"textDocument/codeAction", code_actions},
    Handler{"textDocument/completion", completion},
    Handler{"textDocument/definition", definition},
    Handler{"textDocument/documentHighlight", highlights},
    Handler{"textDocument/documentSymbol", document_symbols},
    Handler{"textDocument/formatting", formatting},
    Handler{"textDocument/hover", hover},
    Handler{"textDocument/inlayHint", inlay_hints},
    Handler{"textDocument/prepareRename", prepare_rename},
    Handler{"textDocument/rangeFormatting", formatting},
    Handler{"textDocument/references", references},
    Handler{"textDocument/rename", rename},
    Handler{"textDocument/semanticTokens/full", semantic_tokens},
    Handler{"textDocument/semanticTokens/range", semantic_tokens},
    Handler{"textDocument/signatureHelp", signature_help},
};

Json capabilities_for(const Client& client) {
  constexpr int kIncremental = 2;
  const Json quick_fixes = Json::object({{"codeActionKinds", Json::array({"quickfix"})}});
  const Json folders = Json::object({{"supported", true}, {"changeNotifications", true}});
  return Json::object({
      {"positionEncoding", "utf-16"},
      {"textDocumentSync", Json::object({{"openClose", true}, {"change", kIncremental}, {"save", true}})},
      {"codeActionProvider", client.has_code_actions ? quick_fixes : Json(false)},
      {"completionProvider", Json::object({{"triggerCharacters", Json::array({".", ":", "@"})}})},
      {"definitionProvider", true},
      {"documentFormattingProvider", true},
      {"documentHighlightProvider", true},
      {"documentRangeFormattingProvider", true},
      {"documentSymbolProvider", true},
      {"hoverProvider", true},
      {"inlayHintProvider", true},
      {"referencesProvider", true},
      {"renameProvider", client.has_prepare_rename ? Json::object({{"prepareProvider", true}}) : Json(true)},
      {"semanticTokensProvider", Json::object({{"legend", semantic_tokens_legend()}, {"full", true}, {"range", true}})},
      {"signatureHelpProvider", Json::object({{"triggerCharacters", Json::array({"(", ","})}})},
      {"workspaceSymbolProvider", true},
      {"workspace", Json::object({{"workspaceFolders", folders}})},
  });
}

Json watching_files() {
  const Json watchers = Json::array(
      {Json::object({{"globPattern", "**/*.{wesl,wgsl}"}}), Json::object({{"globPattern", "**/wesl.toml"}})});
  const Json registration = Json::object({{"id", "shaders"},
                                          {"method", "workspace/didChangeWatchedFiles"},
                                          {"registerOptions", Json::object({{"watchers", watchers}})}});
  return Json::object({{"registrations", Json::array({registration})}});
}

void tell_error(std::string_view method, const std::string& message) {
  send_notification(method, Json::object({{"type", 1}, {"message", message}}));
}

// One thread does all. No answer takes long enough to be worth cancelling.
class Server {
 public:
  explicit Server(const Settings& defaults) : initial_(defaults), settings_(defaults) {}
  bool run();

 private:
  enum class Stage : uint8_t { kNew, kServing, kShutDown };

  void use_pause(const Input& input);
  void receive(std::string_view content);
  Json answer(const std::string& method, Value params);
  void heed(const std::string& method, Value params);

  Json initialize(Value params);
  void add_folders(Value added);
  void configure(Value given);
  void ask_for_settings();
  void edit(Value params);
  bool publish_next();

  Stage stage_ = Stage::kNew;
  bool has_exited_ = false;
  Client client_;
  std::vector<std::string> folders_;
  Settings initial_;  // From the command line and `initialize`.
  Settings settings_;
  Workspace workspace_;
  Publisher publisher_;
  SymbolIndex symbols_;
  int last_id_ = 0;  // Of the server's own requests.
  int settings_id_ = 0;
};

// Diagnostics wait until the client pauses, so that a burst of edits is checked once.
bool Server::run() {
  Input input;
  while (!has_exited_) {
    const std::optional<std::string> content = input.next();
    if (!content) break;
    receive(*content);
    if (stage_ == Stage::kServing && !input.is_pending()) use_pause(input);
    while (stage_ == Stage::kServing && !has_exited_ && !client_.watches_files &&
           !input.is_pending(kMillisecondsBetweenLooks)) {
      use_pause(input);
    }
  }
  while (stage_ == Stage::kServing && publish_next()) continue;
  return stage_ == Stage::kShutDown;
}

void Server::use_pause(const Input& input) {
  workspace_.refresh();
  while (publish_next()) {
    if (input.is_pending()) return;
  }
  if (!workspace_.take_outside_change()) return;
  if (client_.refreshes_tokens) send_request(++last_id_, "workspace/semanticTokens/refresh");
  if (client_.refreshes_hints) send_request(++last_id_, "workspace/inlayHint/refresh");
}

void Server::receive(std::string_view content) {
  Json id;
  bool is_notification = false;
  const auto refuse = [&](ErrorCode code, const char* message) {
    is_notification ? tell_error("window/logMessage", message) : send_error(id, code, message);
  };
  try {
    std::shared_ptr<const nlohmann::json> owner;
    const Value message = Value::parse(content, owner);
    const bool has_id = message["id"].is_string() || message["id"].is_number();
    if (has_id) id = message["id"].scalar();
    if (!message["method"].is_present() && (message["result"].is_present() || message["error"].is_present())) {
      is_notification = true;
      if (stage_ != Stage::kServing || id.text() != Json(settings_id_).text()) return;
      for (const Value section : message["result"].items()) configure(section);
    } else if (!message["method"].is_string() || has_id != message["id"].is_present()) {
      throw Refusal(ErrorCode::kInvalidRequest,
                    "a message must be an object with a `method`, and a string or a number as any `id`");
    } else if (has_id) {
      send_result(id, answer(message["method"].string(), message["params"]));
    } else {
      is_notification = true;
      heed(message["method"].string(), message["params"]);
    }
  } catch (const Refusal& refusal) {
    refuse(refusal.code, refusal.what());
  } catch (const std::exception& error) {
    refuse(ErrorCode::kInternalError, error.what());
  }
}

Json Server::answer(const std::string& method, Value params) {
  if (stage_ == Stage::kNew && method == "initialize") return initialize(params);
  if (stage_ == Stage::kNew) throw Refusal(ErrorCode::kServerNotInitialized, "the first request must be `initialize`");
  if (stage_ == Stage::kShutDown) throw Refusal(ErrorCode::kInvalidRequest, "the server has shut down");
  if (method == "initialize") throw Refusal(ErrorCode::kInvalidRequest, "the server is initialized already");
  workspace_.refresh();
  if (method == "shutdown") {
    while (publish_next()) continue;
    stage_ = Stage::kShutDown;
    return {};
  }
  if (method == "workspace/symbol") return symbols_.search(workspace_, params["query"].string());
  const auto* handler = std::ranges::find(kHandlers, method, &Handler::method);
  if (handler == kHandlers.end()) throw Refusal(ErrorCode::kMethodNotFound, "there is no method `" + method + '`');
  Document& document = workspace_.at_uri(params["textDocument"]["uri"].string());
  if (document.is_due) publisher_.publish(workspace_, client_, document);
  return handler->answer({workspace_, client_, document, params});
}

void Server::heed(const std::string& method, Value params) {
  const Value document = params["textDocument"];
  if (method == "exit") has_exited_ = true;
  if (stage_ != Stage::kServing) return;
  if (method == "initialized") {
    if (client_.watches_files) send_request(++last_id_, "client/registerCapability", watching_files());
    ask_for_settings();
  } else if (method == "textDocument/didOpen") {
    const Language language = document["languageId"].string() == "wesl" ? Language::kWesl : Language::kWgsl;
    workspace_.open(document["uri"].string(), language, document["version"].integer(), document["text"].string());
  } else if (method == "textDocument/didChange") {
    edit(params);
  } else if (method == "textDocument/didClose") {
    workspace_.close(document["uri"].string());
    publisher_.withdraw(workspace_, document["uri"].string());
  } else if (method == "workspace/didChangeWatchedFiles") {
    workspace_.reset();
  } else if (method == "workspace/didChangeWorkspaceFolders") {
    for (const Value folder : params["event"]["removed"].items()) {
      std::erase(folders_, path_of_uri(folder["uri"].string()));
    }
    add_folders(params["event"]["added"]);
  } else if (method == "workspace/didChangeConfiguration") {
    params["settings"].is_filled() ? configure(params["settings"]) : ask_for_settings();
  }
}

Json Server::initialize(Value params) {
  client_ = Client(params["capabilities"]);
  if (!params["workspaceFolders"].is_filled() && params["rootUri"].is_string()) {
    if (auto path = path_of_uri(params["rootUri"].string())) folders_.push_back(*path);
  }
  add_folders(params["workspaceFolders"]);
  configure(params["initializationOptions"]);
  initial_ = settings_;
  stage_ = Stage::kServing;
  return Json::object({{"capabilities", capabilities_for(client_)},
                       {"serverInfo", Json::object({{"name", "woad"}, {"version", version()}})}});
}

void Server::add_folders(Value added) {
  for (const Value folder : added.items()) {
    if (auto path = path_of_uri(folder["uri"].string())) folders_.push_back(*path);
  }
  workspace_.configure(settings_, folders_);
}

void Server::configure(Value given) {
  if (given.is_null()) return;
  try {
    settings_ = with_settings(initial_, given, folders_.empty() ? "" : folders_.front());
    workspace_.configure(settings_, folders_);
  } catch (const Refusal& refusal) {
    tell_error("window/showMessage", std::string("woad cannot use its settings: ") + refusal.what());
  }
}

void Server::ask_for_settings() {
  if (!client_.has_configuration) return;
  const Json items = Json::array({Json::object({{"section", "woad"}})});
  settings_id_ = ++last_id_;
  send_request(settings_id_, "workspace/configuration", Json::object({{"items", items}}));
}

void Server::edit(Value params) {
  const std::string& uri = params["textDocument"]["uri"].string();
  Document* const document = workspace_.opened(uri);
  if (document == nullptr) throw Refusal(ErrorCode::kInvalidParams, '`' + uri + "` is not open");
  document->version = params["textDocument"]["version"].integer();
  workspace_.touch(*document);
  Lines& lines = document->lines;
  for (const Value change : params["contentChanges"].items()) {
    const TextRange whole{0, static_cast<uint32_t>(lines.text().size())};
    const TextRange range = change["range"].is_null() ? whole : read_range(lines, change["range"]);
    lines.replace(range.begin, range.end, change["text"].string());
  }
}

// Returns whether any document was due.
bool Server::publish_next() {
  std::list<Document>& documents = workspace_.all_opened();
  const auto due = std::ranges::find(documents, true, &Document::is_due);
  if (due != documents.end()) publisher_.publish(workspace_, client_, *due);
  return due != documents.end();
}

}  // namespace

bool serve(const Settings& defaults) {
  // Each edit frees an analysis and makes another. To get its pages from the system again takes a third of the time.
  cli::keep_freed_memory();
  return Server(defaults).run();
}

}  // namespace woad::lsp
