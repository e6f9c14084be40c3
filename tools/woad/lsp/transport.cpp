#include "transport.hpp"

#include <poll.h>
#include <strings.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <system_error>

namespace woad::lsp {
namespace {

constexpr size_t kHeaderBytes = 4096;
// The longest source, with each byte as an escape, fits.
constexpr size_t kContentBytes = size_t{1} << 27;

bool is_ready(int descriptor, int16_t event, int milliseconds) {
  pollfd wanted{.fd = descriptor, .events = event};
  return poll(&wanted, 1, milliseconds) > 0;
}

// After a failed call. A client may hand over descriptors that do not block.
bool may_try_again(int descriptor, int16_t event) {
  if (errno != EAGAIN) return errno == EINTR;
  is_ready(descriptor, event, -1);
  return true;
}

size_t parse_length(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  text = text.substr(0, text.find_last_not_of(" \t") + 1);
  size_t length = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), length);
  if (error != std::errc() || end != text.data() + text.size() || length > kContentBytes) {
    throw std::runtime_error("`Content-Length` must be a number up to " + std::to_string(kContentBytes));
  }
  return length;
}

void send(const Json& message) {
  const std::string bytes = "Content-Length: " + std::to_string(message.text().size()) + "\r\n\r\n" + message.text();
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t count = write(STDOUT_FILENO, rest.data(), rest.size());
    if (count >= 0) {
      rest.remove_prefix(count);
    } else if (!may_try_again(STDOUT_FILENO, POLLOUT)) {
      throw std::system_error(errno, std::generic_category(), "cannot write to the editor");
    }
  }
}

}  // namespace

bool Input::read_more() {
  buffer_.erase(0, taken_);
  taken_ = 0;
  std::array<char, 65536> chunk;
  ssize_t count = 0;
  do {
    count = read(STDIN_FILENO, chunk.data(), chunk.size());
  } while (count < 0 && may_try_again(STDIN_FILENO, POLLIN));
  if (count > 0) buffer_.append(chunk.data(), count);
  return count > 0;
}

std::optional<std::string> Input::take(size_t size) {
  while (buffer_.size() - taken_ < size) {
    if (!read_more()) return std::nullopt;
  }
  taken_ += size;
  return buffer_.substr(taken_ - size, size);
}

std::optional<std::string> Input::take_line() {
  size_t end = 0;
  while ((end = buffer_.find('\n', taken_)) == std::string::npos) {
    if (buffer_.size() - taken_ > kHeaderBytes) throw std::runtime_error("a header of a message has no end");
    if (!read_more()) return std::nullopt;
  }
  std::string line = buffer_.substr(taken_, end - taken_);
  taken_ = end + 1;
  if (line.ends_with('\r')) line.pop_back();
  return line;
}

std::optional<std::string> Input::next() {
  constexpr std::string_view kName = "Content-Length:";
  std::optional<size_t> length;
  bool has_header = false;
  while (const std::optional<std::string> line = take_line()) {
    if (line->empty() && length) return take(*length);
    if (line->empty() && has_header) throw std::runtime_error("a message has no `Content-Length` header");
    has_header = !line->empty();
    if (strncasecmp(line->c_str(), kName.data(), kName.size()) == 0) length = parse_length(line->substr(kName.size()));
  }
  return std::nullopt;
}

// Some clients end a message with a line end, which does not begin another.
bool Input::is_pending(int milliseconds) const {
  return buffer_.find_first_not_of("\r\n", taken_) != std::string::npos || is_ready(STDIN_FILENO, POLLIN, milliseconds);
}

void send_result(const Json& id, const Json& result) {
  send(Json::object({{"jsonrpc", "2.0"}, {"id", id}, {"result", result}}));
}

void send_error(const Json& id, ErrorCode code, std::string_view message) {
  const Json error = Json::object({{"code", static_cast<int>(code)}, {"message", message}});
  send(Json::object({{"jsonrpc", "2.0"}, {"id", id}, {"error", error}}));
}

void send_notification(std::string_view method, const Json& params) {
  send(Json::object({{"jsonrpc", "2.0"}, {"method", method}, {"params", params}}));
}

void send_request(int id, std::string_view method, const Json& params) {
  send(Json::object({{"jsonrpc", "2.0"}, {"id", id}, {"method", method}, {"params", params}}));
}

}  // namespace woad::lsp
