"""The libraries keep the release's public items, and the check notices when one does not."""

import json

import pytest
from rust_surface import CLOSED, package_facts, rust_surface
from rustdoc import describe_libraries, manifests, write_json
from surface import breaks, load

LIBRARY = """
mod inner {
    #[derive(Clone, Copy)]
    pub struct Point { pub x: f64 }
    #[derive(Default)]
    pub struct Query { pub radius: f64 }
    pub struct World { size: usize }
    impl World {
        pub const fn size(&self) -> usize { 0 }
        pub fn path<T: Clone>(&self, from: Point, tag: T) -> Option<Point> { None }
    }
    pub enum Axis { Y, Z(u8) }
    #[non_exhaustive]
    pub enum Status { Done }
    pub trait Brain { fn think(&self); }
}
pub use inner::*;
pub mod mesh { pub const SIDES: u8 = 6; }
"""


def test_the_libraries_keep_the_release():
    assert breaks(load("rust"), rust_surface(describe_libraries(), manifests())) == []


def test_every_closed_struct_is_held():
    held = {name.rpartition("::")[2] for name, facts in load("rust").items() if "needs field" in str(facts)}
    assert held >= CLOSED


@pytest.fixture(scope="module")
def breaks_in(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")

    def surface(source):
        (folder / "lib.rs").write_text(source)
        write_json([str(folder / "lib.rs"), "--edition=2024"], folder)
        return rust_surface([json.loads((folder / "lib.json").read_text())], [])

    def compare(source):
        assert source != LIBRARY
        return breaks(released, surface(source))

    released = surface(LIBRARY)
    return compare


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("pub mod mesh", "mod mesh", "lib::mesh::SIDES: is gone"),
        ("SIDES: u8", "SIDES: u16", "lost `constant u8`"),
        ("pub fn path", "pub(crate) fn path", "lib::World::path: is gone"),
        ("pub fn path", "#[doc(hidden)] pub fn path", "lib::World::path: is gone"),
        ("from: Point", "from: &Point", "lib::World::path: lost"),
        ("Option<Point>", "Option<Query>", "lib::World::path: lost"),
        ("T: Clone", "T: Clone + Send", "lib::World::path: lost"),
        ("size(&self)", "size(&mut self)", "lib::World::size: lost"),
        ("const fn", "fn", "lost `const`"),
        ("Clone, Copy", "Clone", "lost `impl Copy`"),
        ("size: usize", "size: std::rc::Rc<u8>", "lost `impl Send`"),
        ("size: usize", "size: std::cell::Cell<u8>", "lost `impl Sync`"),
        ("radius: f64", "radius: f32", "lib::Query.radius: lost `f64`"),
        ("radius: f64", "radius: f64, private: u8", "lib::Query: lost `built with braces`"),
        ("pub struct Query", "#[non_exhaustive] pub struct Query", "lib::Query: lost `built with braces`"),
        ("x: f64", "x: f64, pub z: f64", "lib::Point: now needs field z"),
        ("Y, Z", "X, Y, Z", "now needs an arm for X"),
        ("Z(u8)", "Z(u8, u8)", "lib::Axis::Z: now needs field 1"),
        ("pub enum Axis", "#[non_exhaustive] pub enum Axis", "lost `exhaustive`"),
        ("{ Done }", "{ Over }", "lib::Status::Done: is gone"),
        ("fn think(&self);", "fn think(&self); fn dream(&self);", "now needs dream"),
    ],
)
def test_a_break_is_found(breaks_in, old, new, complaint):
    assert complaint in "\n".join(breaks_in(LIBRARY.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("inner", "elsewhere"),
        ("pub mod mesh {", "pub mod mesh { pub use crate::Point;"),
        ("from: Point", "start: crate::Point"),
        (
            "<T: Clone>(&self, from: Point, tag: T) -> Option<Point>",
            "<T>(&self, _: Point, _: T) -> Option<Point> where T: Clone",
        ),
        ("radius: f64", "radius: f64, pub height: f64"),
        ("size: usize", "cells: Vec<u8>"),
        ("{ Done }", "{ Done, Partial }"),
        ("derive(Default)", "derive(Default, Debug)"),
        ("fn think(&self);", "fn think(&self); fn dream(&self) {}"),
    ],
)
def test_growth_and_moves_are_allowed(breaks_in, old, new):
    assert breaks_in(LIBRARY.replace(old, new)) == []


def test_an_item_may_be_renamed_behind_its_public_name(breaks_in):
    renamed = LIBRARY.replace("Point", "Spot").replace(
        "inner::*", "inner::{Spot as Point, Query, World, Axis, Status, Brain}"
    )
    assert breaks_in(renamed) == []


def test_features_and_the_versions_of_exposed_crates_are_held():
    def package(features, glam, spade):
        needs = [{"name": "glam", "req": glam, "kind": None}, {"name": "spade", "req": spade, "kind": None}]
        return {"navgen": package_facts({"features": features, "dependencies": needs}, {"glam"})}

    released = package({"png": []}, "^0.34", "^2")
    assert breaks(released, package({"png": []}, "^0.34.2", "^3")) == []
    assert breaks(released, package({}, "^0.34", "^2")) == ["navgen: lost `feature png`"]
    assert "lost `exposes glam 0.34`" in breaks(released, package({"png": []}, "^0.35", "^2"))[0]
