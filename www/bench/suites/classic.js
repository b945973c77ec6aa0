// The whole table of Roman Kuznetsov's demo, with exact and unsorted beside it.

import { SAMPLES } from "../options.js";
import { faultsOf, race } from "../race.js";
import { glassTimes, subjectOf } from "../subjects.js";
import { Table } from "../table.js";

const VIEWS = ["teapots", "teapots-close"];
const CONTENDERS = {
  unsorted: { method: "unsorted" },
  ...Object.fromEntries([8, 16, 32].map((cap) => [`classic, cap ${cap}`, { method: "classic", maxFragments: cap }])),
  exact: { method: "exact" },
};

/** @type {import("../run.js").Suite} */
export function classic(run) {
  const note = `${glassTimes(run)} WebGPU has no 2 or 8 samples, so those are made from 4.`;
  const table = new Table("The classic demo's table", ["Scene", "Samples"], note);
  /** @type {(scene: string, samples: string) => Promise<void>} */
  const measure = async (scene, samples) => {
    const results = await race(run, subjectOf(scene, run.size, { samples }), Object.values(CONTENDERS));
    const times = Object.fromEntries(Object.keys(CONTENDERS).map((name, index) => [name, results[index].glass]));
    table.put([scene, samples], { ...times, Fragments: results.at(-1)?.stats?.fragments ?? null }, faultsOf(results));
  };
  return {
    tables: [table],
    steps: VIEWS.flatMap((scene) => SAMPLES.map((n) => [`${scene}, samples=${n}`, () => measure(scene, n)])),
  };
}
