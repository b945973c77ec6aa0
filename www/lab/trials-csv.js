// The results of "Compare all" as a CSV file, which says what was measured too.

import { csvOf } from "./saving.js";

/** @import { Trial } from "../types.js" */

/** @typedef {{method: string, outcome: Trial | Error}} Result */

/** @type {Record<string, (trial: Trial) => number | null>} */
const FIGURES = {
  gpu_ms: ({ shaded }) => shaded.glassMs && Number(shaded.glassMs.toFixed(4)),
  memory_bytes: ({ shaded }) => shaded.listBytes + shaded.textureBytes,
  geometry_passes: ({ shaded }) => shaded.geometryPasses,
  lost_fragments: ({ shaded }) => shaded.lostFragments,
  wrong_pixels: ({ errors }) => errors.wrongPixels,
  mean_error: ({ errors }) => errors.meanError && Number(errors.meanError.toPrecision(4)),
  largest_error: ({ errors }) => errors.largestError,
};

/**
 * @param {Result[]} results
 * @param {number[]} size
 * @param {[string, string][]} settings
 */
export function toCsv(results, size, settings) {
  const query = `?${new URLSearchParams(settings)}`;
  const rows = results.map(({ method, outcome }) => {
    const hasFailed = outcome instanceof Error;
    const figures = Object.values(FIGURES).map((pick) => (hasFailed ? null : pick(outcome)));
    const notes = hasFailed ? [outcome.message] : [outcome.shaded.note, outcome.shaded.sampling];
    return [method, ...figures, ...size, query, notes.filter(Boolean).join(" ")];
  });
  const heads = ["method", ...Object.keys(FIGURES), "width", "height", "settings", "note"];
  return csvOf([heads, ...rows]);
}
