// Headless Chromium, and a static server for it.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import { setting } from "./project.js";

/** @type {Record<string, string>} */
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const subfolder = "/some/sub%20folder/";

/** Serves a folder below the top of a site, and with no special type for .wasm. @param {string} folder */
export async function serve(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const name = pathname.slice(subfolder.length) || "index.html";
    const content = pathname.startsWith(subfolder) && (await readFile(join(folder, name)).catch(() => undefined));
    response.writeHead(content ? 200 : 404, { "content-type": types[extname(name)] ?? "application/octet-stream" });
    response.end(content || "");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}${subfolder}`;
}

export function launch() {
  // The last two give WebGPU, in software.
  const args = ["--disable-quic", "--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"];
  return chromium.launch({ executablePath: setting("CHROMIUM"), args });
}
