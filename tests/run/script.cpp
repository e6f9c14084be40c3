#include "run/script.hpp"

#include <fmt/core.h>

#include <bit>
#include <sstream>
#include <stdexcept>

#include "support/half.hpp"

namespace woad::test {
namespace {

constexpr uint8_t kPadding = 0xCD;

[[noreturn]] void fail(int line, std::string_view problem) {
  throw std::runtime_error(fmt::format("line {}: {}", line, problem));
}

bool is_float(std::string_view text) { return text.ends_with('f') && !text.starts_with("0x"); }

Value read_value(const std::string& text, int line) {
  if (text == "_") return {kPadding * 0x01010101u, 4, text, line};
  if (text == "_h") return {kPadding * 0x0101u, 2, text, line};
  Value value{0, 4, text, line};
  char* end = nullptr;
  if (text.ends_with('h')) {
    const float number = std::strtof(text.c_str(), &end);
    value = {to_half(number), 2, text, line};
    if (from_half(value.bits) != number) fail(line, text + " is not exactly an f16");
    ++end;
  } else if (is_float(text)) {
    value.bits = std::bit_cast<uint32_t>(std::strtof(text.c_str(), &end));
    ++end;
  } else {
    value.bits = static_cast<uint32_t>(std::strtoll(text.c_str(), &end, 0));
  }
  if (*end != '\0') fail(line, text + " is not a value");
  return value;
}

void append(Bytes& bytes, const Value& value) {
  for (uint32_t i = 0; i < value.size; ++i) bytes.push_back(static_cast<uint8_t>(value.bits >> (8 * i)));
}

class Reader {
 public:
  Script read(const std::string& source) {
    std::istringstream lines(source);
    for (std::string text; std::getline(lines, text);) {
      ++line_;
      if (const size_t comment = text.find("//"); comment != std::string::npos) read_comment(text.substr(comment + 2));
    }
    if (script_.expected.empty()) fail(line_, "the shader expects nothing");
    for (auto& [binding, resource] : script_.inputs.bindings) complete(binding, resource);
    return std::move(script_);
  }

 private:
  void read_comment(const std::string& comment) {
    static const std::map<std::string, VkDescriptorType> kResources = {{"storage", VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
                                                                       {"uniform", VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
                                                                       {"texture", VK_DESCRIPTOR_TYPE_STORAGE_IMAGE}};
    std::istringstream words(comment);
    std::string keyword;
    words >> keyword;
    if (keyword == "->") {
      if (!binding_) fail(line_, "an arrow comes before any binding");
      for (const Value& value : read_values(words)) script_.expected[*binding_].push_back(value);
    } else if (keyword == "immediate:") {
      for (const Value& value : read_values(words)) append(script_.inputs.immediates, value);
    } else if (keyword == "workgroups:") {
      for (uint32_t& count : script_.workgroups) words >> count;
    } else if (std::string name; words >> name && name.ends_with(':')) {
      name.pop_back();
      if (keyword == "override") words >> script_.pipeline.overrides.emplace_back(Override{name}).value;
      if (!kResources.contains(keyword)) return;
      binding_ = read_value(name, line_).bits;
      Resource& resource = script_.inputs.bindings[*binding_];
      resource.type = kResources.at(keyword);
      for (const Value& value : read_values(words)) {
        append(resource.data, value);
        initial_[*binding_].push_back(value);
      }
    }
  }

  std::vector<Value> read_values(std::istream& words) const {
    std::vector<Value> values;
    for (std::string word; words >> word;) {
      const size_t star = word.find('*');
      const size_t count = star == std::string::npos ? 1 : read_value(word.substr(star + 1), line_).bits;
      values.insert(values.end(), count, read_value(word.substr(0, star), line_));
    }
    return values;
  }

  void complete(uint32_t binding, Resource& resource) {
    const std::vector<Value>& expected = script_.expected.try_emplace(binding, initial_[binding]).first->second;
    if (expected.empty()) fail(line_, fmt::format("binding {} is empty", binding));
    size_t size = 0;
    for (const Value& value : expected) size += value.size;
    if (resource.data.empty()) resource.data.assign(size, kPadding);
    if (resource.data.size() != size) {
      fail(expected.back().line,
           fmt::format("binding {} has {} bytes, but {} are expected", binding, resource.data.size(), size));
    }
    if (resource.type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE) {
      resource.format = VK_FORMAT_R32_UINT;
      resource.size = {static_cast<uint32_t>(size / 4), 1};
    }
  }

  Script script_;
  std::map<uint32_t, std::vector<Value>> initial_;
  std::optional<uint32_t> binding_;
  int line_ = 0;
};

}  // namespace

Script read_script(const std::string& source) { return Reader().read(source); }

std::string spell(uint32_t bits, const Value& like) {
  if (bits == read_value(like.size == 2 ? "_h" : "_", 0).bits) return like.size == 2 ? "_h" : "_";
  if (like.size == 2) return fmt::format("{}h", from_half(bits));
  if (is_float(like.text)) return fmt::format("{}f", std::bit_cast<float>(bits));
  return like.text.starts_with("0x") ? fmt::format("{:#x}", bits) : fmt::format("{}", static_cast<int32_t>(bits));
}

}  // namespace woad::test
