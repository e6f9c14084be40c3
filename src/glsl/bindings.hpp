// OpenGL has no groups, and no samplers apart from textures, but four tables of numbers that all the stages of a
// program share. Each stage is compiled by itself, so each numbers what all of them use, in the same way.
#pragma once

#include "base/diagnostics.hpp"
#include "ir/module.hpp"
#include "woad/options.hpp"

namespace woad::glsl {

enum class Table : uint8_t { kUniformBuffer, kStorageBuffer, kTexture, kImage, kSampler };
inline constexpr std::array<std::string_view, 5> kTableNames = {"uniform_buffer", "storage_buffer", "texture", "image",
                                                                "sampler"};

// Of a pointer to a resource or to immediate data. Only Vulkan binds a sampler by itself.
Table table_of(const ir::Types& types, ir::TypeId pointer);

// Ids are those of the checked module.
struct TextureUse {
  ir::GlobalId texture;
  ir::GlobalId sampler;  // kNone for a load or a query.
};

class Bindings {
 public:
  Bindings(const ir::Module& checked, const PipelineOptions& options) : module_(checked), options_(options) {}

  // Each stage that can be in one program with the compiled one, and that one itself.
  void add_stage(std::span<const ir::GlobalId> globals, std::span<TextureUse> uses, bool is_compiled);
  void assign_numbers(Diagnostics& diagnostics);

  // `part` is as in ir::Global. Immediate data needs no variable.
  [[nodiscard]] uint32_t number(ir::GlobalId variable, uint8_t part, ir::GlobalId sampler = ir::GlobalId::kNone) const;
  // Loads and queries go through a sampler that the texture has anyway, if one does not compare. Else kNone.
  [[nodiscard]] ir::GlobalId sampler_for_loads(ir::GlobalId texture) const {
    return samplers_for_loads_.find(raw(texture)).value_or(ir::GlobalId::kNone);
  }

 private:
  // By slots, since two stages may have a variable each for one binding.
  struct Key {
    Table table;
    bool is_immediate;
    uint64_t slot;
    uint8_t part;
    bool lacks_sampler;
    uint64_t sampler_slot;

    auto operator<=>(const Key&) const = default;  // NOLINT(modernize-use-nullptr): the 0 is the compiler's.
  };
  struct Claim {
    Key key;
    ir::GlobalId variable;
    uint32_t count;
    bool is_compiled;
    bool is_set = false;  // By an option.
    uint32_t number = 0;
  };

  [[nodiscard]] Key key_of(ir::GlobalId variable, uint8_t part, ir::GlobalId sampler) const;
  void claim(ir::GlobalId variable, uint8_t part, ir::GlobalId sampler, bool is_compiled);
  void merge_claims();
  Vector<Range<Claim>> apply_options(Diagnostics& diagnostics);
  void check_collisions(Diagnostics& diagnostics) const;

  const ir::Module& module_;
  const PipelineOptions& options_;
  SmallVector<Claim, 16> claims_;
  IdMap<ir::GlobalId> samplers_for_loads_;
};

}  // namespace woad::glsl
