// Moving the camera in the lab by mouse, touch and keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isSamePicture, picture, settle, useBrowser } from "./helpers.js";

const { openLab } = useBrowser();
const START = { eye: "0,0,5", target: "0,0,0" };
const QUERY = "?scene=crossing&method=unsorted&samples=1";

/** From START, which way `gesture` moves the eye, the target, and the distance between them. */
async function effect(page, gesture) {
  await settle(page, START);
  await gesture();
  await page.waitForFunction((start) => figure.eye !== start, START.eye);
  const [eye, target] = await page.evaluate(() => [figure.eye, figure.target].map((p) => p.split(",").map(Number)));
  const way = (value) => (Math.abs(value) < 0.01 ? "0" : value > 0 ? "+" : "-");
  const distance = Math.hypot(...eye.map((value, axis) => value - target[axis]));
  return `eye ${eye.slice(0, 2).map(way).join("")} target ${target.map(way).join("")} distance ${way(distance - 5)}`;
}

test("the mouse orbits, pans and zooms, and the address reproduces the view", async (t) => {
  const page = await openLab(t, QUERY);
  const drag = (button, x, y) => async () => {
    await page.mouse.move(200, 200);
    await page.mouse.down({ button });
    await page.mouse.move(200 + x, 200 + y, { steps: 2 });
    await page.mouse.up({ button });
  };
  assert.equal(await effect(page, drag("left", 60, 0)), "eye -0 target 000 distance 0");
  assert.equal(await effect(page, drag("right", 60, 40)), "eye -+ target -+0 distance 0");
  assert.equal(await effect(page, () => page.mouse.wheel(0, -100)), "eye 00 target 000 distance -");
  await page.keyboard.down("Shift");
  assert.equal(await effect(page, drag("left", -60, 0)), "eye +0 target +00 distance 0");
  await page.keyboard.up("Shift");
  assert.equal(await effect(page, drag("left", 17, 43)), "eye -+ target 000 distance 0");

  const eye = await page.evaluate(() => figure.eye);
  await page.waitForURL((url) => url.searchParams.get("eye") === eye);
  const moved = await picture(page);
  assert.ok(isSamePicture(moved, await picture(await openLab(t, new URL(page.url()).search))));
});

test("one finger orbits, and two pan and pinch", async (t) => {
  const page = await openLab(t, QUERY, { hasTouch: true });
  const input = await page.context().newCDPSession(page);
  const swipe = (from, to) => async () => {
    for (const [type, xs] of Object.entries({ touchStart: from, touchMove: to, touchEnd: [] })) {
      await input.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 200, id })) });
    }
  };
  assert.equal(await effect(page, swipe([200], [140])), "eye +0 target 000 distance 0");
  assert.equal(await effect(page, swipe([100, 250], [160, 310])), "eye -0 target -00 distance 0");
  assert.match(await effect(page, swipe([180, 220], [120, 280])), /distance -/);
});

test("the keys orbit, pan, zoom and fly, without a click first", async (t) => {
  const page = await openLab(t, QUERY);
  for (const [key, expected] of Object.entries({
    ArrowRight: "eye +0 target 000 distance 0",
    ArrowUp: "eye 0+ target 000 distance 0",
    "Shift+ArrowLeft": "eye -0 target -00 distance 0",
    "+": "eye 00 target 000 distance -",
    "-": "eye 00 target 000 distance +",
    w: "eye 00 target 00- distance 0",
    s: "eye 00 target 00+ distance 0",
    a: "eye -0 target -00 distance 0",
    d: "eye +0 target +00 distance 0",
    e: "eye 0+ target 0+0 distance 0",
  })) {
    assert.equal(await effect(page, () => page.keyboard.press(key)), expected, key);
  }
});

test("a held key flies on, until it is released or the picture loses focus", async (t) => {
  const page = await openLab(t, QUERY);
  for (const stop of [() => page.keyboard.up("w"), () => page.keyboard.press("Tab")]) {
    await settle(page, START);
    await page.keyboard.down("w");
    await page.waitForFunction(() => Number(figure.target.split(",")[2]) < -1);
    await stop();
    const stopped = await page.evaluate(() => figure.eye);
    await page.waitForTimeout(200);
    assert.equal(await page.evaluate(() => figure.eye), stopped);
  }
});
