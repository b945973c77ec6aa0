// Serves dist/ and opens Chromium on it, for the browser tests and the benchmark.

import { execSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import sirv from "sirv";

/** Headless Chromium presents WebGPU to a canvas without a GPU only with all of these. */
export const SWIFTSHADER_FLAGS =
  "--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader " +
  "--use-angle=swiftshader --use-webgpu-adapter=swiftshader";

/** The site is served from a sub-path, as on most static hosts. */
const SITE_PATH = "/some/folder/";
const FIGURE_PAGE = `<!doctype html><title>Figure</title><link rel="icon" href="data:,">
  <body style="margin: 0"><script type="module" src="depthglass.js"></script>`;

/** Besides dist/, it serves `figure.html`: an empty page that has loaded the element. */
export async function serveSite() {
  const files = sirv(fileURLToPath(new URL("../../dist", import.meta.url)), { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(SITE_PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(SITE_PATH.length - 1);
    if (request.url !== "/figure.html") return files(request, response);
    response.writeHead(200, { "content-type": "text/html" }).end(FIGURE_PAGE);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}${SITE_PATH}`, close: () => server.close() };
}

/** @param {string} [flags] Without any, headless Chromium has no WebGPU adapter. */
export function launchChromium(flags = process.env.CHROMIUM_FLAGS ?? SWIFTSHADER_FLAGS) {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: flags.split(" ").filter(Boolean) });
}
