// The device is lost, and the figures come back.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { isSamePicture, picture, refusal, settle, useBrowser } from "./helpers.js";
import { watchGpu } from "./watch.js";

const SMALL = 'samples="1" style="display:block;width:120px;height:80px"';
const WEDGE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3";

const lose = (page) => page.evaluate(() => (window.gpu.devices.at(-1).destroy(), window.gpu.devices.at(-1).lost));
const devices = (page) => page.evaluate(() => window.gpu.devices.length);

/** A scene and a model from a file, of which `figure` is the second. */
async function openTwo(t, openPost, options) {
  const figures = `<depth-glass scene="crossing" ${SMALL}></depth-glass><depth-glass opacity="0.5" ${SMALL}></depth-glass>`;
  const page = await openPost(t, figures, { prepare: watchGpu, ...options });
  await page.evaluate(async (text) => {
    window.heard = [];
    for (window.figure of document.querySelectorAll("depth-glass")) {
      figure.addEventListener("error", (event) => heard.push(event.detail.message));
      figure.fov = 30;
    }
    await figure.load([new File([text], "wedge.obj")]);
  }, WEDGE);
  await settle(page);
  return page;
}

/** What is on screen, once the figures have come back by themselves. */
async function onScreen(page, deviceCount) {
  await page.waitForFunction(
    (count) =>
      window.gpu.devices.length === count && [...document.querySelectorAll("depth-glass")].every((it) => it.stats),
    deviceCount,
  );
  return page.locator("main").screenshot();
}

describe("a device that is destroyed", () => {
  const { openPost } = useBrowser();

  test("is replaced, until that has happened too often", async (t) => {
    const page = await openTwo(t, openPost);
    const before = await onScreen(page, 1);
    for (const count of [2, 3, 4]) {
      await lose(page);
      assert.ok(before.equals(await onScreen(page, count)));
    }
    assert.deepEqual(await page.evaluate(() => [heard, figure.model.name]), [[], "wedge.obj"]);

    await lose(page);
    await page.getByText("lost again and again").nth(1).waitFor();
    assert.match(await refusal(page), /lost again and again.*Reload/);
    assert.deepEqual([await devices(page), await page.evaluate(() => heard.length)], [4, 2]);
  });

  test("in the middle of a readback leaves no promise unanswered", async (t) => {
    const page = await openTwo(t, openPost);
    const [before, depth] = [await picture(page), await page.evaluate(() => figure.depthAt(60, 40))];
    /** The device goes when this many readbacks have begun. */
    const loseAt = (readbacks) =>
      page.evaluate((left) => {
        const { mapAsync } = GPUBuffer.prototype;
        GPUBuffer.prototype.mapAsync = function (...args) {
          if (--left === 0) queueMicrotask(() => window.gpu.devices.at(-1).destroy());
          return mapAsync.apply(this, args);
        };
      }, readbacks);

    await loseAt(1);
    assert.ok((await settle(page, { fov: 31 })).fragments > 0);
    await settle(page, { fov: 30 });
    await onScreen(page, 2);
    await loseAt(1);
    assert.deepEqual(await page.evaluate(() => figure.depthAt(60, 40)), depth);
    await onScreen(page, 3);
    // The next device is lost too, while it is being measured.
    await loseAt(1);
    await lose(page);
    assert.ok(isSamePicture(before, await picture(page)));
    assert.deepEqual([await devices(page), await page.evaluate(() => heard)], [5, []]);
  });
});

describe("a GPU process that crashes", () => {
  const { openPost } = useBrowser();

  test("is survived", async (t) => {
    const page = await openTwo(t, openPost, { expected: /lost|Instance reference/i });
    const before = await picture(page);
    const session = await page.context().browser().newBrowserCDPSession();
    await session.send("Browser.crashGpuProcess");
    await onScreen(page, 2);
    assert.ok(isSamePicture(before, await picture(page)));
    assert.deepEqual(await page.evaluate(() => heard), []);
  });
});
