import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { bundle, embeddedFile, PACKAGES } from "../tools/vendor.js";

for (const name of PACKAGES) {
  test(`the embedded ${name} is what its package bundles to`, async () => {
    const isSame = (await readFile(embeddedFile(name), "utf8")) === (await bundle(name));
    assert.ok(isSame, "run `npm run vendor`");
  });
}
