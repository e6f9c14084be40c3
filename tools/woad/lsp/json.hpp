// JSON in and out. nlohmann-json parses and quotes, and only json.cpp needs all of it.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace woad::lsp {

// JSON-RPC's and LSP's.
enum class ErrorCode : int32_t {
  kParseError = -32700,
  kInvalidRequest = -32600,
  kMethodNotFound = -32601,
  kInvalidParams = -32602,
  kInternalError = -32603,
  kServerNotInitialized = -32002,
  kRequestFailed = -32803,
};

struct Refusal : std::runtime_error {
  Refusal(ErrorCode why, const std::string& message) : std::runtime_error(message), code(why) {}
  ErrorCode code;
};

// A value to send. It is text from the start, since a tree of a large answer takes longer to build than the answer.
class Json {
 public:
  struct Member;

  Json() = default;  // Null.
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(int value) : text_(std::to_string(value)) {}
  Json(uint32_t value) : text_(std::to_string(value)) {}
  Json(std::string_view value);
  Json(const std::string& value) : Json(std::string_view(value)) {}
  Json(const char* value) : Json(std::string_view(value)) {}

  // Leaves out a member that is made by `absent`. A name must need no escapes.
  static Json object(std::initializer_list<Member> members);
  static Json array(std::initializer_list<Json> items = {});
  static Json numbers(std::span<const uint32_t> items);
  static Json absent() { return verbatim(""); }

  void push(const Json& item);                     // To an array.
  void add(const Json& name, const Json& member);  // To an object.

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  friend class Value;
  static Json verbatim(std::string text);
  void reopen();

  std::string text_ = "null";
};

struct Json::Member {
  std::string_view name;
  const Json& value;
};

// A part of a message that was received. A part that the message lacks is null.
class Value {
 public:
  // It lives as long as `owner`. This and each reader of a wrong type throw a Refusal.
  static Value parse(std::string_view text, std::shared_ptr<const nlohmann::json>& owner);

  Value operator[](std::string_view member) const;
  // Those of an array, or the members of an object.
  [[nodiscard]] std::vector<Value> items() const;
  [[nodiscard]] std::string_view name() const { return name_; }

  [[nodiscard]] bool is_present() const { return json_ != nullptr; }
  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool is_true() const;
  [[nodiscard]] bool is_string() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_object() const;
  // Whether it is other than null, `[]` and `{}`.
  [[nodiscard]] bool is_filled() const;
  // Whether it is an array with this string in it.
  [[nodiscard]] bool holds(std::string_view item) const;

  [[nodiscard]] bool boolean() const;
  [[nodiscard]] const std::string& string() const;
  [[nodiscard]] int integer() const;
  // A string, number or boolean, to send back.
  [[nodiscard]] Json scalar() const;

 private:
  Value(const nlohmann::json* json, std::string_view name) : json_(json), name_(name) {}
  void expect(bool is_right, std::string_view type) const;

  const nlohmann::json* json_;
  std::string_view name_;
};

}  // namespace woad::lsp
