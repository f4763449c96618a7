// Bundles the parts of npm packages that the page uses, each under its licence. Run it to write them to site/vendor.

import { readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const PACKAGES = ["three", "fflate"];

const ROOT = new URL("../", import.meta.url);
const read = (/** @type {string} */ path) => readFile(new URL(path, ROOT), "utf8");

export const embeddedFile = (/** @type {string} */ name) => new URL(`site/vendor/${name}.js`, ROOT);

/** @param {string} name */
export async function bundle(name) {
  const { version } = JSON.parse(await read(`node_modules/${name}/package.json`));
  const licence = await read(`node_modules/${name}/LICENSE`);
  const { outputFiles } = await build({
    stdin: { contents: await read(`site/vendor/${name}.d.ts`), resolveDir: fileURLToPath(ROOT) },
    banner: { js: `/*! ${name} ${version}, bundled by \`npm run vendor\`.\n\n${licence.trim()}\n*/` },
    bundle: true,
    minify: true,
    format: "esm",
    legalComments: "none",
    write: false,
  });
  return outputFiles[0].text;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const name of PACKAGES) await writeFile(embeddedFile(name), await bundle(name));
}
