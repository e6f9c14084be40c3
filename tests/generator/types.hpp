// The types of generated programs. Their layout is worked out here, apart from woad's, so that it is tested too.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace woad::test {

enum class Scalar : uint8_t { kU32, kI32, kBool, kF32, kF16 };

struct Type {
  enum class Kind : uint8_t { kScalar, kVector, kMatrix, kArray, kStruct };

  Kind kind;
  std::string name;
  Scalar scalar = Scalar::kU32;  // With `rows` and `columns`, of a scalar, vector or matrix.
  uint32_t rows = 1;
  uint32_t columns = 1;
  std::vector<const Type*> parts;  // One for each component, column, element or member.
  std::vector<uint32_t> offsets;   // Of the parts.
  uint32_t size = 0;
  uint32_t align = 1;

  [[nodiscard]] bool is_scalar_or_vector() const { return kind <= Kind::kVector; }
  [[nodiscard]] bool is_float() const { return scalar >= Scalar::kF32; }
  // Whether this is `other`, or has it inside.
  [[nodiscard]] bool holds(const Type* other) const;
  // What follows an expression to select a part: `[1]` or `.m1`.
  [[nodiscard]] std::string accessor(size_t part) const;
};

struct Member {
  const Type* type;
  bool is_overaligned;
  uint32_t padding;
};

// Types are interned, so pointers to equal ones are equal.
class Types {
 public:
  const Type* basic(Scalar scalar, uint32_t rows = 1, uint32_t columns = 1);
  const Type* array(const Type* element, uint32_t count);
  const Type* new_struct(const std::vector<Member>& members);

  // Of the structs, in WGSL.
  [[nodiscard]] const std::string& declarations() const { return declarations_; }

 private:
  const Type* intern(const Type& type) { return &types_.try_emplace(type.name, type).first->second; }

  std::map<std::string, Type> types_;
  std::string declarations_;
};

constexpr uint32_t round_up(uint32_t size, uint32_t align) { return (size + align - 1) / align * align; }

}  // namespace woad::test
