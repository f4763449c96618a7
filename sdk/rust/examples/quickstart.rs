//! Uploads a map, finds a path and watches an agent walk it: quickstart MAP_FILE URL

use navd_client::Client;
use navd_client::api::*;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, file, url] = &std::env::args().collect::<Vec<_>>()[..] else { Err("give a map file and a URL")? };
    let client = Client::new(url)?;
    let village = client.upload(Some("village"), std::fs::read(file)?, &ImportOptions::default()).await?;
    let path = village.path(&PathQuery { radius: 0.4, ..PathQuery::new([10.0, 25.0], [18.0, 24.0]) }).await?;
    println!("{:?} path of length {:.1}", path.status, path.length);

    let agents = vec![AgentSpec { max_speed: Some(8.0), ..AgentSpec::new("scout", [10.0, 25.0]) }];
    let request = SessionRequest { map: Some("village".into()), clock: Clock::Realtime, agents, ..Default::default() };
    let mut session = client.start(None, &request).await?;
    let order = MoveToCommand { agent: "scout".into(), to: Some(Point::new(18.0, 24.0)), ..Default::default() };
    session.send(&[Command::MoveTo(order)]).await?;
    let options = StreamOptions { after: Some(0), rate: Some(10.0), ..Default::default() };
    let mut frames = session.frames(options, FrameOptions::default()).await?;
    while let Some(frame) = frames.next().await? {
        println!("{} {:?}", frame.tick, frame.agents[0].position);
        if frame.events.iter().any(|event| event.kind == EventType::Arrived) {
            break;
        }
    }
    session.delete().await?;
    println!("arrived");
    Ok(())
}
