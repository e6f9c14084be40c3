import { defineConfig } from "vite";
import { readGrammar } from "./read-grammar.ts";

export default defineConfig({
  // Relative addresses, so that the page works in any folder.
  base: "./",
  build: { outDir: "../../build/playground", emptyOutDir: true, chunkSizeWarningLimit: 700 },
  define: { SPIRV_GRAMMAR: JSON.stringify(readGrammar()) },
});
