// An editor's questions about plain WGSL.
#include "marked.hpp"

namespace woad::test {
namespace {

const std::string light =
    "struct Light { color: vec3f, range: f32 } struct Scene { n: u32, lights: array<Light> }\n"
    "@group(0) @binding(0) var<storage> scene: Scene;\n";
const std::string textures =
    "@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;\n"
    "@group(0) @binding(2) var d: texture_depth_2d_array;\n";

TEST(Hover, GivesTypesAndValues) {
  EXPECT_EQ(Marked("const a = 2; const $b = vec2f(a, 0.1) * 2;").hover(), "const b: vec2f = vec2f(4.0, 0.2)||");
  EXPECT_EQ(Marked("const a$ = vec2(1, 2);").hover(), "const a = vec2(1, 2)|type vec2<abstract-int>|");
  EXPECT_EQ(Marked("fn f(x: f32) { let y = x > 1; _ = $y; }").hover(), "let y: bool||");
  EXPECT_EQ(Marked("override n = 2u; @id(3) override $m = n * 2;").hover(), "@id(3) override m: u32 = n * 2||");
  EXPECT_EQ(Marked("fn f(x: f32) { _ = x * $2; }").hover(), "f32|value 2.0\nconverted from abstract-int|");
  EXPECT_EQ(Marked("const a = 1u $<< 4;").hover(), "u32|value 16|");
  EXPECT_EQ(Marked("fn f(v: vec4f) { _ = v.$xy; }").hover(), "vec2f||");
  EXPECT_EQ(Marked("fn f() { $ }").hover(), "nothing");
  EXPECT_LT(Marked("const $a = array<array<array<i32, 500>, 500>, 500>(); const b = array(a, a);").hover().size(),
            400U);
}

TEST(Hover, GivesLayouts) {
  EXPECT_EQ(Marked(light + "fn f() { _ = scene.lights[0].$range; }").hover(),
            "range: f32|offset 12, size 4, alignment 4|");
  EXPECT_EQ(Marked(light + "fn f() { _ = $scene.n; }").hover(),
            "@group(0) @binding(0) var<storage> scene: Scene|size 16 + 16 * N, alignment 16|");
  EXPECT_EQ(Marked("struct $S { a: f32, @align(16) @size(8) b: f32 }").hover(),
            "struct S {\n    a: f32, // offset 0, size 4\n    @align(16) @size(8) b: f32, // offset 16, size 8\n}|size "
            "32, alignment 16|");
  EXPECT_EQ(Marked("alias A = $array<vec3f, 2>;").hover(), "array<vec3f, 2>|size 32, alignment 16, stride 16|");
}

TEST(Hover, GivesComments) {
  EXPECT_EQ(
      Marked("// Far.\r\n\r\n/// One.\r\n/// Two.\r\n@must_use fn $f(a: f32 /* x */) -> f32 { return a; }").hover(),
      "@must_use fn f(a: f32) -> f32||One.\nTwo.");
  EXPECT_EQ(Marked("/**\n * One /* in */ it.\n */\nconst $a = 1u;").hover(), "const a: u32 = 1||One /* in */ it.");
  EXPECT_EQ(Marked("const a = 1u; // Of a.\nconst $b = 2u; // Of b.").hover(), "const b: u32 = 2||Of b.");
}

TEST(Hover, GivesBuiltins) {
  EXPECT_EQ(Marked("const a = $step(1f, 2);").hover(),
            "fn step(edge: T, x: T) -> T // T is f32 or f16, or a vector of it|here step(f32, f32) -> f32\nvalue 1.0|"
            "1 if edge <= x, and otherwise 0.");
  EXPECT_EQ(
      Marked(textures + "fn f() { _ = $textureNumLayers(d); }").hover(),
      "fn textureNumLayers(t: texture_depth_2d_array) -> u32|here textureNumLayers(texture_depth_2d_array) -> u32|");
  EXPECT_EQ(Marked("@fragment fn f(@builtin($front_facing) a: bool) {}").hover(),
            "@builtin(front_facing) front_facing: bool|an input of fragment shaders|");
}

TEST(Hover, EveryBuiltinHasASignature) {
  const std::string head =
      "enable chromium_experimental_subgroup_matrix, atomic_vec2u_min_max; requires chromium_print; fn f() { ";
  size_t count = 0;
  for (const Completion& item : Marked(head + "_ = $").completions().items) {
    if (item.kind != NameKind::kFunction || item.label == "f") continue;
    ++count;
    EXPECT_TRUE(item.detail.starts_with("fn") && item.detail.find(')') != std::string::npos) << item.label;
    EXPECT_TRUE(Marked(head + item.label + "($").signature().starts_with("fn " + item.label)) << item.label;
  }
  EXPECT_GT(count, 150U);
}

TEST(Completion, OffersMembersInBrokenStatements) {
  for (const char* const rest : {"", "\n}", ";\n}", "\n  let z = 1;\n}", ")\n}\nfn g() {}"}) {
    for (const char* const start : {"", "let a = 1 + ", "if (", "if true {} else if ", "for (var i = 0; i < ",
                                    "return max(1, ", "let b = 1\n  x = "}) {
      EXPECT_EQ(Marked(light + "fn f() {\n  " + start + "scene.lights[0].$" + rest).labels(), " color range ")
          << start << rest;
    }
  }
  EXPECT_EQ(Marked(light + "fn f() { for (var l = Light(); (l).$").labels(), " color range ");
  EXPECT_EQ(Marked(light + "fn f(p: ptr<function, Light>) { (*p).ra$ }").labels(), " range ");
  EXPECT_EQ(Marked(light + "fn f(l: Light) { let l2 = l; { let l2 = l2.$ } }").labels(), " color range ");
  EXPECT_EQ(Marked("const a = frexp(1.5).$").labels(), " fract exp ");
  EXPECT_EQ(Marked("struct S { a: f32, b: Wrong } fn f(s: S) { s.$ }").labels(), " a b ");
  EXPECT_EQ(Marked(light + "fn f() { scene.lights.$ }").labels(), " ");
}

TEST(Completion, OffersSwizzles) {
  EXPECT_EQ(Marked("fn f(a: vec2f) { _ = (a * 2).$ }").labels(), " x y xy r g rg ");
  EXPECT_EQ(Marked("fn f(a: vec3f) { _ = a.zx$; }").labels(), " zx zxx zxy zxz ");
  EXPECT_TRUE(Marked(textures + "fn f() { let c = textureSample(t, s, vec2f()).$").offers("rgb"));
}

TEST(Completion, KeepsToScopes) {
  EXPECT_TRUE(
      Marked(
          "const q0 = 1; fn f(q1: f32) { { let q2 = 1; } for (var q3 = 0;;) {} let q4 = 1; let q5 = q$; let q6 = 1; }")
          .labels()
          .starts_with(" q4 q1 q0 "));
  EXPECT_TRUE(Marked("fn f() { let lost = g(; return $").offers("lost"));
  EXPECT_TRUE(Marked("fn f(a: f32, b: ) { return $ }").offers("a"));
  EXPECT_FALSE(Marked("fn f() { let a = 1;\nfn g() { return $ }").offers("a"));
  EXPECT_FALSE(Marked("fn f() { $ }").offers("print"));
  EXPECT_TRUE(Marked("fn f() { let a = 1\n  wh$ }").offers("while"));
  EXPECT_FALSE(Marked("fn f() { let a = wh$ }").offers("while"));
  const Marked within("fn f() { _ = norm$ali; }");
  EXPECT_EQ(within.text(within.completions().range), "normali");
}

TEST(Completion, KnowsTheContext) {
  EXPECT_EQ(Marked("var<$").labels(), " function immediate private storage uniform workgroup ");
  EXPECT_EQ(Marked("var<storage, $> a: f32;").labels(), " read read_write write ");
  EXPECT_EQ(Marked("var t: texture_storage_2d<rg11$").labels(), " rg11b10ufloat ");
  EXPECT_EQ(Marked("@work$").labels(), " workgroup_size ");
  EXPECT_EQ(Marked("fn f(@builtin(verte$").labels(), " vertex_index ");
  EXPECT_EQ(Marked("struct S { @interpolate(flat, $").labels(), " first either ");
  EXPECT_EQ(Marked("diagnostic(off, der$").labels(), " derivative_uniformity ");
  EXPECT_EQ(Marked("enable f16, dual$").labels(), " dual_source_blending ");
  for (const char* const place :
       {"var a: $", "fn f() -> @location(0) $", "alias A = array<$", "struct S { a: $ }", "fn f(p: ptr<function, $"}) {
    const Marked marked(light + place);
    EXPECT_TRUE(marked.offers("Light") && marked.offers("vec3f") && !marked.offers("scene") && !marked.offers("sin"))
        << place;
  }
  EXPECT_TRUE(Marked("const n = 1; alias A = array<f32, $").offers("n"));
  EXPECT_TRUE(Marked("const n = 1; struct S { @location($").offers("n"));
  for (const char* const place : {"// a.$", "/* /* */ $", "fn $", "fn f($", "fn f() { let a$", "var<private> $",
                                  "struct S { a: f32, $", "const a = 1.$"}) {
    EXPECT_EQ(Marked(place).labels(), " ") << place;
  }
}

TEST(Completion, CutsLongListsLastAtTheBest) {
  std::string text = "const a_last = 1; fn f() {";
  for (int i = 0; i < 600; ++i) text += "let ba" + std::to_string(i) + " = 1;";
  const Marked marked(text + "_ = a$");
  EXPECT_TRUE(marked.completions().is_incomplete && marked.offers("a_last") && marked.offers("ba599"));
}

TEST(SignatureHelp, FollowsTheCursor) {
  const std::string function = "fn g(a: array<f32, 2>, b: u32) -> f32 { return 1; } fn f() { ";
  EXPECT_EQ(Marked(function + "g(array<f32, 2>(1, 2), $").signature(), "fn g(a: array<f32, 2>, [b: u32]) -> f32");
  EXPECT_EQ(Marked(function + "g((x[$\n let y = 1; }").signature(), "fn g([a: array<f32, 2>], b: u32) -> f32");
  EXPECT_EQ(Marked(function + "g(x, 1)$").signature(), "nothing");
  EXPECT_EQ(Marked("fn g($").signature(), "nothing");
  EXPECT_EQ(Marked(light + "alias L = Light; const a = L(x, $").signature(), "Light(color: vec3f, [range: f32])");
  EXPECT_EQ(Marked("const a = vec3f(1, $").signature(), "vec3f(x: f32, [y: f32], z: f32) -> vec3f");
  EXPECT_EQ(Marked("const a = bitcast<u32>($").signature(), "fn bitcast<T>([e: U]) -> T");
  EXPECT_EQ(
      Marked(textures + "fn f() { textureSample(d, s, uv, $").signature(),
      "fn textureSample(t: texture_depth_2d_array, s: sampler, coords: vec2<f32>, [array_index: i32|u32]) -> f32");
  EXPECT_EQ(Marked(textures + "fn f() { textureLoad(t, a, $").signature(),
            "fn textureLoad(t: texture_2d<f32>, coords: vec2<i32|u32>, [level: i32|u32]) -> vec4<f32>");
}

TEST(References, FollowScopesAndStructs) {
  EXPECT_EQ(Marked("const a = 1; fn f() { let a = $a; _ = a; }").definitions(),
            "const [a] = 1; fn f() { let a = a; _ = a; }");
  EXPECT_EQ(Marked("fn f() { loop { let $a = 1; continuing { break if a > 0; } } _ = a; }").references(),
            "fn f() { loop { let [a] = 1; continuing { break if [a] > 0; } } _ = a; }");
  EXPECT_EQ(Marked("fn f($a: f32) { g(a, ; }").references(), "fn f([a]: f32) { g([a], ; }");
  EXPECT_EQ(Marked("\xEF\xBB\xBF"
                   "const \xC3\xA9 = 1; const b = \xC3\xA9$;")
                .references(),
            "\xEF\xBB\xBF"
            "const [\xC3\xA9] = 1; const b = [\xC3\xA9];");
  const std::vector<Reference> uses = Marked("fn f() { var $a = vec2i(); a[0]++; _ = a; }").uses();
  ASSERT_EQ(uses.size(), 3U);
  EXPECT_TRUE(uses[0].is_declaration && uses[1].is_write && !uses[2].is_write && !uses[2].is_declaration);
}

TEST(Rename, ReachesAMemberByEveryWay) {
  const auto shader = [](const std::string& x) {
    return "struct S { " + x +
           ": f32 } struct T { x: S } alias A = array<S, 2>; var<workgroup> w: S; fn g() -> T { return T(); }"
           "fn f(p: ptr<function, A>, v: vec2f) { let q = &(*p)[0]; _ = q." +
           x + " + g().x." + x + " + array(S())[0]." + x + " + workgroupUniformLoad(&w)." + x + " + v.x; }";
  };
  EXPECT_EQ(Marked(shader("x").insert(11, "$")).rename("y"), shader("y"));
}

TEST(Rename, RefusesWhatChangesMeaning) {
  const std::string text = "const g = 1; fn f(p: f32) {\n let $a = 1.0;\n { let b = 2;\n _ = a; }\n _ = sin(a) + g; }";
  EXPECT_EQ(Marked(text).rename("b"), "`b` would come to mean something else at main:4");
  EXPECT_EQ(Marked(text).rename("g"), "`g` would come to mean something else at main:5");
  EXPECT_EQ(Marked(text).rename("sin"), "`sin` would come to mean something else at main:5");
  EXPECT_EQ(Marked(text).rename("p"), "`p` would be declared twice in one scope, at main:2");
  EXPECT_TRUE(Marked(text).rename("cos").starts_with("const"));
  EXPECT_EQ(Marked("struct S { $a: f32, b: f32 }").rename("b"), "`b` would be declared twice in one scope, at main:1");
  EXPECT_EQ(Marked("fn $a() {} fn b() {}").rename("b"), "`b` would be declared twice in one scope, at main:1");
  EXPECT_EQ(Marked("struct S { $a: f32 } fn f(s: S) { g(s.a, ; }").rename("b"),
            "an error hides what `.a` belongs to at main:1");
  EXPECT_EQ(Marked("const a = $sin(1);").rename("b"), "`sin` is part of WGSL");
  EXPECT_EQ(Marked("const a = $z;").rename("b"), "`z` has no declaration that can be found");
  EXPECT_EQ(Marked("const $a = 1;").rename("loop"), "`loop` is a keyword in WGSL");
  EXPECT_EQ(Marked("const $a = 1;").rename("class"), "`class` is a reserved word in WGSL");
  for (const std::string name : {"", "_", "1a", "a b", " a", "a//", "a.b"}) {
    EXPECT_EQ(Marked("const $a = 1;").rename(name), '`' + name + "` is not a valid name");
  }
}

TEST(Overview, HasSymbolsHintsAndTokens) {
  const Marked marked(
      "struct S { @size(8) a: f32, }\n@must_use fn g(x: f32, y: f32) -> f32 { return x; }\n"
      "fn f(y: f32) { let r = g(1, y); var s = S(r);\nfn h(");
  std::string text;
  for (const Symbol& symbol : marked.analysis.symbols()) {
    text += symbol.detail + '=' + marked.text(symbol.range) + '|';
    for (const Symbol& member : symbol.children) text += marked.text(member.range) + '|';
  }
  EXPECT_EQ(text,
            "=struct S { @size(8) a: f32, }|@size(8) a: f32,|fn(x: f32, y: f32) -> f32=@must_use fn g(x: f32, y: f32) "
            "-> f32 { return x; }|"
            "fn(y: f32)=fn f(y: f32) { let r = g(1, y); var s = S(r);|fn()=fn h(|");
  text.clear();
  for (const InlayHint& hint : marked.analysis.inlay_hints()) {
    text += hint.label + marked.text({hint.offset, hint.offset + 1}) + '|';
  }
  EXPECT_EQ(text, ": f32 |x:1|a:r|");
  std::vector<NameKind> kinds;
  for (const SemanticToken& token : marked.analysis.semantic_tokens({0, 30})) kinds.push_back(token.kind);
  EXPECT_EQ(kinds, (std::vector{NameKind::kStruct, NameKind::kAttribute, NameKind::kMember, NameKind::kType}));
}

TEST(Analysis, HasTypesPastTheLimitOfErrors) {
  std::string text = "fn f() {";
  for (int i = 0; i < 150; ++i) text += "_ = wrong" + std::to_string(i) + ';';
  EXPECT_EQ(Marked(text + "} const $a = 1u + 1;").hover(), "const a: u32 = 2||");
}

TEST(Analysis, HasNamesInAFileForAPreprocessor) {
  EXPECT_EQ(Marked("#ifdef A\nfn f(a: f32) { _ = $a; }\n#endif").definitions(),
            "#ifdef A\nfn f([a]: f32) { _ = a; }\n#endif");
}

}  // namespace
}  // namespace woad::test
