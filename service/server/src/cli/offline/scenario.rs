//! A scenario file: a request for a session whose `map` is a path, with the steps to run.

use navd_api::{ImportOptions, SessionRequest, StepRequest};
use navgen::{Error, Result, json};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub struct Scenario {
    /// The map's path from the scenario's folder.
    pub map: String,
    pub import: ImportOptions,
    pub session: SessionRequest,
    pub steps: Vec<StepRequest>,
}

impl Scenario {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut fields: Map<String, Value> = json::parse(bytes)?;
        if fields.contains_key("walkable") || fields.contains_key("meshes") {
            return Err(Error::invalid("", "this is a map: a scenario names its `map`, and has `agents` and `steps`"));
        }
        let (import, steps) = (take(&mut fields, "import")?, take(&mut fields, "steps")?);
        let session: SessionRequest = json::parse(Value::Object(fields).to_string().as_bytes())?;
        match (&session.map, &session.snapshot, &session.from_session) {
            (Some(map), None, None) => Ok(Self { map: map.clone(), import, session, steps }),
            _ => Err(Error::invalid("/map", "a scenario starts from `map` alone, the path of a map file")),
        }
    }
}

fn take<T: DeserializeOwned + Default>(fields: &mut Map<String, Value>, key: &str) -> Result<T> {
    let Some(value) = fields.remove(key) else { return Ok(T::default()) };
    json::parse(value.to_string().as_bytes()).map_err(|error| error.under(format!("/{key}")))
}
