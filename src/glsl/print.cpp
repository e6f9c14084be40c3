// What GLSL asks of lowering, and the lines that start a file.
#include "glsl/print.hpp"

#include "glsl/printer.hpp"
#include "glsl/reserved.hpp"

namespace woad::glsl {
namespace {

// By GlslVersion.
constexpr std::array<std::string_view, 3> kLanguages = {"GLSL ES 3.10", "GLSL 4.60", "GLSL for Vulkan"};

// OpenGL has no push constants, so immediate data is one more std140 block.
bool is_unfit_for_std140(const ir::Type& type, Space space) {
  return space != Space::kStorage && type.has(ir::kTightLayout);
}

// A struct with `@size` or `@align` has a padded twin in buffers, which is another type.
bool moves_whole(const ir::Type& type, Space /*space*/) {
  return !type.has(ir::kCustomLayout) && type.size <= kMostSpelledBytes;
}

}  // namespace

lower::Target target_for(const GlslOptions& options) {
  lower::Target target = {
      .point_size = options.point_size, .is_text = true, .layer_is_coordinate = false, .moves_whole = moves_whole};
  if (options.version != GlslVersion::kVulkan) {
    target.needs_words = is_unfit_for_std140;
    target.immediate_word = ir::basic_type(Scalar::kU32, 4);
  }
  return target;
}

Printer::Printer(const text::Input& input, GlslVersion version, const Bindings& bindings)
    : text::Printer(input, naming_rules()),
      version_(version),
      bindings_(bindings),
      entry_(module.entry_points.front()) {
  survey();
}

// A variable is declared before all its barriers are seen, and an f16 may appear without its type.
void Printer::survey() {
  for (const Inst& inst : module.code.insts) {
    has_storage_barrier_ |= inst.op == Op::kStorageBarrier;
    has_texture_barrier_ |= inst.op == Op::kTextureBarrier;
    if (ir::is_basic(inst.type) && ir::scalar_of(inst.type) == Scalar::kF16 && inst.op != Op::kNothing) {
      require(Feature::kF16, inst.position);
    }
  }
}

void Printer::require(Feature feature, uint32_t position) {
  if (uses(feature)) return;
  features_.set(raw(feature));
  const FeatureInfo& info = kFeatures[raw(feature)];
  if (info.extensions[raw(version_)] != kAbsent) return;
  const bool is_on_desktop = info.extensions[raw(GlslVersion::k460)] != kAbsent;
  unsupported(info.description, kLanguages[raw(version_)], position)
      .help("it can be in {}{}", is_on_desktop ? "GLSL 4.60, and in " : "", kLanguages.back());
}

std::string Printer::finish(std::vector<TargetEntryPoint>& entry_points) {
  TargetEntryPoint& entry = entry_points.front();
  entry.target_name = "main";
  entry.resources = std::move(resources_);
  entry.internal_values = std::move(internal_values_);
  text::Text head;
  head << (is_es() ? "#version 310 es\n" : "#version 460\n");
  for (size_t i = 0; i < kFeatures.size(); ++i) {
    const std::string_view extension = kFeatures[i].extensions[raw(version_)];
    if (!features_[i] || extension == kCore) continue;
    head << "#extension " << extension << " : require\n";
    entry.requirements.emplace_back(extension);
  }
  if (needs_first_vertex_) entry.requirements.emplace_back("GL_FIRST_VERTEX_CONVENTION");
  if (uses(Feature::kSubgroupMatrices)) head << "#pragma use_vulkan_memory_model\n";
  if (is_es()) head << "\nprecision highp float;\nprecision highp int;\n";
  if (entry_.stage == ir::Stage::kCompute) {
    const auto [x, y, z] = entry.workgroup_size;
    head << "\nlayout(local_size_x = " << x << ", local_size_y = " << y << ", local_size_z = " << z << ") in;\n";
  }
  return std::string(head.view());
}

Translation print(const text::Input& input, GlslVersion version, const Bindings& bindings) {
  return Printer(input, version, bindings).print();
}

}  // namespace woad::glsl
