// LSP's base protocol, on standard input and output: headers, an empty line, and the content.
#pragma once

#include <optional>
#include <string>

#include "json.hpp"

namespace woad::lsp {

class Input {
 public:
  // Waits for the content of the next message. There is none at the end of the input. Throws std::runtime_error if
  // the headers do not tell where it ends, since no later message could be found.
  std::optional<std::string> next();
  // Whether the client has sent more than `next` has given, or does so within that time.
  [[nodiscard]] bool is_pending(int milliseconds = 0) const;

 private:
  bool read_more();
  std::optional<std::string> take(size_t size);
  std::optional<std::string> take_line();

  std::string buffer_;
  size_t taken_ = 0;
};

void send_result(const Json& id, const Json& result);
void send_error(const Json& id, ErrorCode code, std::string_view message);
void send_notification(std::string_view method, const Json& params);
void send_request(int id, std::string_view method, const Json& params = Json::absent());

}  // namespace woad::lsp
