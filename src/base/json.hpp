// Writes JSON straight into a string. A library's tree took a third of the time of reflecting, and allocates in its
// destructor, which ends the program when memory runs out.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/vector.hpp"

namespace woad {

class JsonWriter {
 public:
  // An `indent` of 0 gives one line.
  explicit JsonWriter(uint32_t indent) : indent_(indent) {}

  void begin(char bracket);
  void end(char bracket);
  void key(std::string_view name);  // It needs no escape.

  void null() { literal("null"); }
  void value(std::string_view text);  // What is not UTF-8 becomes U+FFFD.
  void value(int64_t number);
  void value(double number);  // It is finite.
  template <std::integral T>
  void value(T number) {
    if constexpr (std::same_as<T, bool>) return literal(number ? "true" : "false");
    value(static_cast<int64_t>(number));
  }

  [[nodiscard]] std::string text() const { return {text_.begin(), text_.end()}; }

 private:
  void literal(std::string_view text);
  char* begin_item(size_t size);
  void break_line();

  SmallVector<char, 4096> text_;
  uint32_t indent_;
  uint32_t depth_ = 0;
  bool has_item_ = false;  // In the innermost brackets.
  bool has_key_ = false;
};

// Writes values, optionals and lists; and for a struct, an object of what `Derived::fields` writes.
template <typename Derived>
class StructWriter : public JsonWriter {
 public:
  using JsonWriter::JsonWriter;

  template <typename T>
  void write(const T& item) {
    if constexpr (requires { value(item); }) {
      value(item);
    } else if constexpr (requires { item.has_value(); }) {
      item ? derived().write(*item) : null();
    } else if constexpr (requires { item.begin(); }) {
      list(item, [this](const auto& element) { derived().write(element); });
    } else {
      begin('{');
      derived().fields(item);
      end('}');
    }
  }

 protected:
  void list(const auto& items, auto write_item) {
    begin('[');
    for (const auto& item : items) write_item(item);
    end(']');
  }
  void field(std::string_view name, const auto& item) {
    key(name);
    derived().write(item);
  }
  void field_if_any(std::string_view name, const std::string& text) {
    if (!text.empty()) field(name, text);
  }

 private:
  Derived& derived() { return static_cast<Derived&>(*this); }
};

}  // namespace woad
