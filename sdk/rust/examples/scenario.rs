//! Plays the shared scenario and prints a report for tests/sdk/scenario.py: scenario SCENARIO_FILE URL

use std::collections::BTreeMap;
use std::time::Duration;

use navd_client::api::*;
use navd_client::{Client, ErrorKind, Frames, Map, Options, World, unpack};
use serde_json::{Value, from_value, json};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let [_, file, url] = &std::env::args().collect::<Vec<_>>()[..] else { Err("give a scenario file and a URL")? };
    let scenario: Value = serde_json::from_slice(&std::fs::read(file)?)?;
    let client = Client::with_options(url, &Options { key: Some("sesame".into()), ..Options::default() })?;
    let hasty = Client::with_options(url, &Options { key: None, timeout: Duration::from_millis(500), retries: 1 })?;
    client.check_health().await?;
    client.check_ready().await?;
    let mut report = json!({"metrics": client.metrics().await?.contains("navd_")});
    report["timed_out"] = failure(hasty.map("slow").await);
    let yard = use_map(&client, &scenario, &mut report).await?;
    use_session(&client, &scenario, &mut report).await?;
    // On a task of its own, which only compiles while the client's futures are `Send`.
    tokio::spawn(async move { yard.delete(Some(3)).await }).await??;
    println!("{report}");
    Ok(())
}

async fn use_map(client: &Client, scenario: &Value, report: &mut Value) -> Result<Map> {
    let options = ImportOptions { radii: vec![0.4, 0.5], ..Default::default() };
    let uploaded = client.upload(scenario["session"]["map"].as_str(), scenario["map"].to_string(), &options).await?;
    let mut yard = client.map(uploaded.id()).await?;
    report["map"] = answers(&yard, scenario).await?;
    let png = ExportOptions { graph: GraphKind::Grid, format: ExportFormat::Png, size: Some(64), ..Default::default() };
    report["picture"] = json!(yard.export(&png).await?.starts_with(b"\x89PNG"));
    report["invalid"] = failure(yard.path(&PathQuery { radius: -1.0, ..PathQuery::new([2.0; 2], [3.0; 2]) }).await);
    report["missing"] = failure(client.map("nowhere").await);
    let edit = from_value(scenario["edit"].clone())?;
    let edited = yard.edit(&edit).await?.revision;
    report["lost_edit"] = failure(yard.force_edit(&edit).await);
    report["revisions"] = json!([edited, yard.refresh().await?.revision]);
    report["maps"] = client.maps().await?.into_iter().map(|map| map.id).collect();
    Ok(yard)
}

async fn use_session(client: &Client, scenario: &Value, report: &mut Value) -> Result<()> {
    let mut session = client.start(Some("match"), &from_value(scenario["session"].clone())?).await?;
    let view = FrameOptions { agents: AgentFilter::Changed, packed: true, ..Default::default() };
    let frames = session.frames(StreamOptions { after: Some(0), ..Default::default() }, view).await?;
    let mut watcher = Watcher { frames, events: Vec::new(), positions: BTreeMap::new() };
    watcher.catch_up(0).await?;
    let mut steps = Vec::new();
    for round in from_value::<Vec<Value>>(scenario["rounds"].clone())? {
        let commands = |name: &str| from_value::<Vec<Command>>(round[name].clone());
        session.send(&commands("send")?).await?;
        let frame = session.step(from_value(round["ticks"].clone())?, &commands("commands")?).await?;
        steps.push(json!({"hash": frame.hash, "events": numbers(&frame.events)}));
        watcher.catch_up(frame.tick).await?;
    }
    report["steps"] = json!(steps);
    report["streamed"] = json!(numbers(&watcher.events));
    report["positions"] = json!(watcher.positions);
    report["missed"] = json!(watcher.frames.missed());

    report["session"] = answers(&session, scenario).await?;
    report["history"] = json!(numbers(&session.events(&EventOptions { after: 1, limit: Some(2) }).await?.items));
    report["sight_range"] = json!(session.agent("zombie #1").await?.settings.senses.and_then(|own| own.sight_range));
    report["ticket"] = json!(!session.ticket().await?.ticket.is_empty());
    report["sessions"] = client.sessions().await?.into_iter().map(|session| session.id).collect();

    let settings = SessionRequest { durable: Some(false), ..Default::default() };
    let mut restored = client.restore(None, &session.snapshot().await?, &settings).await?;
    report["restored"] = json!(restored.step(30, &[]).await?.hash);
    restored.delete().await?;
    let mut reopened = client.session("match").await?;
    reopened.set_clock(Clock::Manual).await?;
    report["hash"] = json!(reopened.step(30, &[]).await?.hash);
    report["stale"] = failure(session.step(1, &[]).await);
    session.delete().await?;
    while watcher.frames.next().await?.is_some() {}
    Ok(())
}

struct Watcher {
    frames: Frames,
    events: Vec<Event>,
    positions: BTreeMap<String, Value>,
}

impl Watcher {
    async fn catch_up(&mut self, tick: u64) -> Result<()> {
        while let Some(frame) = self.frames.next().await? {
            let agents = unpack(&frame.packed.ok_or("no packed frame came")?)?;
            let in_space = |it: AgentState| (it.id, json!([it.position.x, it.position.y, it.height]));
            self.positions.extend(agents.into_iter().map(in_space));
            self.positions.retain(|id, _| !frame.removed.contains(id));
            self.events.extend(frame.events);
            if frame.tick == tick {
                break;
            }
        }
        Ok(())
    }
}

async fn answers(world: &World, scenario: &Value) -> Result<Value> {
    let mut replies = json!({"source": world.source().await?});
    macro_rules! ask {
        ($($name:ident)*) => {$(
            let question = from_value(scenario["questions"][stringify!($name)].clone())?;
            replies[stringify!($name)] = json!(world.$name(&question).await?);
        )*};
    }
    ask!(path paths nearest raycast raycasts matrix sample visibility reach flow_field tactical navmesh grid waypoints);
    Ok(replies)
}

fn numbers(events: &[Event]) -> Vec<u64> {
    events.iter().map(|event| event.seq).collect()
}

fn failure<T>(outcome: navd_client::Result<T>) -> Value {
    let Err(error) = outcome else { return json!("no failure") };
    if matches!(error.kind, ErrorKind::TimedOut) {
        return json!(true);
    }
    let status = error.problem().map(|problem| problem.status);
    json!({"status": status, "code": error.code(), "pointer": error.pointer(), "in_doubt": error.in_doubt})
}
