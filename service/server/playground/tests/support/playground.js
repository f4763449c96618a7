// The playground, open in headless Chromium.

import assert from "node:assert/strict";
import { after } from "node:test";
import { inflateSync } from "node:zlib";
import { chromium } from "playwright-core";
import { ROOM } from "./maps.js";
import { startNavd } from "./navd.js";
import { defer, eventually, PATIENCE_MILLISECONDS } from "./waiting.js";

/** @import { TestContext } from "node:test" */
/** @import { MapDocument } from "navd-api" */
/** @import { BrowserContext, Page } from "playwright-core" */

/** @typedef {number[]} Spot A point of the map, and on a 3D level its height. */

/** @type {BrowserContext | undefined} A file's tests are tabs of one window. Each has its own server, and so its own origin. */
let context;
after(() => context?.browser()?.close());

async function launch() {
  const browser = await chromium.launch({ executablePath: process.env.NAVD_CHROMIUM, args: ["--disable-gpu"] });
  const viewport = { width: 1100, height: 720 };
  const launched = await browser.newContext({ viewport, permissions: ["clipboard-read", "clipboard-write"] });
  launched.setDefaultTimeout(PATIENCE_MILLISECONDS);
  // The window would close with its last tab, and is slow to open.
  await launched.newPage();
  return launched;
}

/** The page, with the acts that tests share. Controls are found by their labels, as a user finds them. */
export class Playground {
  /** @type {string[]} What the page has asked the user to confirm. */
  questions = [];
  agrees = true;

