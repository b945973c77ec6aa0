// Sizes, states of the page and adapters that a figure meets on other people's machines.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isSamePicture, picture, pixel, refusal, settle, useBrowser } from "./helpers.js";
import { grantOnlyDefaults, watchGpu } from "./watch.js";

const { openFigure, openPost } = useBrowser();
/** The sheets fill the picture, so that it has one colour at any size. */
const FLAT = { scene: "layers", "sheet-count": 3, eye: "0,0,4", fov: 1, lighting: "off", background: "#123" };

const style = (page, css) => page.evaluate((css) => (figure.style.cssText = css), css);
const sizeOf = ({ width, height }) => [width, height];

test("every size gives the same colour, or says that there is none", async (t) => {
  const page = await openFigure(t, FLAT);
  const color = pixel(await picture(page), 160, 90);
  for (const [width, height] of [
    [1, 1],
    [33, 7],
    [1, 301],
    [65, 9],
  ]) {
    await style(page, `width:${width}px;height:${height}px`);
    const drawn = await picture(page);
    assert.deepEqual([sizeOf(drawn), pixel(drawn, width - 1, height - 1)], [[width, height], color]);
  }

  await style(page, "width:8px;height:32768px");
  const tall = await picture(page);
  assert.deepEqual([sizeOf(tall), pixel(tall, 1, 8191)], [[2, 8192], color]);

  for (const none of ["width:0", "height:0", "display:none"]) {
    await style(page, none);
    assert.match(await refusal(page), /no size/);
    await style(page, "width:20px;height:10px");
    assert.deepEqual(pixel(await picture(page), 19, 9), color);
  }
  assert.deepEqual(await page.evaluate(() => heard.filter((it) => it !== "ready" && it !== "change")), []);
});

test("at a pixel ratio of 5 it has every pixel", async (t) => {
  const page = await openFigure(t, { ...FLAT, style: "width:41px;height:23px" }, { deviceScaleFactor: 5 });
  assert.deepEqual(sizeOf(await picture(page)), [205, 115]);
});

test("resizing in every frame leaks nothing, and ends in the right picture", async (t) => {
  const page = await openFigure(t, { scene: "crossing", style: "width:90px" }, { prepare: watchGpu });
  const [before, bytes] = [await picture(page), await page.evaluate(() => window.gpu.bytes)];
  await page.evaluate(async () => {
    for (let frame = 0; frame < 90 || figure.stats.framesShown < 6; frame++) {
      figure.style.width = `${40 + ((frame * 37) % 120)}px`;
      await new Promise(requestAnimationFrame);
    }
  });
  await style(page, "width:90px");
  assert.ok(isSamePicture(before, await picture(page)));
  await page.waitForFunction((most) => window.gpu.bytes < most, 1.3 * bytes);
});

test("with default limits and no optional feature, the picture is the same", async (t) => {
  const settings = { scene: "crossing", "compare-method": "peel-dual", split: 1, style: "width:160px" };
  const [plain, full] = [await openFigure(t, settings, { prepare: grantOnlyDefaults }), await openFigure(t, settings)];
  assert.ok(isSamePicture(await picture(full), await picture(plain)));
  const { gpuMs, compare } = await settle(plain);
  assert.deepEqual([gpuMs, /cannot blend float32/.test(compare.note)], [null, true]);

  // More nodes than one binding of 128 MiB holds.
  const crowd = {
    compareMethod: null,
    scene: "layers",
    sheetCount: 600,
    eye: "0,0,4",
    fov: 1,
    samples: 1,
    lighting: false,
  };
  const { fragments, parts, lostFragments } = await settle(plain, crowd);
  assert.deepEqual([fragments, parts > 1, lostFragments], [600 * 160 * 90, true, 0]);
  assert.equal((await settle(full, crowd)).parts, 1);
  assert.ok(isSamePicture(await picture(full), await picture(plain)));
});

test("all the figures of a page share one pool, as large as the neediest wants", async (t) => {
  const figure = (more) =>
    `<depth-glass scene="layers" samples="1" ${more} style="display:inline-block;width:120px"></depth-glass>`;
  const light = ['sheet-count="4"', 'sheet-count="8" compare-method="classic"'].map(figure).join("");
  const page = await openPost(t, figure('sheet-count="200"') + light.repeat(4), { prepare: watchGpu });
  const each = (action) => page.locator("depth-glass").evaluateAll(action);
  await each((all) => Promise.all(all.map((it) => it.settled())));
  const pool = () => page.evaluate(() => window.gpu.poolBytes);
  const [neediest, small] = await each((all) => all.map((it) => it.stats.listBytes));
  assert.ok(neediest > 5 * small && (await pool()) <= neediest && (await pool()) > 0.9 * neediest, `${await pool()}`);

  await page.evaluate(() => window.figure.remove());
  assert.ok((await pool()) < 1e6, `${await pool()}`);
  await page.evaluate(() => (window.figure = document.querySelector("depth-glass")));
  assert.ok((await settle(page, { sheetCount: 5 })).fragments > 0);
});

test("the canvas has whichever format the browser prefers, and the same picture", async (t) => {
  const pictures = [];
  for (const format of ["rgba8unorm", "bgra8unorm"]) {
    const prepare = `GPU.prototype.getPreferredCanvasFormat = () => "${format}"`;
    const page = await openFigure(t, { ...FLAT, style: "width:16px" }, { prepare, expected: /different format/ });
    pictures.push(await picture(page));
    const configured = (canvas) => canvas.getContext("webgpu").getConfiguration().format;
    assert.equal(await page.locator("canvas").evaluate(configured), format);
  }
  assert.ok(isSamePicture(...pictures));
});
