// The benchmark. docs/performance.md describes the method.

import { parseArgs } from "node:util";
import { launchChromium, serveSite, SWIFTSHADER_FLAGS } from "./browser.js";

/** @import { DepthGlassElement } from "../../www/depthglass.js" */
/** @import { Stats } from "../../www/types.js" */

const USAGE = `Usage: scripts/bench [options]
  --scenes a,b     default: teapots,teapots-close,spheres,layers
  --samples 1,4    default: 4,1
  --size WxH       default: 1920x1080
  --frames N       timed frames for each method; default: 31
  --swiftshader    use Chromium's software adapter, not the GPU
CHROMIUM names the browser, and CHROMIUM_FLAGS replaces its flags.`;

/** The developer features turn off the rounding of timestamps. */
const PRECISE_TIMESTAMPS = " --enable-webgpu-developer-features";
const GPU_FLAGS =
  "--enable-unsafe-webgpu --enable-gpu --ignore-gpu-blocklist" +
  (process.platform === "linux" ? " --enable-features=Vulkan --use-angle=vulkan --disable-vulkan-surface" : "");

const CONTENDERS = {
  unsorted: { method: "unsorted" },
  classic: { method: "classic", maxFragments: 32 },
  exact: { method: "exact", resolve: "compute" },
  "exact, fragment resolve": { method: "exact", resolve: "fragment" },
};
/** Not `opaque` and `compose`, which all methods share, nor the `count` that classic adds for the panel. */
const TRANSPARENT_PASSES = ["capture", "resolve", "blend"];

/**
 * Runs in the page. Returns the statistics of each contender's frames.
 * @param {{contenders: object[], shared: object, size: number[], frames: number}} job
 */
async function timeFrames({ contenders, shared, size, frames }) {
  const WARM_UP = 3;
  await customElements.whenDefined("depth-glass");
  const figures = contenders.map((settings) => {
    const figure = /** @type {DepthGlassElement} */ (document.createElement("depth-glass"));
    // Hidden, because the compositor would take the GPU in the middle of some pass or other.
    figure.style.cssText = `visibility: hidden; position: absolute; width: ${size[0]}px; height: ${size[1]}px`;
    figure.set({ ...shared, ...settings });
    return document.body.appendChild(figure);
  });
  const { eye, target } = figures[0].readings[0];
  const [from, to] = [eye, target].map(({ value }) => String(value).split(",").map(Number));

  const results = figures.map(() => /** @type {(Stats | null)[]} */ ([]));
  await Promise.all(figures.map((figure) => figure.settled()));
  for (let frame = -WARM_UP; frame < frames; frame++) {
    // The eye swings through about one degree, and the contenders take turns at each step.
    const angle = (frame / frames - 0.5) * 0.02;
    const [x, z] = [from[0] - to[0], from[2] - to[2]];
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const eye = [to[0] + x * cos + z * sin, from[1], to[2] + z * cos - x * sin];
    // Submitted together, they run one after another, and the GPU has no pause in which to slow down.
    for (const figure of figures) figure.set({ eye });
    await Promise.all(figures.map((figure) => figure.settled()));
    if (frame >= 0) figures.forEach((figure, index) => results[index].push(figure.stats));
  }
  document.body.replaceChildren();
  return results;
}

/**
 * @param {number[]} values
 * @param {number} share
 */
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)];

/** @param {(Stats | null)[]} frames */
function summarise(frames) {
  const timed = frames.map((stats) => {
    if (!stats?.passMs) throw new Error("This adapter has no timestamp queries.");
    const { passMs } = stats;
    return { ...stats, passMs, glassMs: TRANSPARENT_PASSES.reduce((sum, pass) => sum + (passMs[pass] ?? 0), 0) };
  });
  /**
   * @param {(stats: (typeof timed)[0]) => number | null} pick
   * @param {number} share
   */
  const typical = (pick, share = 0.5) => quantile(timed.map(pick).map(Number), share);
  return {
    ms: typical((stats) => stats.glassMs),
    quartiles: [0.25, 0.75].map((share) => typical((stats) => stats.glassMs, share)),
    resolveMs: typical((stats) => stats.passMs.resolve ?? 0),
    frameMs: typical((stats) => Number(stats.gpuMs) - (stats.passMs.count ?? 0)),
    fragments: typical((stats) => stats.fragments),
    lost: typical((stats) => stats.lostFragments),
    listBytes: typical((stats) => stats.listBytes, 1),
  };
}

/** @param {(string | number)[]} cells */
const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

const { values: options } = parseArgs({
  options: {
    scenes: { type: "string", default: "teapots,teapots-close,spheres,layers" },
    samples: { type: "string", default: "4,1" },
    size: { type: "string", default: "1920x1080" },
    frames: { type: "string", default: "31" },
    swiftshader: { type: "boolean" },
    help: { type: "boolean" },
  },
});
const size = String(options.size).split(/[x×]/i).map(Number);
const frames = Number(options.frames);
if (options.help || size.length !== 2 || ![...size, frames].every((count) => Number.isInteger(count) && count > 0)) {
  console.log(USAGE);
  process.exit(options.help ? 0 : 2);
}

const site = await serveSite();
const flags = process.env.CHROMIUM_FLAGS ?? (options.swiftshader ? SWIFTSHADER_FLAGS : GPU_FLAGS) + PRECISE_TIMESTAMPS;
const browser = await launchChromium(flags);
try {
  const page = await browser.newPage({ viewport: { width: size[0], height: size[1] } });
  await page.goto(`${site.url}figure.html`);
  const adapter = await page.evaluate(async () => {
    const info = (await navigator.gpu.requestAdapter({ powerPreference: "high-performance" }))?.info;
    return info && (info.description || `${info.vendor} ${info.architecture}`);
  });
  if (!adapter) throw new Error("Chromium found no GPU. Try --swiftshader, or set CHROMIUM_FLAGS.");
  console.log(`Chromium ${browser.version()} on ${adapter}, ${size.join("×")}, medians of ${frames} frames\n`);

  const columns = ["Scene", "Samples", "Method", "Glass, ms", "Quartiles", "Resolve, ms", "Frame, ms"];
  columns.push("× unsorted", "Speed-up on classic", "Fragments, M", "Lost", "Lists, MB");
  printRow(columns);
  printRow(columns.map(() => "-"));
  for (const scene of String(options.scenes).split(",")) {
    for (const samples of String(options.samples).split(",")) {
      const job = { contenders: Object.values(CONTENDERS), shared: { scene, samples }, size, frames };
      const summaries = (await page.evaluate(timeFrames, job)).map(summarise);
      const [unsorted, classic] = summaries;
      Object.keys(CONTENDERS).forEach((name, index) => {
        const { ms, quartiles, resolveMs, frameMs, fragments, lost, listBytes } = summaries[index];
        const times = [ms.toFixed(2), quartiles.map((value) => value.toFixed(2)).join("–")];
        const others = [resolveMs, frameMs, ms / unsorted.ms, classic.ms / ms, fragments / 1e6];
        const memory = (listBytes / 1e6).toFixed(1);
        printRow([scene, samples, name, ...times, ...others.map((value) => value.toFixed(2)), lost, memory]);
      });
    }
  }
} finally {
  await browser.close();
  site.close();
}
