//! Writes a frame's agents as JSON straight from the simulation, as that is most of what a stream costs.

use std::io::{self, Write};

use navd_agents::AgentView;
use navd_api::Point;
use serde::Serialize;
use serde_json::ser::Formatter;

/// The agents that belong in a frame's `agents`.
#[derive(Default)]
pub struct Listing<'a>(pub(super) Vec<AgentView<'a>>);

impl Listing<'_> {
    /// Writes the frame, or a message that is the frame, with these in it.
    pub fn write(self, frame: &impl Serialize, sink: impl Write) -> serde_json::Result<()> {
        frame.serialize(&mut serde_json::Serializer::with_formatter(sink, self))
    }
}

impl Formatter for Listing<'_> {
    /// A frame's first array is its `agents`.
    fn begin_array<W: Write + ?Sized>(&mut self, sink: &mut W) -> io::Result<()> {
        sink.write_all(b"[")?;
        let mut text = Text::default();
        for (index, agent) in self.0.drain(..).enumerate() {
            text.0.clear();
            text.raw(if index == 0 { "" } else { "," }).agent(agent)?;
            sink.write_all(&text.0)?;
        }
        Ok(())
    }
}

#[derive(Default)]
struct Text(Vec<u8>);

impl Text {
    /// The very bytes of its `AgentState`.
    fn agent(&mut self, agent: AgentView) -> io::Result<()> {
        self.field(r#"{"id":"#, agent.id())?;
        self.point(r#","position":["#, agent.position())?;
        self.point(r#"],"velocity":["#, agent.velocity())?;
        self.point(r#"],"facing":["#, agent.facing())?;
        self.field(r#"],"level":"#, agent.level())?;
        agent.height().map_or(Ok(()), |height| self.field(r#","height":"#, height))?;
        self.field(r#","state":"#, agent.state())?;
        self.field(r#","health":"#, agent.health())?;
        self.field(r#","target":"#, agent.target())?;
        self.field(r#","link":"#, agent.link())?;
        self.field(r#","team":"#, agent.team())?;
        self.field(r#","radius":"#, agent.radius())?;
        agent.properties().map_or(Ok(()), |properties| self.field(r#","properties":"#, properties))?;
        self.raw(if agent.is_stunned() { r#","stunned":true}"# } else { r#","stunned":false}"# });
        Ok(())
    }

    #[inline]
    fn point(&mut self, before: &str, point: Point) -> io::Result<()> {
        self.field(before, point.x)?;
        self.field(",", point.y)
    }

    #[inline]
    fn field(&mut self, before: &str, value: impl Serialize) -> io::Result<()> {
        Ok(serde_json::to_writer(&mut self.raw(before).0, &value)?)
    }

    #[inline]
    fn raw(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }
}

#[cfg(test)]
mod tests {
    use navd_agents::Simulation;
    use navd_api::{AgentState, Command, Frame, ServerMessage};
    use serde_json::{from_value, json};

    use crate::operations::View;

    #[test]
    fn it_writes_what_serde_would() {
        let rect = |left, height| json!({"rect": {"min": [left, 0], "max": [left + 9, 9]}, "height": height});
        let links = json!([{"id": "gap", "from": [8, 2], "to": [13, 2]}]);
        let cast = json!([
            {"id": "z \"é\"\n", "brain": "zombie", "position": [2, 7], "properties": {"skin": [1, null]}},
            {"id": "jumper", "team": "a\\b", "position": [7, 2]},
            {"id": "p", "brain": "external", "position": [5, 7]},
        ]);
        let commands: Vec<Command> = from_value(json!([
            {"type": "move_to", "agent": "jumper", "to": [18, 2]},
            {"type": "stun", "agent": cast[0]["id"], "duration": 0.1},
        ]))
        .unwrap();
        let mut seen = Vec::new();
        for height in [None, Some(1.5)] {
            let map = from_value(json!({"walkable": [rect(0, height), rect(12, height)], "links": links})).unwrap();
            let request = from_value(json!({"agents": cast})).unwrap();
            let mut simulation = Simulation::new(navgen::World::new(map).unwrap(), &request).unwrap();
            simulation.apply(&commands).unwrap();
            for _ in 0..40 {
                let (events, mut text) = (simulation.tick(), Vec::new());
                let (frame, listing) = View::default().frame(&simulation, events.clone());
                listing.write(&ServerMessage::Frame(frame.into()), &mut text).unwrap();
                let whole = ServerMessage::Frame(Frame { events, ..simulation.frame() }.into());
                assert_eq!(String::from_utf8(text).unwrap(), serde_json::to_string(&whole).unwrap());
                seen.extend(simulation.frame().agents);
            }
        }
        let cases: [fn(&AgentState) -> bool; 4] =
            [|it| it.stunned, |it| it.link.is_some(), |it| it.target.is_some(), |it| it.height.is_some()];
        assert!(cases.iter().all(|case| seen.iter().any(case)));
    }
}
