// A seeded random walk over all settings, scenes, sizes and element lifetimes.
// WALK_STEPS and WALK_SEED choose another; a long one wants a real GPU.

import assert from "node:assert/strict";
import { test } from "node:test";
import { picture, shareThatDiffers, useBrowser } from "./helpers.js";
import { watchGpu } from "./watch.js";

const { openFigure } = useBrowser();
const [STEPS, SEED] = [process.env.WALK_STEPS ?? 100, process.env.WALK_SEED ?? 1].map(Number);
/** The refusals that a sound figure may give. Any other is a fault. */
const REFUSALS = /no size|not in a document|too many|at most|more than|gave up|model has 0 of its own/;
/** What stays on the GPU once it has been used: the sky, and the plates of the onset. */
const KEPT_BYTES = 4e6;
/** What WebAssembly may keep: a label and a handle for each pipeline. */
const KEPT_WASM_BYTES = 1e6;

/** Runs in the page. Returns the messages of every refusal, and leaves the figures in `window.figures`. */
async function walk({ steps, seed }) {
  const { schema } = await import("./depthglass.js");
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const pick = (list) => list[Math.floor(random() * list.length)];
  const numbers = (count, scale) => Array.from({ length: count }, () => ((random() - 0.5) * scale).toFixed(2)).join();
  const wedge = new File(["v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3"], "wedge.obj");
  const texts = {
    eye: () => numbers(3, pick([4, 100, 1e6])),
    target: () => numbers(3, 4),
    inspect: () => [random(), random()].join(),
    background: () => pick(["sky", "transparent", "#468"]),
    controls: () => pick(["none", "near method", "all"]),
    src: () => (window.wedgeUrl ??= URL.createObjectURL(wedge)),
    poster: () => "embed/icon.svg",
    alt: () => "<b>text</b>",
  };
  const valueOf = ({ name, control }) => {
    if (control.kind === "choice") return pick(control.options)[0];
    if (control.kind === "text") return texts[name]();
    const [{ min, max }, place] = [control, pick([0, 1, random(), random(), random()])];
    const value = control.logarithmic ? min * (max / min) ** place : min + (max - min) * place;
    return control.whole ? Math.round(value) : value;
  };

  const refusals = new Set();
  const note = (error) => refusals.add(error.message);
  const resize = (figure) =>
    (figure.style.cssText = `width:${pick([0, 1, 17, 40, 64, 97])}px;height:${pick([1, 9, 30, 51])}px`);
  const create = () => document.body.appendChild(document.createElement("depth-glass"));
  const figures = (window.figures = [window.figure, create()]);
  figures.forEach(resize);
  const change = (figure, setting = pick(schema)) => {
    const name = setting.comparable && random() < 0.2 ? `compare-${setting.name}` : setting.name;
    const value = random() < (["figure", "src"].includes(name) ? 0.7 : 0.25) ? null : valueOf(setting);
    if (value !== null && random() < 0.3) return figure.setAttribute(name, value);
    try {
      figure.set({ [name]: value });
    } catch (error) {
      // Values that do not go together are refused, but never with a trap.
      if (error.name !== "Error") throw error;
    }
  };
  const main = schema.filter(({ name }) => ["scene", "method", "view", "samples", "depth"].includes(name));
  const moves = [
    ...Array(9).fill(change),
    ...Array(4).fill((figure) => change(figure, pick(main))),
    resize,
    (figure) => pick([() => figure.reset(), () => (figure.hidden = !figure.hidden), () => figure.load(null)])(),
    (figure) =>
      pick([() => figure.remove(), () => document.body.prepend(figure), () => document.body.append(figure)])(),
    (figure) => figure.load([wedge]).catch(() => {}),
    (figure) => figure.depthAt(0, 0).catch(note),
    (figure) => {
      figure.remove();
      (window.discarded ??= []).push(new WeakRef(figure));
      resize((figures[figures.indexOf(figure)] = create()));
    },
  ];
  for (let step = 0; step < steps; step++) {
    const figure = pick(figures);
    const moved = pick(moves)(figure);
    // Most changes land on frames that are still in flight.
    await pick([
      () => {},
      () => {},
      () => new Promise(requestAnimationFrame),
      () => moved,
      () => figure.settled().catch(note),
    ])();
  }
  return [...refusals];
}

test(`${STEPS} random changes leave no error, no leak and no trace in the picture`, async (t) => {
  const page = await openFigure(t, { scene: "crossing", style: "width:40px" }, { prepare: watchGpu });
  const memory = () => page.evaluate(() => window.wasmBytesInUse());
  await page.evaluate(() => figure.settled());
  const start = await memory();
  for (const message of await page.evaluate(walk, { steps: STEPS, seed: SEED * 7919 })) assert.match(message, REFUSALS);

  for (const index of [0, 1]) {
    const { given, hasFiles } = await page.evaluate(async (index) => {
      window.figure = document.body.appendChild(window.figures[index]);
      // A model that was refused is tried again only if it is named anew.
      const { src } = figure.given;
      figure.set({ src: null, camera: null });
      await figure.load(null);
      figure.set({ src });
      Object.assign(figure, { hidden: false, style: "width:64px;height:40px" });
      // The order of drawing decides what a full pool or a cap loses.
      figure.set({ figure: null, animate: null, controls: null, pool: 64, comparePool: null });
      return { given: figure.given, hasFiles: "src" in figure.given };
    }, index);
    const fresh = await openFigure(t, { ...given, src: "", style: "width:64px;height:40px" });
    if (hasFiles) {
      const text = await page.evaluate(async () => (await fetch(window.wedgeUrl)).text());
      await fresh.evaluate((text) => figure.setAttribute("src", URL.createObjectURL(new Blob([text]))), text);
    }
    assert.equal(shareThatDiffers(await picture(page), await picture(fresh), 0), 0, JSON.stringify(given));
  }

  await page.evaluate(() => window.figures.forEach((figure) => figure.remove()));
  const session = await page.context().newCDPSession(page);
  await page.evaluate(() => window.gpu.devices[0].queue.onSubmittedWorkDone());
  await page.waitForTimeout(1100);
  await session.send("HeapProfiler.collectGarbage");
  const alive = await page.evaluate(() => window.discarded?.filter((it) => it.deref()).length);
  const [end, bytes] = [await memory(), await page.evaluate(() => window.gpu.bytes)];
  t.diagnostic(`WebAssembly from ${start} to ${end} bytes; ${bytes} left on the GPU; ${alive} discarded figures alive`);
  assert.ok(bytes < KEPT_BYTES, `${await page.evaluate(() => window.largest())}`);
  assert.deepEqual([alive, end < start + KEPT_WASM_BYTES], [0, true]);
});
