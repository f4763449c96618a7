// Plays the shared scenario and prints a report for tests/sdk/scenario.py: node.js SCENARIO_FILE URL
import { readFile } from "node:fs/promises";
import { play } from "./scenario.js";

const [file = "", url = ""] = process.argv.slice(2);
console.log(JSON.stringify(await play(JSON.parse(await readFile(file, "utf8")), url)));
