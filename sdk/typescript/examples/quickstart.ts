// Uploads a map, finds a path and watches an agent walk it: quickstart.js MAP_FILE URL
import { readFile } from "node:fs/promises";
import { Client } from "navd-client";

const [file = "", url] = process.argv.slice(2);
const client = new Client(url);
const village = await client.upload(await readFile(file), { id: "village" });
const path = await village.path({ from: [10, 25], to: [18, 24], radius: 0.4 });
console.log(`${path.status} path of length ${path.length.toFixed(1)}`);

const session = await client.start({
  map: village.id,
  clock: "realtime",
  agents: [{ id: "scout", position: [10, 25], max_speed: 8 }],
});
await session.send([{ type: "move_to", agent: "scout", to: [18, 24] }]);
for await (const frame of session.frames({ after: 0, rate: 10 })) {
  console.log(frame.tick, frame.agents[0]?.position);
  if (frame.events.some((event) => event.type === "arrived")) break;
}
await session.delete();
console.log("arrived");
