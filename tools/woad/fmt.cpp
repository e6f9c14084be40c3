// The compiled part of fmt, for a static program: Debian has fmt only as a shared library.
#include <fmt/format-inl.h>

// fmt/format.h declares these `extern`.
template auto fmt::detail::thousands_sep_impl<char>(locale_ref) -> thousands_sep_result<char>;
template auto fmt::detail::decimal_point_impl<char>(locale_ref) -> char;
