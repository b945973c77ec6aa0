// Each way of lacking WebGPU gets its own message, with what to do.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { choose, refusal, settle, useBrowser, violations } from "./helpers.js";

async function assertSays(page, pattern) {
  assert.match(await refusal(page), pattern);
  assert.match(await page.locator("depth-glass").locator("[part=reason]").textContent(), pattern);
}

describe("without an adapter", () => {
  const { openLab, openFigure, openPost } = useBrowser("");

  test("a post shows each scene's poster, its description and one line, and its diagrams still work", async (t) => {
    const page = await openPost(
      t,
      `<depth-glass src="slow.glb" controls="near" poster="article/plates.webp" alt="Nine <plates>." style="display:block;height:300px"></depth-glass>
       <depth-glass id="ticks" figure="ticks" controls="near"></depth-glass>`,
      { beforeLoad: (page) => page.context().route("**/slow.glb", () => {}) },
    );
    await refusal(page);
    const scene = page.locator("depth-glass").first();
    const shown = await scene.locator("p, label").filter({ visible: true }).allInnerTexts();
    assert.deepEqual(shown, ["Nine <plates>.", "The live figure needs WebGPU, which found no GPU that it may use."]);
    await scene.locator("img").evaluate((image) => image.decode());
    assert.ok((await scene.locator("img").boundingBox()).height > 220);
    assert.equal((await scene.boundingBox()).height, 300);

    await page.getByRole("textbox", { name: "Near plane" }).fill("2");
    await page.keyboard.press("Enter");
    await page.locator("#ticks").getByText("near 2 m").waitFor();
    assert.deepEqual(await violations(page), []);
  });

  test("the lab says how to turn the GPU on, and its panel still works", async (t) => {
    const page = await openLab(t);
    await assertSays(page, /no GPU.*Turn on graphics acceleration/);
    assert.ok(await page.getByText("Turn on graphics acceleration").isVisible());
    await choose(page, "Method", "Classic");
    await page.waitForURL(/method=classic/);
  });

  test("a browser without WebGPU is told which have it", async (t) => {
    const page = await openFigure(t, {}, { prepare: () => delete Navigator.prototype.gpu });
    await assertSays(page, /browser does not have.*Chrome/);
    assert.match((await page.evaluate(() => heard)).join(), /browser does not have/);
  });

  test("an insecure page is told to use https", async (t) => {
    const prepare = () => {
      delete Navigator.prototype.gpu;
      Object.defineProperty(window, "isSecureContext", { value: false });
    };
    await assertSays(await openFigure(t, {}, { prepare }), /https/);
  });
});

describe("with an adapter", () => {
  const { openFigure } = useBrowser();

  test("one without storage buffers in the fragment stage is told so", async (t) => {
    const prepare = () =>
      Object.defineProperty(GPUSupportedLimits.prototype, "maxStorageBuffersInFragmentStage", { value: 0 });
    await assertSays(await openFigure(t, {}, { prepare }), /storage buffers in the fragment stage/);
  });

  test("a browser that does not know that limit still draws, and is left as it was", async (t) => {
    const prepare = () => {
      delete GPUSupportedLimits.prototype.maxStorageBuffersInFragmentStage;
      const { requestDevice } = GPUAdapter.prototype;
      window.own = GPUAdapter.prototype.requestDevice = async function (descriptor) {
        const unknown = Object.keys(descriptor.requiredLimits).find((name) => !(name in this.limits));
        if (unknown) throw new DOMException(unknown, "OperationError");
        return requestDevice.call(this, descriptor);
      };
    };
    const page = await openFigure(t, { scene: "crossing" }, { prepare });
    assert.ok((await settle(page)).fragments > 0);
    assert.ok(await page.evaluate(() => GPUAdapter.prototype.requestDevice === window.own));
  });
});