  /**
   * Opens a blank tab. The test fails if the page throws, is left showing a failure, or breaks its
   * Content-Security-Policy.
   * @param {TestContext} test
   * @param {string} url
   */
  static async tab(test, url) {
    context ??= await launch();
    const page = await context.newPage();
    const playground = new Playground(page, url);
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(url) || faults.push(`asked for ${request.url()}`));
    page.on("dialog", (dialog) => {
      if (dialog.type() === "alert") faults.push("an alert");
      playground.questions.push(dialog.message());
      return playground.agrees ? dialog.accept() : dialog.dismiss();
    });
    defer(test, async () => {
      faults.push(...(await page.locator("#alert:visible").allInnerTexts()));
      await page.close();
      assert.deepEqual(faults, []);
    });
    return playground;
  }

  /**
   * @param {Page} page
   * @param {string} url
   */
  constructor(page, url) {
    this.page = page;
    this.url = url;
  }

  /** @param {Record<string, string>} [address] */
  go = (address) => this.page.goto(address ? `${this.url}#${new URLSearchParams(address)}` : this.url);

  field = (/** @type {string} */ label) => this.page.getByLabel(label, { exact: true });
  button = (/** @type {string} */ name) => this.page.getByRole("button", { name, exact: true });
  press = (/** @type {string} */ name) => this.button(name).click();
  choose = (/** @type {string} */ name) => this.page.getByRole("radio", { name, exact: true }).check();

  /** @type {(name: string, label: string) => Promise<void>} */
  async select(name, label) {
    const list = this.page.getByRole("combobox", { name, exact: true });
    await list.focus();
    await list.selectOption({ label });
  }

  /** @type {(label: string, value: number) => Promise<void>} */
  async type(label, value) {
    await this.field(label).fill(`${value}`);
    await this.page.keyboard.press("Enter");
  }

  /** @type {(name: string, value: number) => Promise<void>} The slider goes to its nearest step. */
  slide = (name, value) =>
    this.page.getByRole("slider", { name, exact: true }).evaluate((slider, value) => {
      Object.assign(slider, { value });
      for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type, { bubbles: true }));
    }, value);

  /** @type {(selector: string, pattern: RegExp) => Promise<unknown>} */
  shows = (selector, pattern) => eventually(async () => assert.match(await this.page.innerText(selector), pattern));

  hides = (/** @type {string} */ selector) => this.page.locator(selector).waitFor({ state: "hidden" });

  /** Waits for the best path to have a length, to within what a pixel can tell. */
  hasLength = (/** @type {number} */ length, tolerance = 0.1) =>
    eventually(async () => {
      const shown = Number(await this.page.innerText("#best dd"));
      assert.ok(Math.abs(shown - length) < tolerance, `the path's length is ${shown}, not ${length}`);
    });

  /** Waits for a failure to be shown, and dismisses it. */
  async complains(/** @type {RegExp} */ pattern) {
    await this.shows("#alert:visible", pattern);
    await this.press("Dismiss");
  }

  /** Waits for the page to ask a question. */
  asks = (/** @type {RegExp} */ pattern) => eventually(() => assert.match(this.questions.shift() ?? "", pattern));

  /**
   * Drops a file on the page.
   * @param {string} name
   * @param {object | string | Buffer} content
   */
  async drop(name, content) {
    const isJson = typeof content === "object" && !Buffer.isBuffer(content);
    const base64 = Buffer.from(isJson ? JSON.stringify(content) : content).toString("base64");
    await this.page.evaluate(
      ({ name, base64 }) => {
        const [dataTransfer, text] = [new DataTransfer(), atob(base64)];
        dataTransfer.items.add(new File([new Uint8Array(text.length).map((_, at) => text.charCodeAt(at))], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      { name, base64 },
    );
  }

  /**
   * Types in the ends of the path.
   * @param {Spot} from
   * @param {Spot} to
   */
  async setEnds(from, to) {
    await this.shows("#best", /Length/);
    for (const [end, spot] of Object.entries({ Start: from, Goal: to })) {
      for (const [axis, value] of spot.entries()) await this.type(`${end} ${["x", "y", "height"][axis]}`, value);
    }
  }

  /** @param {string} [id] By default, the one that the dialog offers. */
  async save(id) {
    await this.press("Save…");
    if (id) await this.field("Map id").fill(id);
    await this.press("Save on the server");
  }

  /**
   * Where a spot is in the window.
   * @param {Spot} spot
   */
  pixel(spot) {
    return this.page.evaluate(
      async ({ module, spot }) => {
        const { pixelAt } = await import(module);
        // The view follows a change of layout by a frame.
        await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
        const [x, y] = pixelAt({ position: spot.slice(0, 2), height: spot[2] });
        const { left, top } = document.getElementById("scene")?.getBoundingClientRect() ?? new DOMRect();
        return { x: left + x, y: top + y };
      },
      { module: "/playground/js/projection.js", spot },
    );
  }

  /** @param {Spot} spot */
  async colorAt(spot) {
    const png = await this.page.screenshot({ clip: { ...(await this.pixel(spot)), width: 2, height: 2 } });
    const parts = [];
    for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
      if (png.toString("ascii", at + 4, at + 8) === "IDAT")
        parts.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
    }
    // No filter changes a PNG's first pixel.
    const [, red, green, blue] = inflateSync(Buffer.concat(parts));
    return { red, green, blue };
  }

  /** @param {Spot} spot */
  async click(spot, { shift = false } = {}) {
    const { x, y } = await this.pixel(spot);
    if (shift) await this.page.keyboard.down("Shift");
    await this.page.mouse.click(x, y);
    if (shift) await this.page.keyboard.up("Shift");
  }

  /**
   * @param {Spot} from
   * @param {Spot} to
   */
  async drag(from, to) {
    const [start, end] = [await this.pixel(from), await this.pixel(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 2 });
    await this.page.mouse.up();
  }

  /** @type {(tool: string, from: Spot, to: Spot) => Promise<void>} */
  async draw(tool, from, to) {
    await this.choose("Edit");
    await this.choose(tool);
    await this.drag(from, to);
  }
}

/**
 * A server with no keys, and a blank tab for it.
 * @param {TestContext} test
 */
export async function prepare(test) {
  const navd = await startNavd(test);
  const playground = await Playground.tab(test, navd.url);
  return { navd, playground, page: playground.page };
}

/**
 * A server with a map stored under its name, and the page open on that. It is paused, as a stream of frames slows a test.
 * @param {TestContext} test
 * @param {MapDocument} map
 */
export async function visit(test, map = ROOM) {
  const { navd, playground, page } = await prepare(test);
  await navd.call("PUT", `v1/maps/${map.name}`, map);
  await playground.go({ map: `${map.name}` });
  await navd.call("PATCH", await navd.draft(), { clock: "manual" });
  await playground.shows("#best", /Length/);
  return { navd, playground, page };
}
