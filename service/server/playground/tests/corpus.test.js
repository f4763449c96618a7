import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { visit } from "./support/playground.js";

const { NAVD_CORPUS = "" } = process.env;
const skip = !NAVD_CORPUS && "NAVD_CORPUS is not set";

test("each public level is dropped with no options, and shows a path between floors", { skip }, async (t) => {
  const { playground, page } = await visit(t);
  const levels = join(NAVD_CORPUS, "levels");
  assert.notEqual(readdirSync(levels).length, 0);
  for (const level of readdirSync(levels)) {
    await t.test(level, async () => {
      const { file } = JSON.parse(readFileSync(join(levels, level, "settings.json"), "utf8"));
      await playground.drop(file.replace(/^[^.]*/, level), readFileSync(join(levels, level, file)));
      await playground.shows("#maps option:checked", new RegExp(`^${level.replace("_", "-")}`));
      await page.locator("#space").waitFor();
      await playground.shows("#best", /Rise\s+[1-9].*Exact/s);
      await playground.shows("#graph-size", /polygons/);
    });
  }
});
