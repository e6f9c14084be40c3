#include "json.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <nlohmann/json.hpp>

namespace woad::lsp {
namespace {

nlohmann::json parse_or_discard(std::string_view text) { return nlohmann::json::parse(text, nullptr, false); }

// Whether `text` has the escape of a surrogate at `at`, with one of `digits` as its second digit.
bool has_surrogate(std::string_view text, size_t at, std::string_view digits) {
  return at + 6 <= text.size() && text.substr(at, 2) == "\\u" && (text[at + 2] == 'd' || text[at + 2] == 'D') &&
         digits.find(text[at + 3]) != std::string_view::npos;
}

// A buffer may hold bytes that are not UTF-8, or half a surrogate pair, and editors send both as they are. To drop such
// an edit would leave the server with another text than the editor's, so each becomes U+FFFD.
std::string with_valid_unicode(std::string_view message) {
  std::string text = parse_or_discard(Json(message).text()).get<std::string>();
  for (size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    if (has_surrogate(text, at, "89abAB") && has_surrogate(text, at + 6, "cdefCDEF")) {
      at += 6;
    } else if (has_surrogate(text, at, "89abcdefABCDEF")) {
      text.replace(at + 2, 4, "fffd");
    }
  }
  return text;
}

}  // namespace

Json::Json(std::string_view value)
    : text_(nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {}

Json Json::verbatim(std::string text) {
  Json json;
  json.text_ = std::move(text);
  return json;
}

Json Json::object(std::initializer_list<Member> members) {
  size_t size = 2;
  for (const Member& member : members) size += member.name.size() + member.value.text_.size() + 4;
  std::string text;
  text.reserve(size);
  text += '{';
  for (const Member& member : members) {
    if (member.value.text_.empty()) continue;
    text.append(text.size() == 1 ? "\"" : ",\"").append(member.name).append("\":").append(member.value.text_);
  }
  text += '}';
  return verbatim(std::move(text));
}

Json Json::array(std::initializer_list<Json> items) {
  Json json = verbatim("[]");
  for (const Json& item : items) json.push(item);
  return json;
}

Json Json::numbers(std::span<const uint32_t> items) {
  constexpr size_t kDigits = std::numeric_limits<uint32_t>::digits10 + 1;
  std::string text(items.size() * (kDigits + 1) + 2, '[');
  char* end = text.data() + 1;
  for (const uint32_t& item : items) {
    if (&item != items.data()) *end++ = ',';
    end = std::to_chars(end, end + kDigits, item).ptr;
  }
  *end++ = ']';
  text.resize(end - text.data());
  return verbatim(std::move(text));
}

void Json::reopen() {
  text_.pop_back();
  if (text_.size() > 1) text_ += ',';
}

void Json::push(const Json& item) {
  reopen();
  text_.append(item.text_) += ']';
}

void Json::add(const Json& name, const Json& member) {
  reopen();
  text_.append(name.text_).append(":").append(member.text_) += '}';
}

Value Value::parse(std::string_view text, std::shared_ptr<const nlohmann::json>& owner) {
  nlohmann::json json = parse_or_discard(text);
  if (json.is_discarded()) json = parse_or_discard(with_valid_unicode(text));
  if (json.is_discarded()) throw Refusal(ErrorCode::kParseError, "the message is not JSON");
  owner = std::make_shared<const nlohmann::json>(std::move(json));
  return {owner.get(), "message"};
}

Value Value::operator[](std::string_view member) const {
  if (!is_object()) return {nullptr, member};
  const auto found = json_->find(member);
  return {found == json_->end() ? nullptr : &*found, member};
}

std::vector<Value> Value::items() const {
  std::vector<Value> values;
  if (is_null()) return values;
  expect(json_->is_structured(), "an array or an object");
  for (auto item = json_->begin(); item != json_->end(); ++item) {
    values.push_back({&*item, is_object() ? std::string_view(item.key()) : name_});
  }
  return values;
}

bool Value::is_null() const { return json_ == nullptr || json_->is_null(); }
bool Value::is_true() const { return json_ != nullptr && json_->is_boolean() && boolean(); }
bool Value::is_string() const { return json_ != nullptr && json_->is_string(); }
bool Value::is_number() const { return json_ != nullptr && json_->is_number(); }
bool Value::is_object() const { return json_ != nullptr && json_->is_object(); }
bool Value::is_filled() const { return json_ != nullptr && !json_->empty(); }

bool Value::holds(std::string_view item) const {
  if (json_ == nullptr || !json_->is_array()) return false;
  return std::ranges::any_of(items(), [&](const Value& value) { return value.is_string() && value.string() == item; });
}

void Value::expect(bool is_right, std::string_view type) const {
  if (!is_right) throw Refusal(ErrorCode::kInvalidParams, '`' + std::string(name_) + "` must be " + std::string(type));
}

bool Value::boolean() const {
  expect(json_ != nullptr && json_->is_boolean(), "true or false");
  return json_->get<bool>();
}

const std::string& Value::string() const {
  expect(is_string(), "a string");
  return json_->get_ref<const std::string&>();
}

int Value::integer() const {
  expect(is_number(), "a number");
  using Limits = std::numeric_limits<int>;
  return static_cast<int>(std::clamp<double>(json_->get<double>(), Limits::min(), Limits::max()));
}

Json Value::scalar() const {
  expect(!is_null() && json_->is_primitive(), "a string, a number, true or false");
  return Json::verbatim(json_->dump());
}

}  // namespace woad::lsp
