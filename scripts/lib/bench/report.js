// Results as Markdown, in the form of docs/performance.md.

import { worded } from "../../../www/bench/table.js";

export { quantile } from "../../../www/bench/table.js";

/** @import { Table } from "../../../www/bench/table.js" */

/**
 * @typedef {object} Run What a suite that needs Node.js is given.
 * @property {import("playwright-core").Browser} browser
 * @property {import("playwright-core").Page} page It is empty, and has loaded the element.
 * @property {number[]} size
 * @property {number} frames
 */

/** @param {(string | number)[]} cells */
export const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

/**
 * @param {string[]} columns
 * @param {number} [labels] How many of them, at the start, are not numbers.
 */
export function printHead(columns, labels = columns.length) {
  console.log();
  printRow(columns);
  console.log(`|${columns.map((_, index) => (index < labels ? "---" : "--:")).join("|")}|`);
}

/** @param {Table} table */
export function printTable(table) {
  const { heads, rows } = worded(table);
  console.log(`\n### ${table.title}\n\n${table.note}`);
  printHead(heads, table.heads.length);
  for (const { labels, cells } of rows)
    printRow([...labels, ...cells.map(({ text, aside }) => (aside ? `${text} (${aside})` : text))]);
}
