"""Rust types and signatures as text that stays the same when an item moves between modules."""

from collections.abc import Iterable
from typing import Any

Json = dict[str, Any]


def variant(value: Json | str) -> tuple[str, Any]:
    """The name and content of one of rustdoc's enums."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def listed(opening: str, parts: Iterable[str], closing: str = "") -> str:
    text = ", ".join(parts)
    return opening + text + closing if text else ""


class Signatures:
    def __init__(self, crate: Json, public_names: dict[tuple[str, ...], str]) -> None:
        self.paths = crate["paths"]
        self.public_names = public_names
        self.crates_named: set[str] = set()

    def path(self, path: Json) -> str:
        defined = tuple(self.paths[str(path["id"])]["path"])
        name = self.public_names.get(defined, defined[-1])
        self.crates_named.add(defined[0])
        crate = "" if defined[0] in ("core", "alloc", "std") else f"{defined[0]}::"
        return crate + name + self.arguments(path["args"])

    def arguments(self, arguments: Json | None) -> str:
        if arguments is None:
            return ""
        kind, inner = variant(arguments)
        if kind == "parenthesized":
            return self.call(inner["inputs"], inner["output"])
        constraints = (f"{each['name']}: {self.term(each['binding'])}" for each in inner["constraints"])
        return listed("<", [*map(self.term, inner["args"]), *constraints], ">")

    def term(self, term: Json) -> str:
        kind, inner = variant(term)
        match kind:
            case "type":
                return self.type(inner)
            case "equality":
                return self.term(inner)
            case "constraint":
                return self.bounds(inner)
            case "const" | "constant":
                return str(inner["expr"])
            case "lifetime":
                return str(inner)
        raise ValueError(f"rustdoc gave an unknown kind of argument: {term}")

    def type(self, of: Json) -> str:
        kind, inner = variant(of)
        match kind:
            case "resolved_path":
                return self.path(inner)
            case "primitive" | "generic":
                return str(inner)
            case "tuple":
                return f"({', '.join(map(self.type, inner))})"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                return f"[{self.type(inner['type'])}; {inner['len']}]"
            case "borrowed_ref" | "raw_pointer":
                lifetime = f"{inner['lifetime']} " if inner.get("lifetime") else ""
                sign = "&" if kind == "borrowed_ref" else "*"
                return sign + lifetime + "mut " * bool(inner["is_mutable"]) + self.type(inner["type"])
            case "impl_trait":
                return f"impl {self.bounds(inner)}"
            case "dyn_trait":
                traits = sorted(self.path(each["trait"]) for each in inner["traits"])
                return "dyn " + " + ".join(filter(None, [*traits, inner["lifetime"]]))
            case "qualified_path":
                return f"{self.type(inner['self_type'])}::{inner['name']}"
            case "function_pointer":
                return "fn" + self.call([each for _, each in inner["sig"]["inputs"]], inner["sig"]["output"])
        raise ValueError(f"rustdoc gave an unknown kind of type: {of}")

    def bounds(self, bounds: list[Json]) -> str:
        def text(kind: str, inner: Any) -> str:
            if kind == "trait_bound":
                return "?" * bool(inner["modifier"] == "maybe") + self.path(inner["trait"])
            return str(inner) if kind == "outlives" else listed("use<", (variant(each)[1] for each in inner), ">")

        return " + ".join(sorted(text(*variant(bound)) for bound in bounds))

    def call(self, inputs: list[Json], output: Json | None) -> str:
        return f"({', '.join(map(self.type, inputs))})" + (f" -> {self.type(output)}" if output else "")

    def generics(self, generics: Json) -> str:
        """The parameters and their bounds, whether those were written in line or after `where`."""
        names, bounds = [], []
        for parameter in generics["params"]:
            kind, inner = variant(parameter["kind"])
            if kind != "type" or not inner["is_synthetic"]:
                default = f" = {self.type(inner['default'])}" if kind == "type" and inner["default"] else ""
                names.append(parameter["name"] + default)
                bounds += [f"{parameter['name']}: {self.bounds([bound])}" for bound in inner.get("bounds", [])]
        for kind, inner in map(variant, generics["where_predicates"]):
            if kind == "bound_predicate":
                bounds += [f"{self.type(inner['type'])}: {self.bounds([bound])}" for bound in inner["bounds"]]
        return listed("<", names + sorted(bounds), ">")

    def function(self, function: Json) -> str:
        header, signature = function["header"], function["sig"]
        words = "async " * bool(header["is_async"]) + "unsafe " * bool(header["is_unsafe"])
        receiver = "method" if signature["inputs"] and signature["inputs"][0][0] == "self" else "fn"
        call = self.call([each for _, each in signature["inputs"]], signature["output"])
        return words + receiver + self.generics(function["generics"]) + call
