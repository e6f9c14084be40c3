// The output spells `metal::` before all that is in that namespace, so its names are free.
#include "msl/reserved.hpp"

namespace woad::msl {
namespace {

constexpr std::string_view kKeywords =
    "alignas alignof and and_eq asm auto bitand bitor break case catch char8_t char16_t char32_t class co_await "
    "co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype default delete "
    "do dynamic_cast else enum explicit export extern false final for friend goto if inline main mutable namespace new "
    "noexcept not not_eq nullptr operator or or_eq override private protected public register reinterpret_cast "
    "requires restrict return signed sizeof static static_assert static_cast struct switch template this thread_local "
    "throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq "
    "coherent constant device fragment kernel object_data ray_data thread threadgroup threadgroup_imageblock vertex ";

constexpr std::string_view kAtProgramScope =
    "as_type metal mpp simd std int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t uintptr_t "
    "intmax_t uintmax_t max_align_t nullptr_t ptrdiff_t size_t ";

// Argument-dependent lookup finds these from a matrix, a texture or a sampler.
constexpr std::string_view kFoundByArgument = "determinant transpose is_null_sampler is_null_texture ";

constexpr std::string_view kMacros =
    "assert defined offsetof va_arg va_copy va_end va_list va_start NDEBUG NULL INFINITY NAN HUGE_VAL HUGE_VALBF "
    "HUGE_VALF HUGE_VALH MAXBFLOAT MAXFLOAT MAXHALF CHAR_BIT CHAR_MAX CHAR_MIN SCHAR_MAX SCHAR_MIN UCHAR_MAX SHRT_MAX "
    "SHRT_MIN USHRT_MAX INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX LLONG_MAX LLONG_MIN ULLONG_MAX SIZE_MAX ";

constexpr auto kWords = text::word_set<512>({kKeywords, kAtProgramScope, kFoundByArgument, kMacros});
constexpr auto kScalarWords = text::word_set<32>(
    {"bfloat bool char double float half int llong long quad short uchar uint ullong ulong ushort "});

constexpr std::array<std::string_view, 14> kPrefixes = {kPackedPrefix, "ATOMIC_", "BFLOAT_", "BFLT_",     "DBL_",
                                                        "FLT_",        "FP_",     "HALF_",   "M_",        "METAL_",
                                                        "MTL_",        "TARGET_", "VEC_",    "simdgroup_"};

// Metal also reserves vectors and matrices that it lacks, such as `float8` and `double2x2`.
bool is_numeric_type(std::string_view name) {
  if (name.starts_with("packed_")) name.remove_prefix(std::string_view("packed_").size());
  const size_t stem = name.find_last_not_of("0123456789x") + 1;
  return stem != 0 && kScalarWords.find(name.substr(0, stem));
}

bool is_reserved(std::string_view name) { return kWords.find(name) || is_numeric_type(name); }

}  // namespace

text::Namer::Rules naming_rules() { return {is_reserved, kPrefixes}; }

}  // namespace woad::msl
