// The shared scenario, for Node and browsers alike.
import type { Command, MapDocument, MapEdit, NavMap, Session, SessionRequest } from "navd-client";
import { ApiError, Client, NetworkError, TimedOutError, unpack } from "navd-client";

interface Scenario {
  map: MapDocument;
  questions: Record<string, object>;
  edit: MapEdit;
  session: SessionRequest & { map: string };
  rounds: { send: Command[]; commands: Command[]; ticks: number }[];
}

const report: Record<string, unknown> = {};

export async function play(scenario: Scenario, url: string): Promise<object> {
  const client = new Client(url, { key: "sesame" });
  await client.checkHealth();
  await client.checkReady();
  report.metrics = (await client.metrics()).includes("navd_");
  report.timed_out = await new Client(url, { timeout: 500, retries: 1 }).map("slow").catch(failure);
  const yard = await useMap(client, scenario);
  await useSession(client, scenario);
  await useChannel(await client.start(scenario.session));
  await yard.delete({ ifRevision: 3 });
  return report;
}

async function useMap(client: Client, scenario: Scenario): Promise<NavMap> {
  await client.upload(new Blob([JSON.stringify(scenario.map)]), { id: scenario.session.map, radii: [0.4, 0.5] });
  const yard = await client.map(scenario.session.map);
  report.map = await answers(yard, scenario);
  report.picture = (await (await yard.export("grid", "png", { size: 64 })).slice(1, 4).text()) === "PNG";
  report.invalid = await yard.path({ from: [2, 2], to: [3, 3], radius: -1 }).catch(failure);
  report.missing = await client.map("nowhere").catch(failure);
  const edited = await yard.edit(scenario.edit);
  report.lost_edit = await yard.edit(scenario.edit, { force: true }).catch(failure);
  report.revisions = [edited.revision, (await yard.refresh()).revision];
  report.maps = await ids(client.maps());
  return yard;
}

async function useSession(client: Client, scenario: Scenario): Promise<void> {
  const session = await client.start(scenario.session, { id: "match" });
  const steps: object[] = [];
  const streamed: number[] = [];
  const positions: Record<string, number[]> = {};
  const onGap = ({ missed }: { missed: number }) => Object.assign(report, { missed });
  const frames = session.frames({ after: 0, agents: "changed", packed: true, onGap });
  const catchUp = async () => {
    for (let tick = -1; tick < session.frame.tick; ) {
      const next = await frames.next();
      if (next.done || !next.value.packed) throw new Error("no packed frame came");
      const { ids, x, y, height } = unpack(next.value.packed);
      for (const [row, id] of ids.entries()) positions[id] = [x[row], y[row], height?.[row] ?? Number.NaN];
      for (const id of next.value.removed ?? []) delete positions[id];
      streamed.push(...next.value.events.map((event) => event.seq));
      tick = next.value.tick;
    }
  };

  await catchUp();
  for (const round of scenario.rounds) {
    await session.send(round.send);
    const { hash, events } = await session.step(round.ticks, round.commands);
    steps.push({ hash, events: events.map((event) => event.seq) });
    await catchUp();
  }
  Object.assign(report, { steps, streamed, positions });

  report.session = await answers(session, scenario);
  report.history = (await session.events(1, { limit: 2 })).items.map((event) => event.seq);
  report.sight_range = (await session.agent("zombie #1")).settings.senses?.sight_range;
  report.ticket = Boolean((await session.ticket()).ticket);
  report.sessions = await ids(client.sessions());

  const restored = await client.restore(await session.snapshot(), { durable: false });
  report.restored = (await restored.step(30)).hash;
  await restored.delete();
  const reopened = await client.session("match");
  await reopened.setClock("manual");
  report.hash = (await reopened.step(30)).hash;
  report.stale = await session.step().catch(failure);
  await session.delete();
  await ids(frames);
}

async function useChannel(session: Session): Promise<void> {
  const streamed: string[] = [];
  let viewed: string[] = [];
  let onViewed = () => {};
  const channel = await session.connect({
    after: 0,
    onFrame: (frame) => {
      streamed.push(...frame.events.map((event) => event.type));
      viewed = frame.agents.map((agent) => agent.id);
      if (viewed.length === 1) onViewed();
    },
  });
  const reply = await channel.send([{ type: "spawn", agents: [{ id: "late", position: [5, 25] }] }]);
  const refused = await channel.send([{ type: "stun", agent: "late", duration: -1 }]).catch((error) => error.code);
  await Promise.all([
    new Promise<void>((resolve) => {
      onViewed = resolve;
    }),
    channel.view({ min: [23, 14], max: [25, 16] }),
  ]);
  await session.delete();
  await channel.closed;
  report.channel = { acknowledged: reply.events.map((event) => event.type), streamed, viewed, refused };
}

async function answers(world: NavMap | Session, { questions }: Scenario): Promise<object> {
  const replies: Record<string, unknown> = {};
  for (const [name, question] of Object.entries(questions)) {
    const method = name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
    replies[name] = await Reflect.get(world, method).call(world, question);
  }
  return replies;
}

async function ids(items: AsyncIterable<{ id: string }>): Promise<string[]> {
  const all = [];
  for await (const { id } of items) all.push(id);
  return all;
}

function failure(error: unknown): unknown {
  if (error instanceof ApiError) {
    return { status: error.status, code: error.code, pointer: error.pointer, in_doubt: error.inDoubt };
  }
  if (!(error instanceof NetworkError)) throw error;
  return error instanceof TimedOutError || { in_doubt: error.inDoubt };
}
