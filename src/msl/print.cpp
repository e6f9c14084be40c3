#include "msl/print.hpp"

#include "msl/printer.hpp"
#include "msl/reserved.hpp"

namespace woad::msl {

lower::Target target_for(const MslOptions& options) {
  return {.point_size = options.point_size,
          .can_demote = true,
          .is_text = true,
          .has_bgra = true,
          .layer_is_coordinate = false,
          .has_signed_remainder = true,
          .counts_zeros = true,
          .needs_words = [](const ir::Type&, Space) { return false; },
          // Only these can make the type in a buffer another than that of a value.
          .moves_whole =
              [](const ir::Type& type, Space) {
                return type.kind == TypeKind::kMatrix || !type.has(ir::kHasVec3 | ir::kCustomLayout);
              }};
}

Printer::Printer(const text::Input& input, const MslOptions& options)
    : text::Printer(input, naming_rules()), options_(options) {}

// There is no `using namespace metal`, since that namespace has names that the specification does not list.
std::string Printer::finish(std::vector<TargetEntryPoint>& entry_points) {
  for (size_t i = 0; i < entry_points.size(); ++i) {
    entry_points[i].resources = std::move(hosts_[i].resources);
    entry_points[i].internal_values = std::move(hosts_[i].internal_values);
    entry_points[i].requirements = std::move(hosts_[i].requirements);
  }
  return "#include <metal_stdlib>\n";
}

Translation print(const text::Input& input, const MslOptions& options) { return Printer(input, options).print(); }

}  // namespace woad::msl
