// A real navd on loopback, and the playground open on it in headless Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** @import { AddressInfo } from "node:net" */
/** @import { TestContext } from "node:test" */
/** @import { MapDocument, Point } from "navd-api" */
/** @import { Browser, Page } from "playwright-core" */

const PATIENCE_MILLISECONDS = 30_000;

/** An empty room of 40 by 20. @type {MapDocument} */
export const ROOM = { name: "room", walkable: [{ rect: { min: [0, 0], max: [40, 20] } }] };

/** @type {Browser | undefined} One browser serves all the tests of a file. */
let browser;
after(() => browser?.close());

/** @type {WeakMap<TestContext, AsyncFunction[]>} */
const cleanups = new WeakMap();

/**
 * Cleans up after a test, the latest first, so that no page outlives its server.
 * @typedef {() => Promise<unknown>} AsyncFunction
 * @param {TestContext} test
 * @param {AsyncFunction} cleanup
 */
function defer(test, cleanup) {
  const earlier = cleanups.get(test);
  if (earlier) return void earlier.push(cleanup);
  const all = [cleanup];
  cleanups.set(test, all);
  test.after(() =>
    all.reduceRight((done, next) => done.finally(next), /** @type {Promise<unknown>} */ (Promise.resolve())),
  );
}

/**
 * Tries an assertion until it holds.
 * @param {() => unknown} assertion
 */
export async function eventually(assertion) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(40);
    }
  }
}

/**
 * Starts a server that lasts as long as the test.
 * @param {TestContext} test
 * @param {{ key?: string, readKey?: string }} [keys]
 */
export async function startNavd(test, { key, readKey } = {}) {
  const folder = await mkdtemp(join(tmpdir(), "navd-playground-"));
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const listen = `127.0.0.1:${/** @type {AddressInfo} */ (probe.address()).port}`;
  await once(probe.close(), "close");

  const flags = [...(key ? ["--api-key", key] : []), ...(readKey ? ["--read-key", readKey] : [])];
  const start = () =>
    spawn(process.env.NAVD_BIN ?? "navd", ["serve", "--listen", listen, "--database", join(folder, "db"), ...flags], {
      stdio: "ignore",
    });
  let server = start();
  const stop = () => server.kill("SIGKILL") && once(server, "exit");
  defer(test, async () => {
    await stop();
    await rm(folder, { recursive: true });
  });

  const url = `http://${listen}/`;
  await eventually(async () => assert.ok((await fetch(`${url}readyz`)).ok));
  return {
    url,
    /** @type {(method: string, route: string, body?: unknown) => ReturnType<Response["json"]>} */
    async call(method, route, body) {
      const headers = new Headers(key ? { Authorization: `Bearer ${key}` } : {});
      const response = await fetch(url + route, { method, headers, body: JSON.stringify(body) });
      const text = await response.text();
      assert.ok(response.ok, text);
      return text && JSON.parse(text);
    },
    async restart() {
      await stop();
      server = start();
    },
  };
}

/** The page, with the acts that tests share. Controls are found by their labels, as a user finds them. */
export class Playground {
  /**
   * Opens the page. The test fails if the page throws, is left showing a failure, or breaks its Content-Security-Policy.
   * @param {TestContext} test
   * @param {string} url
   */
  static async open(test, url, viewport = { width: 1280, height: 800 }) {
    browser ??= await chromium.launch({ executablePath: process.env.NAVD_CHROMIUM, args: ["--disable-gpu"] });
    const context = await browser.newContext({ viewport, permissions: ["clipboard-read", "clipboard-write"] });
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    const page = await context.newPage();
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(url) || faults.push(`asked for ${request.url()}`));
    page.on("dialog", (dialog) => (dialog.type() === "alert" ? faults.push("an alert") : dialog.accept()));
    defer(test, async () => {
      const banner = page.locator("#alert:visible");
      faults.push(...(await banner.allInnerTexts()));
      await context.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(url);
    return new Playground(page);
  }

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  press = (/** @type {string} */ name) => this.page.getByRole("button", { name, exact: true }).click();
  choose = (/** @type {string} */ name) => this.page.getByRole("radio", { name, exact: true }).check();

  /** @type {(selector: string, pattern: RegExp) => Promise<unknown>} */
  shows = (selector, pattern) => eventually(async () => assert.match(await this.page.innerText(selector), pattern));

  /** Waits for the best path to have a length, to within what a pixel can tell. */
  hasLength = (/** @type {number} */ length) =>
    eventually(async () => {
      const shown = Number(await this.page.innerText("#best dd"));
      assert.ok(Math.abs(shown - length) < 0.1, `the path's length is ${shown}, not ${length}`);
    });

  /** Waits for a failure to be shown, and dismisses it. */
  async complains(/** @type {RegExp} */ pattern) {
    await this.shows("#alert:visible", pattern);
    await this.press("Dismiss");
  }

  /** Waits for the example to be running. */
  isReady = () => this.shows("#legend", /wander/);

  /**
   * @param {string} name
   * @param {MapDocument | string} content
   */
  upload(name, content) {
    const buffer = Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
    return this.page.getByLabel("Map file").setInputFiles({ name, mimeType: "application/octet-stream", buffer });
  }

  /**
   * Uploads a map, and types in the ends of a path on it.
   * @param {MapDocument} map
   * @param {Point} from
   * @param {Point} to
   */
  async openMap(map, from, to) {
    await this.isReady();
    await this.upload("map.json", map);
    await this.shows("#maps option:checked", new RegExp(`^${map.name}`));
    await this.shows("#best", /Length/);
    const fields = { "Start x": from[0], "Start y": from[1], "Goal x": to[0], "Goal y": to[1] };
    for (const [label, value] of Object.entries(fields)) {
      await this.page.getByLabel(label).fill(`${value}`);
      await this.page.keyboard.press("Enter");
    }
  }

  /**
   * Where a point of the map is in the window.
   * @param {Point} point
   */
  pixel(point) {
    return this.page.evaluate(
      async ({ module, point }) => {
        const [x, y] = (await import(module)).camera.toScreen(point);
        const { left, top } = document.getElementById("scene")?.getBoundingClientRect() ?? new DOMRect();
        return { x: left + x, y: top + y };
      },
      { module: "/playground/js/camera.js", point },
    );
  }

  /** @param {Point} point */
  async click(point) {
    const { x, y } = await this.pixel(point);
    await this.page.mouse.click(x, y);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  async drag(from, to) {
    const [start, end] = [await this.pixel(from), await this.pixel(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 4 });
    await this.page.mouse.up();
  }
}

/**
 * A server with no keys, and the page open on it.
 * @param {TestContext} test
 */
export async function visit(test) {
  const navd = await startNavd(test);
  const playground = await Playground.open(test, navd.url);
  return { navd, playground, page: playground.page };
}
