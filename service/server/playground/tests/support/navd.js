// A real navd on loopback.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defer, eventually } from "./waiting.js";

/** @import { AddressInfo } from "node:net" */
/** @import { TestContext } from "node:test" */
/** @import { SessionSummary } from "navd-api" */

/** @typedef {Awaited<ReturnType<typeof startNavd>>} Navd */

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
  const stop = async () => server.kill("SIGKILL") && once(server, "exit");
  defer(test, async () => {
    await stop();
    await rm(folder, { recursive: true });
  });

  const url = `http://${listen}/`;
  const isReady = () => eventually(async () => assert.ok((await fetch(`${url}readyz`)).ok));
  await isReady();

  /** @type {(method: string, route: string, body?: unknown) => ReturnType<Response["json"]>} */
  const call = async (method, route, body) => {
    const headers = new Headers(key ? { Authorization: `Bearer ${key}` } : {});
    const response = await fetch(url + route, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    assert.ok(response.ok, text);
    return text && JSON.parse(text);
  };
  return {
    url,
    call,
    /** The route of the page's own session, once there is just one. */
    draft: () =>
      eventually(async () => {
        /** @type {{ items: SessionSummary[] }} */
        const { items } = await call("GET", "v1/sessions");
        const drafts = items.filter(({ id }) => id.startsWith("playground-"));
        assert.equal(drafts.length, 1);
        return `v1/sessions/${drafts[0].id}`;
      }),
    async restart(whileDown = async () => {}) {
      await stop();
      await whileDown();
      server = start();
      await isReady();
    },
  };
}
