// A tab that is really hidden. None is while Playwright is attached, so the page runs by itself.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { chromiumArguments, chromiumPath, serveSite } from "../../scripts/lib/browser.js";

const FLAGS =
  "--headless --no-sandbox --disable-background-networking --disable-popup-blocking --enable-logging=stderr";

/** Runs `visit` in a page of its own, and returns what that does. */
async function runAlone(t, visit) {
  const site = await serveSite({
    "alone.html": `<!doctype html><body><script type="module">import "./depthglass.js";
      (${visit})().catch(String).then((found) => console.log("found", btoa(JSON.stringify(found))));</script>`,
  });
  const profile = mkdtempSync(join(tmpdir(), "depthglass-"));
  const own = [...FLAGS.split(" "), `--user-data-dir=${profile}`, `${site.url}alone.html`];
  const browser = spawn(chromiumPath(), [...chromiumArguments(), ...own]);
  t.after(async () => {
    if (browser.kill()) await once(browser, "close");
    site.close();
    rmSync(profile, { recursive: true, maxRetries: 10 });
  });
  for await (const line of createInterface(browser.stderr)) {
    const found = line.match(/"found (\S+)"/)?.[1];
    if (found) return JSON.parse(atob(found));
  }
}

async function hideAndShow() {
  const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
  const cover = open();
  if (!document.hidden) await next(document, "visibilitychange");

  document.body.innerHTML = `<depth-glass scene="crossing" style="width:90px"></depth-glass>`;
  const figure = document.querySelector("depth-glass");
  const picture = async () => (await (await figure.toBlob()).bytes()).join();
  const shownIn = async (ms) => {
    const before = figure.stats?.framesShown ?? 0;
    await new Promise((resolve) => setTimeout(resolve, ms));
    return Math.max(0, (figure.stats?.framesShown ?? 0) - before);
  };
  const unasked = await shownIn(500);
  const scene = await picture();
  await figure.load([new File(["v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"], "a.obj")]);
  const model = await picture();
  await figure.load(null);
  figure.animate = true;
  await figure.settled();
  const [animated, wasHidden] = [await shownIn(500), document.hidden];

  cover.close();
  while (!(await shownIn(200)));
  figure.reset();
  return { wasHidden, unasked, animated, showedModel: model !== scene, isAsWhenSeen: scene === (await picture()) };
}

test(
  "a hidden tab draws only for a script that waits, and goes on when it is shown",
  { timeout: 120_000, skip: /headless.shell/.test(chromiumPath()) && "Chromium's headless shell hides no tab" },
  async (t) => {
    const expected = { wasHidden: true, unasked: 0, animated: 0, showedModel: true, isAsWhenSeen: true };
    assert.deepEqual(await runAlone(t, hideAndShow), expected);
  },
);
