// Runs in the page, for babylon.js. It is sent there as text, so it can use nothing else in this file.

/** @import { Setup } from "./peer/model.js" */

/**
 * Returns each contender's times, and what is wrong with its picture.
 * @param {{site: string, peer: string, src: string, opacity: number, size: number[], frames: number}} job
 */
export async function duel({ site, peer, src, opacity, size, frames }) {
  /** @type {typeof import("../../../www/bench/figures.js")} */
  const { cameraOf, draw, withFigures } = await import(`${site}bench/figures.js`);
  /** @type {typeof import("../../../www/bench/pixels.js")} */
  const { countDiffering, outlineOf, pictureOf } = await import(`${site}bench/pixels.js`);
  /** @type {typeof import("../../../www/bench/batches.js")} */
  const { timeBatch } = await import(`${site}bench/batches.js`);
  /** @type {typeof import("./peer/model.js")} */
  const { show } = await import(`${peer}model.js`);
  const WARM_UP = 2;
  /** Of the pixels that show the model. Pictures that differ in more are not the same. */
  const MANY = 0.2;

  return withFigures(async (add, stage) => {
    /** @param {number} samples */
    const ours = async (samples) => {
      const drawer = await add({ settings: { src, opacity, samples, background: "#000" }, size });
      return {
        name: "Depthglass",
        isOurs: true,
        hasFloat16: false,
        samples,
        drawer,
        layers: Number((await draw(drawer)).maxLayers),
      };
    };
    const [plain, smooth] = [await ours(1), await ours(4)];
    const needed = plain.layers;
    /**
     * @param {string} name
     * @param {Setup} setup
     */
    const theirs = async (name, setup) => {
      const canvas = stage.appendChild(document.createElement("canvas"));
      [canvas.width, canvas.height] = size;
      const drawer = await show(canvas, src, cameraOf(plain.drawer), setup);
      return {
        name: `Babylon.js${name}`,
        isOurs: false,
        hasFloat16: Boolean(setup.hasFloat16),
        samples: 1,
        drawer,
        layers: drawer.layers,
      };
    };
    const deepest = await theirs(", tuned, every layer", { isTuned: true, passes: Math.ceil(needed / 2) });
    const contenders = [
      plain,
      { ...smooth, layers: needed },
      await theirs("", {}),
      await theirs(", tuned", { isTuned: true }),
      await theirs(", tuned, float16 depths", { isTuned: true, hasFloat16: true }),
      deepest,
    ].map((contender) => ({ ...contender, times: /** @type {number[]} */ ([]) }));

    for (let round = -WARM_UP; round < frames; round++) {
      for (const { drawer, times } of contenders) times.push(await timeBatch(drawer, times.at(-1)));
    }

    // The two shade differently, so only their outlines can be compared.
    const outline = outlineOf(await pictureOf(plain.drawer));
    const covered = countDiffering(outline, new ImageData(outline.width, outline.height));
    const [best, shallow] = [
      await pictureOf(deepest.drawer),
      await pictureOf((await theirs("", { passes: 1 })).drawer),
    ];
    const found = [];
    for (const { drawer, times, ...rest } of contenders) {
      const [picture, faults] = [await pictureOf(drawer), /** @type {string[]} */ ([])];
      if (countDiffering(outlineOf(picture), outline) >= MANY * covered) faults.push("The model is out of place.");
      if (!rest.isOurs && countDiffering(picture, shallow) < MANY * covered) faults.push("No deep layers show.");
      const wrongPixels = rest.isOurs ? null : countDiffering(picture, best);
      found.push({ ...rest, faults, wrongPixels, times: times.slice(WARM_UP) });
    }
    return found;
  });
}
