// An editor's questions about WESL: imports and conditions.
#include "marked.hpp"

namespace woad::test {
namespace {

const std::map<std::string, std::string> helpers = {
    {"util",
     "// Doubles.\nfn twice(x: f32) -> f32 { return 2 * x; } struct Ray { at: vec3f } private const secret = 1;"},
    {"lib/math", "@!wildcardable; public const pi = 3.0; const inner = 1;"}};

TEST(Imports, LeadToTheirFiles) {
  EXPECT_EQ(Marked("import super::util::twice as t; fn f() { _ = $t(1); }", helpers).hover(),
            "fn twice(x: f32) -> f32|from app::util|Doubles.");
  EXPECT_EQ(Marked("import lib::math::*; const a = $pi;", helpers).hover(),
            "public const pi = 3.0|type abstract-float\nfrom lib::math|");
  EXPECT_EQ(Marked("const a = constants::$LIMIT;", helpers).hover(), "u32|value 4|");
  EXPECT_EQ(Marked("import package::a; const b = a::$c;", {{"a", "const c = 1;"}}).definitions(), "const [c] = 1;");
  EXPECT_EQ(Marked("import package::{$a};", {{"a", "const c = 1;"}}).definitions(), "[]const c = 1;");
  EXPECT_EQ(Marked("import package::util; fn f() { util::twice($", helpers).signature(), "fn twice([x: f32]) -> f32");
  EXPECT_EQ(Marked("import package::a::$c;", {{"a", "public import package::main::c;"}}).definitions(), "");
}

TEST(Imports, AreCompleted) {
  EXPECT_EQ(Marked("import $", helpers).labels(), " lib constants package super ");
  EXPECT_EQ(Marked("import package::$", helpers).labels(), " util ");
  EXPECT_EQ(Marked("import package::{util::{twice, $\nfn f() {}", helpers).labels(), " twice Ray ");
  EXPECT_EQ(Marked("import lib::math; fn f() { let a = math::$ }", helpers).labels(), " pi ");
  EXPECT_EQ(Marked("const a = constants::$", helpers).labels(), " LIMIT ");
  EXPECT_TRUE(Marked("import lib::math::*; const a = p$", helpers).offers("pi"));
  EXPECT_EQ(Marked("fn f() { package::util::Ray().$ }", helpers).labels(), " at ");
}

TEST(Imports, AreRenamed) {
  const std::map<std::string, std::string> files = {{"a", "public fn f() {}"},
                                                    {"b", "public import package::a::f as g;"},
                                                    {"c", "import package::b::*; fn h() { g(); }"}};
  EXPECT_EQ(
      Marked("import package::a::{f}; fn m() { $f(); super::a::f(); }", files).rename("n"),
      "public fn n() {} | public import package::a::n as g; | import package::a::{n}; fn m() { n(); super::a::n(); }");
  EXPECT_EQ(Marked("fn m() { package::b::$g(); }", files).rename("n"),
            "public import package::a::f as n; | import package::b::*; fn h() { n(); } | fn m() { package::b::n(); }");
  EXPECT_EQ(Marked("fn m() { package::a::$f(); }", files).references(),
            "public fn [f]() {} | public import package::a::[f] as [g]; | import package::b::*; fn h() { [g](); } | fn "
            "m() { package::a::[f](); }");
  EXPECT_EQ(Marked("import package::a as x; fn m() { $x::f(); }", files).rename("y"),
            "import package::a as y; fn m() { y::f(); }");
  EXPECT_EQ(
      Marked("struct S { $a: f32 } fn g() -> S { return S(); }", {{"b", "fn unused() { _ = package::main::g().a; }"}})
          .rename("z"),
      "fn unused() { _ = package::main::g().z; } | struct S { z: f32 } fn g() -> S { return S(); }");
}

TEST(Imports, AreRenamedDespiteErrorsThatCannotMatter) {
  EXPECT_EQ(Marked("struct S { $a: f32 }",
                   {{"b", "fn f(r: Unknown) { _ = r.a + package::c::d; }"}, {"c", "#ifdef A\nconst b = c.a;"}})
                .rename("z"),
            "struct S { z: f32 }");
}

TEST(Imports, RefuseRenames) {
  const std::map<std::string, std::string> files = {{"a", "fn f() {} fn g() {}"},
                                                    {"b", "import package::a::*; fn h() { _ = sin(1); }"}};
  EXPECT_EQ(Marked("import package::a::$f; fn n() {}", files).rename("n"),
            "`n` would be declared twice in one scope, at main:1");
  EXPECT_EQ(Marked("import package::a::$f;", files).rename("sin"), "`sin` would come to mean something else at b:1");
  EXPECT_EQ(Marked("import package::$a::f;", files).rename("n"), "`a` is a module, which has the name of its file");
  EXPECT_EQ(Marked("import package::a as $x; const c = lib::math::pi;", helpers).rename("lib"),
            "`lib` would come to mean another module at main:1");
  EXPECT_EQ(Marked("import lib::math; fn f() { $math(); _ = math::pi; }",
                   {{"lib/math", "const pi = 3;"}, {"lib/", "fn math() {}"}})
                .rename("n"),
            "`math` would come to mean another module at main:1");
}

TEST(Conditions, LeaveOutRegions) {
  const Marked marked("@if(A) const a = 1; @elif(B) const a = 2; @else { @if(B) const a = 3; } fn f(@if(!B) p: f32) {}",
                      {}, {{"B"}});
  std::string text;
  for (const TextRange& range : marked.analysis.inactive_regions()) text += marked.text(range) + '|';
  EXPECT_EQ(text, "@if(A) const a = 1;|@else { @if(B) const a = 3; }|@if(!B) p: f32|");
}

TEST(Conditions, DoNotHideCode) {
  EXPECT_EQ(Marked("@if(A) const a = 1u; @else const a = 2u; const b = $a;", {}).hover(), "@else const a: u32 = 2||");
  EXPECT_EQ(Marked("@if(A && !B) fn f() { let $a = vec2u(1) * 2; }", {}).hover(), "let a: vec2u = vec2u(2)||");
  EXPECT_EQ(Marked("struct S { a: f32, @if(A) b: f32 } fn f(s: S) { @if(A) { let t = s; t.$ } }", {}).labels(),
            " a b ");
  EXPECT_EQ(Marked("fn f() { @if(A) let v = vec2f(); @else let v = vec3f(); @if(A) x = (v * 2).$ }", {}).labels(),
            " x y xy r g rg ");
  EXPECT_EQ(Marked("struct S { @if(A) a: f32, b: f32 } fn f(s: S) { s.$ }", {}).labels(), " b a ");
  EXPECT_EQ(
      Marked("fn f() { @if(A) { let zq1 = 1; { let zq2 = 1; } } { @if(A) { let zq3 = 1; } } _ = zq$; }", {}).labels(),
      " zq1 ");
  EXPECT_TRUE(Marked("fn f(p: f32) { @if(A) x = max($", {}).offers("p"));
  EXPECT_EQ(Marked("@if(A) const a = 1; @if(B && !$", {}).labels(), " A B ");
  EXPECT_EQ(Marked("@if($A) const a = 1; @if(A) const A = 1;", {}).references(),
            "@if([A]) const a = 1; @if([A]) const A = 1;");
}

TEST(Conditions, AreAllRenamed) {
  EXPECT_EQ(Marked("fn f() { @if(A) let $a = 1; @else let a = 2; _ = a; }", {}).rename("b"),
            "fn f() { @if(A) let b = 1; @else let b = 2; _ = b; }");
  EXPECT_EQ(Marked("const a = 0; fn f() { @if(A) let $a = 1; _ = a; }", {}).rename("b"),
            "const b = 0; fn f() { @if(A) let b = 1; _ = b; }");
  EXPECT_EQ(Marked("const a = 0; fn f() { @if(A) let $a = 1; @if(A && B) _ = a; }", {}).rename("b"),
            "const a = 0; fn f() { @if(A) let b = 1; @if(A && B) _ = b; }");
  EXPECT_EQ(Marked("fn f() { @if(A) { let $a = 1; } @else { let a = 2; } _ = a; }", {}).rename("b"),
            "fn f() { @if(A) { let b = 1; } @else { let b = 2; } _ = b; }");
  EXPECT_EQ(
      Marked("struct S { $x: f32 } struct T { x: f32 } fn f(@if(A) p: S, @else p: T) { _ = p.x; }", {}).rename("y"),
      "struct S { y: f32 } struct T { y: f32 } fn f(@if(A) p: S, @else p: T) { _ = p.y; }");
  EXPECT_EQ(Marked("@if(A) fn $sin() {} fn f() { sin(); }", {}).rename("b"),
            "with some features, `sin` is WGSL's own at main:1");
}

}  // namespace
}  // namespace woad::test
