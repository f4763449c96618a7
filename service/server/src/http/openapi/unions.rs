//! Rewrites enums that are tagged by `type` as discriminated unions.
//!
//! utoipa writes each variant as `allOf: [a struct, {type}]`. No value fits that where the struct refuses unknown
//! fields, and code generators want the tag inside a named schema.

use serde_json::{Map, Value, json};

const SCHEMAS: &str = "#/components/schemas/";

pub fn discriminate(document: &mut Value) {
    let text = document.to_string();
    let Some(schemas) = document["components"]["schemas"].as_object_mut() else { return };
    let unions: Vec<(String, Vec<Variant>)> =
        schemas.iter().filter_map(|(name, schema)| Some((name.clone(), variants(schema)?))).collect();
    for (union, variants) in unions {
        let (mut options, mut mapping) = (Vec::new(), Map::new());
        for Variant { tag, holds, description } in variants {
            let mut schema = holds.as_ref().map_or_else(|| json!({"type": "object"}), |name| schemas[name].clone());
            // A struct that is used elsewhere too keeps its shape there.
            let only_here = holds.filter(|name| text.matches(&format!("\"{SCHEMAS}{name}\"")).count() == 1);
            let name = only_here.unwrap_or_else(|| pascal_case(&tag) + &union);
            schema["properties"]["type"] = json!({"type": "string", "enum": [tag]});
            let required = schema["required"].as_array().cloned().unwrap_or_default();
            schema["required"] = [json!("type")].into_iter().chain(required).collect();
            if let Some(description) = description.filter(|_| !schemas.contains_key(&name)) {
                schema["description"] = description;
            }
            options.push(json!({"$ref": format!("{SCHEMAS}{name}")}));
            mapping.insert(tag, format!("{SCHEMAS}{name}").into());
            schemas.insert(name, schema);
        }
        schemas[&union]["oneOf"] = options.into();
        schemas[&union]["discriminator"] = json!({"propertyName": "type", "mapping": mapping});
    }
}

struct Variant {
    tag: String,
    /// The name of its struct, where it has one.
    holds: Option<String>,
    description: Option<Value>,
}

/// None unless the schema is such an enum.
fn variants(schema: &Value) -> Option<Vec<Variant>> {
    let variant = |option: &Value| {
        let (tagged, holds) = match option["allOf"].as_array().map(Vec::as_slice) {
            Some([inner, tagged]) => (tagged, Some(inner["$ref"].as_str()?.strip_prefix(SCHEMAS)?.to_owned())),
            _ => (option, None),
        };
        let properties = tagged["properties"].as_object().filter(|properties| properties.len() == 1)?;
        let tag = properties.get("type")?["enum"][0].as_str()?.to_owned();
        Some(Variant { tag, holds, description: option.get("description").cloned() })
    };
    schema["oneOf"].as_array()?.iter().map(variant).collect()
}

fn pascal_case(name: &str) -> String {
    let capitalised = name.split('_').filter_map(|word| word.split_at_checked(1));
    capitalised.map(|(first, rest)| first.to_uppercase() + rest).collect()
}
