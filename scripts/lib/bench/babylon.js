// Whole frames of one model and camera, here and with the dual depth peeling of Babylon.js.

import { MODEL } from "../../../www/bench/model-files.js";
import { judge, ratio, spread, Table } from "../../../www/bench/table.js";
import { MODEL_URL, PEER_NAME, servePeer } from "./peer.js";

/** @import { Setup } from "./peer/model.js" */

const LEAST_SPEED = 3;

/**
 * Runs in the page. Returns each contender's times, and what is wrong with its picture.
 * @param {{site: string, peer: string, src: string, opacity: number, size: number[], frames: number}} job
 */
async function duel({ site, peer, src, opacity, size, frames }) {
  /** @type {typeof import("../../../www/bench/figures.js")} */
  const { cameraOf, draw, withFigures } = await import(`${site}bench/figures.js`);
  /** @type {typeof import("../../../www/bench/pixels.js")} */
  const { countDiffering, pictureOf } = await import(`${site}bench/pixels.js`);
  /** @type {typeof import("../../../www/bench/batches.js")} */
  const { timeBatch } = await import(`${site}bench/batches.js`);
  /** @type {typeof import("./peer/model.js")} */
  const { show } = await import(`${peer}model.js`);
  /** Of the pixels that show the model, the share that may do so in one picture only. */
  const MOST_MISPLACED = 0.1;

  return withFigures(async (add, stage) => {
    /** @param {number} samples */
    const ours = async (samples) => {
      const drawer = await add({ settings: { src, opacity, samples, background: "#000" }, size });
      await drawer.settled();
      return { name: "Depthglass", samples, layers: "all", drawer };
    };
    const own = [await ours(1), await ours(4)];
    const [view, needed] = [cameraOf(own[0].drawer), Number((await draw(own[0].drawer)).maxLayers)];
    /** @type {(name: string, setup: Setup) => Promise<{name: string, samples: number, layers: number, drawer: any}>} */
    const theirs = async (name, setup) => {
      const canvas = stage.appendChild(
        Object.assign(document.createElement("canvas"), { width: size[0], height: size[1] }),
      );
      const drawer = await show(canvas, src, view, setup);
      return { name, samples: 1, layers: drawer.layers, drawer };
    };
    const others = [
      await theirs("Babylon.js", {}),
      await theirs("Babylon.js, tuned", { isTuned: true }),
      await theirs("Babylon.js, tuned, float32, every layer", {
        isTuned: true,
        hasFloat32: true,
        passes: Math.ceil(needed / 2),
      }),
    ];

    const contenders = [...own, ...others].map((it) => ({ ...it, times: /** @type {number[]} */ ([]) }));
    // Two rounds warm up.
    for (let round = -2; round < frames; round++) {
      for (const { drawer, times } of contenders) times.push(await timeBatch(drawer, times.at(-1)));
    }

    // The two shade differently, so only their outlines can be compared.
    /** @param {ImageData} picture */
    const outline = ({ data, width }) =>
      new ImageData(
        data.map((_, at) => (data[at & ~3] + data[(at & ~3) + 1] + data[(at & ~3) + 2] > 0 ? 255 : 0)),
        width,
      );
    const expected = outline(await pictureOf(own[0].drawer));
    const covered = expected.data.filter(Boolean).length / 4;
    const twoLayers = await pictureOf((await theirs("", { passes: 1 })).drawer);
    const found = [];
    for (const { drawer, times, ...rest } of contenders) {
      const [picture, faults] = [await pictureOf(drawer), /** @type {string[]} */ ([])];
      const isOurs = rest.layers === "all";
      if (!(countDiffering(outline(picture), expected) < MOST_MISPLACED * covered) && rest.samples === 1)
        faults.push("The model is not where it should be.");
      if (!isOurs && countDiffering(picture, twoLayers) < MOST_MISPLACED * covered) faults.push("No deep layers show.");
      found.push({ ...rest, isOurs, faults, times: times.slice(-frames) });
    }
    return { needed, found };
  });
}

/** @param {import("./report.js").Run} run */
export async function babylon({ page, size, frames }) {
  const site = new URL(".", page.url());
  const peer = await servePeer({ "duel.html": "<!doctype html><title>Duel</title><body>" }, site.origin);
  try {
    await page.goto(`${peer.url}duel.html`);
    const job = { site: site.href, peer: peer.url, src: MODEL_URL, opacity: MODEL.opacity, size, frames };
    const { needed, found } = await page.evaluate(duel, job);
    const note =
      `Milliseconds for a whole frame of the model, timed in batches. The view has ${needed} layers. ` +
      "The speed is against the fastest setup of Babylon.js whose picture passed.";
    const table = new Table(`Against ${PEER_NAME}`, ["Renderer", "Samples"], note);
    const [best = null] = found
      .flatMap(({ isOurs, faults, times }) => (isOurs || faults.length > 0 ? [] : (spread(times) ?? [])))
      .sort((a, b) => a.median - b.median);
    for (const { name, samples, layers, isOurs, faults, times } of found) {
      const speed = isOurs ? judge(ratio(best, spread(times)), "≥", LEAST_SPEED) : null;
      table.put([name, samples], { Layers: layers, Frame: spread(times), Speed: speed }, faults);
    }
    return [table];
  } finally {
    peer.close();
  }
}
