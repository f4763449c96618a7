//! Adds what all operations have in common: error replies, headers and examples.

use serde_json::{Value, json};

/// A request and a reply for each operation, by its id. A session's questions share those of a map.
const EXAMPLES: &str = include_str!("examples.json");

pub fn complete(document: &mut Value) {
    let examples: Value = serde_json::from_str(EXAMPLES).expect("the examples are JSON");
    for (path, item) in document["paths"].as_object_mut().into_iter().flatten() {
        for (_, operation) in item.as_object_mut().into_iter().flatten() {
            if matches!(path.as_str(), "/healthz" | "/readyz") {
                operation["security"] = json!([]);
            }
            describe_parameters(path, operation);
            add_errors(path, operation);
            let id = operation["operationId"].as_str().unwrap_or_default();
            let example = examples.get(id).or_else(|| examples.get(id.replacen("session_", "map_", 1)));
            add_example(operation, example.unwrap_or(&Value::Null));
        }
    }
}

fn describe_parameters(path: &str, operation: &mut Value) {
    for parameter in operation.get_mut("parameters").and_then(Value::as_array_mut).into_iter().flatten() {
        let (description, example) = match parameter["name"].as_str().unwrap_or_default() {
            "id" if path.starts_with("/v1/maps") => ("The map's id.", Some("yard")),
            "id" => ("The session's id.", Some("match")),
            "agent" => ("The agent's id.", Some("zombie")),
            "If-Match" => ("Refuses the change unless this lists the map's `ETag`, such as `\"3\"`.", None),
            "If-None-Match" => {
                ("Refuses the change if this lists the map's `ETag`, or is `*` and the map exists.", None)
            }
            "Navd-Min-Revision" => ("Answers from this revision of the map or a later one.", None),
            "Idempotency-Key" => ("A repeat with the same key gets the first answer and applies nothing.", None),
            "Last-Event-ID" => ("Resumes after the event of this id, in place of `epoch` and `after`.", None),
            _ => continue,
        };
        parameter["description"] = description.into();
        if let Some(example) = example {
            parameter["example"] = example.into();
        }
        // A header is there or not, and never null.
        if let Some(kind) = parameter["schema"]["type"].get(0).cloned() {
            parameter["schema"]["type"] = kind;
        }
    }
}

fn add_errors(path: &str, operation: &mut Value) {
    let parameters = operation["parameters"].as_array().map_or(&[][..], Vec::as_slice);
    let takes = |name: &str| parameters.iter().any(|parameter| parameter["name"] == name);
    let has_query = parameters.iter().any(|parameter| parameter["in"] == "query");
    let (has_body, is_api) = (operation.get("requestBody").is_some(), path.starts_with("/v1/"));
    let guarded = operation.get("security").is_none();
    let errors = [
        ("400", has_body || takes("id"), "The request cannot be read."),
        ("401", guarded, "The key is missing or wrong."),
        ("403", guarded, "A read key tried a change, or a server with no key saw a foreign `Origin` or `Host`."),
        ("404", takes("id"), "What the request names does not exist."),
        ("408", has_body, "The body arrived too slowly."),
        ("412", takes("If-Match") || takes("Navd-Min-Revision"), "The map is not at the revision asked for."),
        ("413", has_body, "The body is too large."),
        ("415", has_body, "The `Content-Encoding` is not gzip."),
        ("422", has_body || has_query, "The request makes no sense, or is past a limit."),
        ("500", is_api, "A bug in navd, or damaged data."),
        ("503", is_api, "The server is busy or stopping, or the database is away. Try again."),
    ];
    let Some(responses) = operation["responses"].as_object_mut() else { return };
    for (status, _, description) in errors.into_iter().filter(|(_, applies, _)| *applies) {
        responses.entry(status).or_insert_with(|| json!({"description": description}));
    }
    for (status, response) in responses {
        if status.as_str() >= "400" {
            response["content"] =
                json!({"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}});
        }
        let gives_summary =
            response["content"]["application/json"]["schema"]["$ref"] == "#/components/schemas/MapSummary";
        for (name, applies, description) in [
            ("Retry-After", status == "503", "Seconds to wait."),
            ("Location", status == "201", "The path of what was made."),
            ("ETag", gives_summary, "The revision, in quotes."),
        ] {
            if applies {
                response["headers"][name] = json!({"description": description, "schema": {"type": "string"}});
            }
        }
    }
}

fn add_example(operation: &mut Value, example: &Value) {
    if let Some(body) = operation.get_mut("requestBody") {
        body["required"] = true.into();
        body["content"]["application/json"]["example"] = example["request"].clone();
        if let Some(file) = body["content"].get_mut("application/octet-stream") {
            file["schema"] = json!({"type": "string", "format": "binary"});
        }
    }
    for (_, response) in
        operation["responses"].as_object_mut().into_iter().flatten().filter(|(status, _)| status.starts_with('2'))
    {
        let contents = response.get_mut("content").and_then(Value::as_object_mut).into_iter().flatten();
        for (_, content) in contents.filter(|(_, content)| content.get("schema").is_some()) {
            content["example"] = example["reply"].clone();
        }
    }
}
