// Threads share a module, a project or a result that nothing has used before, and get what one thread would.
// The `thread` preset runs this under ThreadSanitizer.
#include <gtest/gtest.h>

#include <fstream>
#include <functional>
#include <latch>
#include <thread>

#include "api/project.hpp"

namespace woad::test {
namespace {

constexpr int kThreads = 8;
constexpr int kTasks = 24;
constexpr std::array kEntryPoints = {"place", "shade", "deepen", "gather", "missing"};

// Gives all its output as text.
using Task = std::function<std::string(int number)>;

// `prepare` makes what the tasks share. Each thread does them all, from a start of its own.
void expect_same_on_threads(const std::function<Task()>& prepare) {
  std::vector<std::string> expected(kTasks);
  for (int number = 0; number < kTasks; ++number) expected[number] = prepare()(number);

  const Task task = prepare();
  std::latch start(kThreads);
  std::vector<std::jthread> threads(kThreads);

  for (int first = 0; std::jthread & thread : threads) {
    thread = std::jthread([&, first = first++] {
      start.arrive_and_wait();
      for (int i = first; i < first + kTasks; ++i) EXPECT_TRUE(task(i % kTasks) == expected[i % kTasks]) << i % kTasks;
    });
  }
}

std::string source() {
  std::ifstream file(WOAD_TESTS_DIR "/api/everything.wgsl");
  return {std::istreambuf_iterator<char>(file), {}};
}

// A width of 0 is an error.
double width_for(int number) { return 4 * (number % 6); }

TEST(Threads, ShareAModule) {
  expect_same_on_threads([]() -> Task {
    return [module = Module::check(source(), "").value.value()](int number) {
      const PipelineOptions pipeline = {.entry_point = kEntryPoints[number % kEntryPoints.size()],
                                        .overrides = {{"7", width_for(number)}, {"gain", number * 0.5}},
                                        .remaps = {{{0, 0}, {2, static_cast<uint32_t>(number)}}},
                                        .depth_range_offset = 8};
      const SpirvOptions spirv = {.version = number % 2 == 0 ? SpirvVersion::k1_3 : SpirvVersion::k1_6};
      std::string text = module.checked_ir() + module.lowered_ir(pipeline, spirv).value.value_or("");
      for (const Diagnostic& item : module.check_pipeline(pipeline)) text += render(item) + to_json(item);
      if (const auto reflection = module.reflect(pipeline, spirv).value) text += to_json(*reflection);
      for (const Result<Translation>& result : {module.to_msl(pipeline), module.to_hlsl(pipeline),
                                                module.to_glsl(pipeline, {.version = GlslVersion::kVulkan})}) {
        if (result.value) text += result.value->code;
      }
      const PipelineOptions for_wgsl = {pipeline.entry_point, pipeline.overrides};
      text += module.to_wgsl(for_wgsl, {.minify = number % 2 == 0}).value.value_or(Wgsl()).code;
      const auto words = module.to_spirv(pipeline, spirv).value.value_or(std::vector<uint32_t>());
      return text.append(reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t));
    };
  });
}

TEST(Threads, ShareAModuleInC) {
  expect_same_on_threads([]() -> Task {
    const std::shared_ptr<const woad_module> module = check_in_c(source());
    EXPECT_TRUE(module);
    return [module](int number) {
      const woad_override width = {"7", width_for(number)};
      const woad_pipeline_options options = {sizeof options, kEntryPoints[number % kEntryPoints.size()], &width, 1};
      const CResult reflected(woad_reflect(module.get(), &options));
      const std::array<CCall, 5> calls = {woad_check_pipeline, woad_to_spirv, woad_to_ir, reflect_as<WOAD_FORMAT_JSON>,
                                          reflect_as<WOAD_FORMAT_RUST>};
      const CResult compiled(calls[number % calls.size()](module.get(), &options));
      const woad_reflection* const reflection = woad_result_reflection(reflected.get());
      return std::string(bytes_of(compiled)) + woad_result_messages(compiled.get(), WOAD_STYLE_TEXT) +
             (reflection ? std::to_string(reflection->entry_points[0]->workgroup_memory) : "");
    };
  });
}

// Modules are replaced and forgotten while others link them. Their texts stay the same, and so must the results.
TEST(Threads, ShareAProject) {
  expect_same_on_threads([]() -> Task {
    const auto reads = std::make_shared<int>();
    const std::shared_ptr<woad_project> project = project_in_c(reads.get());
    return [reads, project](int number) {
      const ProjectFile& fog = *find_file("app", "fx/fog");
      if (number % 7 == 3) woad_result_free(woad_project_forget(project.get(), "lights", "package"));
      if (number % 7 == 5) {
        woad_result_free(woad_project_set(project.get(), "app", fog.path, fog.path, fog.text.data(), fog.text.size()));
      }
      const std::array<woad_feature, 2> features = {{{"FOG", (number & 1) != 0}, {"BRIGHT", (number & 2) != 0}}};
      const std::string value = std::to_string(number);
      const woad_host_constant gain = {"GAIN", value.c_str()};
      const woad_link_options link = {sizeof link, features.data(), 2, WOAD_OTHER_FEATURES_ERROR, false, &gain, 1};
      const char* const root = number % 6 == 4 ? "wrong" : number % 6 == 5 ? "lost" : "main";
      woad_module* module = nullptr;
      const CResult checked(woad_project_check(project.get(), "app", root, &link, nullptr, &module));
      EXPECT_EQ(module != nullptr, number % 6 < 4);
      return std::string(bytes_of(CResult(woad_to_spirv(CModule(module).get(), nullptr)))) +
             woad_result_messages(checked.get(), WOAD_STYLE_TEXT) +
             std::string(bytes_of(CResult(woad_project_link(project.get(), "app", root, &link))));
    };
  });
}

// Its text is rendered when it is first asked for.
TEST(Threads, ShareAResult) {
  expect_same_on_threads([]() -> Task {
    const std::string wrong = source() + "const a = b;";
    const std::shared_ptr<const woad_result> result = CResult(woad_check(wrong.data(), wrong.size(), nullptr, nullptr));
    return [result](int number) { return woad_result_messages(result.get(), static_cast<woad_style>(number % 3)); };
  });
}

TEST(Threads, CheckAtOnce) {
  expect_same_on_threads([]() -> Task {
    return [whole = source()](int number) {
      const Result<Module> checked = Module::check(whole.substr(0, whole.size() * (number + 1) / kTasks), "");
      std::string text = checked.value ? checked.value->checked_ir() : "";
      for (const Diagnostic& item : checked.diagnostics) text += render(item);
      return text;
    };
  });
}

}  // namespace
}  // namespace woad::test
