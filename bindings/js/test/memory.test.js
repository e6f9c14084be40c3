import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { deepest, fixture, load, trivial, user, woad } from "./installed.js";

test("the deepest shaders fit in the stack", () => {
  for (const source of deepest) {
    const module = woad.check(source).value;
    for (const result of [module.compile(), module.ir(), module.reflect(), module.hostStructs("c")]) {
      assert.equal(result.messages, "");
    }
  }
});

test("a shader past a limit is an error", () => {
  for (const source of [`const a = ${"(".repeat(1e5)}`, " ".repeat((16 << 20) + 1), "€".repeat(6 << 20)]) {
    assert.equal(woad.check(source).diagnostics[0].code, "past-limit");
  }
});

test("memory stops growing, and a module outlives its place in it", async (t) => {
  const { mock } = t.mock.method(WebAssembly, "Instance");
  const own = await load();
  const { memory } = mock.calls[0].result.exports;
  const source = fixture("options.wgsl");
  const first = own.check(source).value;
  const expected = first.compile();
  // Anything that is not freed costs this much.
  const long = "x".repeat(8000);
  const work = () => {
    for (let i = 0; i < 300; ++i) {
      own.check(`${source} //${long}`, { file: long }).value.compile({ overrides: { größe: i } });
      own.reflect(`const ${long} = 1;`, { file: long });
      own.reflect(trivial, { overrides: { [long]: 1 } });
      own.check(`fn f(${long}`);
    }
    return memory.buffer.byteLength;
  };
  const size = work();
  work();
  // The heap's gaps may take another page or two. A leak would take 4.8 MB.
  assert.ok(work() - size < 500_000);
  assert.deepEqual(first.compile(), expected);
  assert.equal(mock.callCount(), 1);
});

for (const [what, flag, source] of [
  ["memory", "--wasm-max-mem-pages=256", '"fn f() {" + "_ = 1;".repeat(5e5) + "}"'],
  ["memory for the source", "--wasm-max-mem-pages=256", '" ".repeat(16e6)'],
  ["stack", "--stack-size=100", JSON.stringify(deepest[0])],
]) {
  test(`running out of ${what} throws, and later calls are right`, () => {
    const script = `
      import assert from "node:assert/strict";
      import { load } from "woad";
      const woad = await load();
      const module = woad.check("${trivial}").value;
      const expected = module.compile();
      for (let i = 0; i < 3; ++i) {
        assert.throws(() => woad.compile(${source}), /lack of memory or stack/);
        assert.deepEqual(module.compile(), expected);
        // This fits only if what the failed call held has come back.
        assert.ok(woad.check(" ".repeat(5e6)).ok);
      }`;
    execFileSync(process.execPath, [flag, "--input-type=module"], { cwd: user, input: script });
  });
}
