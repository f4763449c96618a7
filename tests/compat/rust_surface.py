"""The surface of Rust libraries: each item under every path by which another crate can name it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from signatures import Json, Signatures, variant
from surface import Surface

# Programs build and take these apart field by field. Any other struct may gain public fields, as the manual says.
CLOSED = {"Point", "Rect", "Circle", "Place", "Bounds", "Snapshot", "EndMessage", "Track"}
# No program on stable Rust can name these.
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}


def rust_surface(crates: list[Json], manifests: list[Json]) -> Surface:
    public_names: dict[tuple[str, ...], str] = {}
    for crate in crates:
        for path, item in exports(crate):
            if defined := tuple(crate["paths"].get(str(item["id"]), {}).get("path", [])):
                name = path.rpartition("::")[2]
                if name == defined[-1] or defined not in public_names:
                    public_names[defined] = name
    readers = {crate["index"][str(crate["root"])]["name"]: Reader(crate, public_names) for crate in crates}
    surface: Surface = {}
    for reader in readers.values():
        for path, item in exports(reader.crate):
            reader.item(path, item)
        surface |= reader.surface
    for manifest in manifests:
        named = readers[manifest["name"].replace("-", "_")].text.crates_named
        surface[f"package {manifest['name']}"] = package_facts(manifest, named)
    return surface


def package_facts(manifest: Json, crates_named: set[str]) -> set[str]:
    """Its features, and the versions of other people's crates whose types are in its signatures."""
    facts = {f"feature {feature}" for feature in manifest["features"]}
    facts |= {f"default feature {feature}" for feature in manifest["features"].get("default", [])}
    for dependency in manifest["dependencies"]:
        if dependency["name"].replace("-", "_") in crates_named and not dependency["kind"] and "path" not in dependency:
            series = re.findall(r"(?:0\.)*\d+", dependency["req"])[0]
            facts.add(f"exposes {dependency['name']} {series}")
    return facts


def exports(crate: Json, module: Json | None = None, path: str = "") -> Iterator[tuple[str, Json]]:
    index = crate["index"]
    module = module or index[str(crate["root"])]
    path = path or module["name"]
    for item in (index[str(number)] for number in module["inner"]["module"]["items"]):
        name = item["name"]
        if use := item["inner"].get("use"):
            name, item = use["name"], index.get(str(use["id"]), item)
            if use["is_glob"] and "module" in item["inner"]:
                yield from exports(crate, item, path)
                continue
        yield f"{path}::{name}", item
        if "module" in item["inner"]:
            yield from exports(crate, item, f"{path}::{name}")


class Reader:
    def __init__(self, crate: Json, public_names: dict[tuple[str, ...], str]) -> None:
        self.crate = crate
        self.text = Signatures(crate, public_names)
        self.surface: Surface = defaultdict(set)

    def items(self, numbers: list[int | None]) -> list[Json]:
        return [self.crate["index"][str(number)] for number in numbers if number is not None]

    def item(self, path: str, item: Json) -> None:
        kind, inner = variant(item["inner"])
        facts = self.surface[path]
        is_exhaustive = "non_exhaustive" not in item["attrs"]
        match kind:
            case "module" | "macro":
                facts.add(kind)
            case "use" | "extern_crate":
                facts.add(f"is {inner.get('source', inner['name'])}")
            case "function":
                facts.add(self.text.function(inner))
                if inner["header"]["is_const"]:
                    facts.add("const")
            case "constant" | "static" | "assoc_const":
                facts.add(f"{kind} {self.text.type(inner['type'])}")
            case "type_alias" | "assoc_type":
                target = self.text.type(inner["type"]) if inner["type"] else self.text.bounds(inner["bounds"])
                facts.add(f"type{self.text.generics(inner['generics'])} {target}")
            case "struct_field":
                facts.add(self.text.type(inner))
            case "struct":
                facts.add(kind + self.text.generics(inner["generics"]))
                self.fields(path, inner["kind"], is_exhaustive, may_grow=path.rpartition("::")[2] not in CLOSED)
                self.impls(path, inner["impls"])
            case "variant":
                self.fields(path, inner["kind"], is_exhaustive, may_grow=False)
            case "enum":
                facts.add(kind + self.text.generics(inner["generics"]))
                for each in self.items(inner["variants"]):
                    self.item(f"{path}::{each['name']}", each)
                    if is_exhaustive:
                        facts.add(f"needs an arm for {each['name']}")
                if is_exhaustive and not inner["has_stripped_variants"]:
                    facts.add("exhaustive")
                self.impls(path, inner["impls"])
            case "trait":
                facts.add(f"trait{self.text.generics(inner['generics'])}: {self.text.bounds(inner['bounds'])}")
                if inner["is_dyn_compatible"]:
                    facts.add("dyn compatible")
                for each in self.items(inner["items"]):
                    self.item(f"{path}::{each['name']}", each)
                    member = variant(each["inner"])[1]
                    if not member.get("has_body", member.get("value", member.get("type"))):
                        facts.add(f"needs {each['name']}")
                self.impls(path, inner["implementations"])
            case _:
                raise ValueError(f"{path} is a kind of item that is not compared yet: {kind}")

    def fields(self, path: str, shape: Json | str, is_exhaustive: bool, may_grow: bool) -> None:
        kind, inner = variant(shape)
        if isinstance(inner, dict):
            form, numbers, has_private = "braces", inner["fields"], inner["has_stripped_fields"]
        else:
            form, numbers, has_private = "tuple" if kind == "tuple" else "unit", inner or [], None in (inner or [])
        is_literal = is_exhaustive and not has_private
        if is_literal:
            self.surface[path].add(f"built with {form}")
        for field in self.items(numbers):
            self.item(f"{path}.{field['name']}", field)
            if is_literal and not (may_grow and form == "braces"):
                self.surface[path].add(f"needs field {field['name']}")

    def impls(self, path: str, numbers: list[int | None]) -> None:
        for impl in (item["inner"]["impl"] for item in self.items(numbers)):
            if impl["trait"] is None:
                for member in self.items(impl["items"]):
                    self.item(f"{path}::{member['name']}", member)
            elif not impl["blanket_impl"] and not impl["is_negative"]:
                trait = self.text.path(impl["trait"])
                if trait not in UNSTABLE_TRAITS:
                    self.surface[path].add(self.trait_impl(path, trait, impl))

    def trait_impl(self, path: str, trait: str, impl: Json) -> str:
        target = self.text.type(impl["for"])
        is_for_itself = target == f"{path.partition('::')[0]}::{path.rpartition('::')[2]}"
        types = "".join(
            f", {member['name']} = {self.text.type(member['inner']['assoc_type']['type'])}"
            for member in self.items(impl["items"])
            if "assoc_type" in member["inner"]
        )
        return (
            f"impl{self.text.generics(impl['generics'])} {trait}" + ("" if is_for_itself else f" for {target}") + types
        )
