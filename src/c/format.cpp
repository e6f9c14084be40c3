#include "woad/format.hpp"

#include "c/options.hpp"

woad_result* woad_format_source(const char* source, size_t size, const woad_format_options* options) {
  return woad::c::make_result([&](woad_result& result) {
    static_assert(WOAD_LANGUAGE_WESL == int(woad::Language::kWesl));
    const auto given = woad::c::copy_of(options, offsetof(woad_format_options, language) + sizeof(woad_language));
    if (given.language > WOAD_LANGUAGE_WESL) {
      throw woad::c::BadArgument{"`language` is none that this version of woad has"};
    }
    const char* const unnamed = given.language == WOAD_LANGUAGE_WESL ? "shader.wesl" : "shader.wgsl";
    auto formatted =
        woad::format_source(woad::c::read_source(source, size), given.file != nullptr ? given.file : unnamed,
                            static_cast<woad::Language>(given.language));
    result.text = woad::c::take(std::move(formatted), result);
  });
}
