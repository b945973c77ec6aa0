// Bundles the pages of Babylon.js in peer/, and serves them.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { modelFile } from "../../../www/bench/model-files.js";
import { serveFolder } from "../browser.js";

/** @param {string} path From the root of the repository. */
const pathOf = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const [SOURCES, BUNDLE] = ["scripts/lib/bench/peer", "target/bench-peer"].map(pathOf);
const OTHER_SOURCES = [
  "scripts/lib/bench/peer.js",
  "www/bench/balls.js",
  "www/bench/model-files.js",
  "www/bench/swing.js",
];
const ENTRIES = ["spheres", "model"];

export const MODEL_URL = "balls.glb";
export const modelBytes = async () => new Uint8Array(await modelFile().arrayBuffer());

const { version } = JSON.parse(readFileSync(pathOf("package-lock.json"), "utf8")).packages[
  "node_modules/@babylonjs/core"
];
export const PEER_NAME = `Babylon.js ${version}`;

/** A bundle of the same sources is kept, so that a machine without Vite or Babylon can be given one. */
async function bundle() {
  const paths = [...readdirSync(SOURCES).map((name) => `${SOURCES}/${name}`), ...OTHER_SOURCES.map(pathOf)];
  const sources = paths.map((path) => readFileSync(path, "utf8"));
  const [stamp, stampFile] = [
    createHash("sha256")
      .update(version + sources)
      .digest("hex"),
    `${BUNDLE}/stamp`,
  ];
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return;
  const vite = await import("vite");
  // Apart, so that neither downloads what only the other needs.
  for (const [index, name] of ENTRIES.entries()) {
    await vite.build({
      configFile: false,
      base: "./",
      logLevel: "error",
      build: {
        outDir: BUNDLE,
        emptyOutDir: index === 0,
        target: "esnext",
        rolldownOptions: {
          input: `${SOURCES}/${name}.js`,
          preserveEntrySignatures: "strict",
          // All that is imported at the start comes in one file, start.js.
          output: {
            entryFileNames: `${name}.js`,
            chunkFileNames: `${name}/[name].js`,
            codeSplitting: { groups: [{ name: "start", tags: ["$initial"] }] },
          },
        },
      },
    });
  }
  writeFileSync(stampFile, stamp);
}

/**
 * @param {Record<string, string>} pages
 * @param {string} [friend] The one other origin that they may load from.
 */
export async function servePeer(pages, friend = "") {
  await bundle();
  // Babylon fetches compilers from its CDN if it meets a shader in GLSL. That must fail instead.
  const policy = `default-src 'self' ${friend} blob: data: 'unsafe-inline' 'unsafe-eval'`;
  return serveFolder(BUNDLE, {
    pages: { ...pages, [MODEL_URL]: await modelBytes() },
    headers: { "content-security-policy": policy },
  });
}
