//! The crate's modules depend one way.

use std::path::Path;

/// Each may use only those before it.
const LAYERS: [&str; 22] = [
    "error",
    "budget",
    "cancel",
    "geometry",
    "parallel",
    "prefetch",
    "text",
    "json",
    "lattice",
    "floors",
    "source",
    "sight",
    "bake",
    "mesh",
    "visibility",
    "search",
    "navdata",
    "graph",
    "query",
    "world",
    "import",
    "export",
];

/// The module of a name that follows `crate::`, which may be one that the root re-exports.
fn module_of(name: &str) -> &str {
    match name {
        "Error" | "ErrorKind" | "Result" | "pointer_segment" => "error",
        "Cancel" => "cancel",
        "Bounds" => "geometry",
        "Changes" | "Region" => "source",
        "Route" | "Stop" | "SearchCounts" => "search",
        "Navigator" | "Options" | "Profile" => "navdata",
        "World" => "world",
        _ => name,
    }
}

fn code_under(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| code_under(&entry.unwrap().path())).collect(),
        Err(_) => {
            let text = std::fs::read_to_string(path).unwrap();
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
        }
    }
}

#[test]
fn a_module_uses_only_the_layers_below_it() {
    let rank = |module: &str| LAYERS.iter().position(|&it| it == module).unwrap_or_else(|| panic!("{module}?"));
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("src").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        for rest in code_under(&path).split("crate::").skip(1).filter(|_| module != "lib") {
            let list = rest.strip_prefix('{').map(|list| list.split('}').next().unwrap().split(',').collect());
            for item in list.unwrap_or(vec![rest]) {
                let name = item.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                assert!(name.is_empty() || rank(module_of(name)) <= rank(module), "{module} uses {name}");
            }
        }
    }
}
