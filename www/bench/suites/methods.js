// Every method of transparency: its cost and its error.

import { choicesOf } from "../../schema.js";
import { faultsIn, race } from "../race.js";
import { briefly, glassTimes, subjectOf } from "../subjects.js";
import { Table } from "../table.js";

export const METHODS = choicesOf("method").map((method) => ({ method, maxFragments: 32 }));

/** @type {import("../run.js").Suite} */
export function methods(run) {
  const heads = ["Samples", "Method"];
  const times = new Table("Every method", heads, `${glassTimes(run)} Peeling takes just the layers that it needs.`);
  const errors = new Table("Wrong pixels", heads, "Those more than 2/255 from the reference.");
  const memory = new Table("Memory", heads, "In MB, beyond that of the opaque pass.");
  /** @type {(scene: string, samples: number) => Promise<void>} */
  const measure = async (scene, samples) => {
    const results = await race(briefly(run), subjectOf(scene, run.size, { samples }), METHODS);
    for (const result of results) {
      const { settings, glass, stats, wrongPixels } = result;
      const labels = [samples, String(settings.method)];
      times.put(labels, { [scene]: glass }, faultsIn(scene, result));
      errors.put(labels, { [scene]: wrongPixels });
      memory.put(labels, { [scene]: stats && (stats.listBytes + stats.textureBytes) / 1e6 });
    }
  };
  return {
    tables: [times, errors, memory],
    steps: run.samples.flatMap((n) => run.scenes.map((scene) => [`${scene}, samples=${n}`, () => measure(scene, n)])),
  };
}
