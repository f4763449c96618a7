//! Wavefront OBJ: its vertices, faces and groups. Materials, textures and normals are never looked up.

use std::rc::Rc;

use glam::{DVec2, DVec3};
use navd_api::Limits;
use rustc_hash::FxHashMap;

use super::kit::{self, Job};
use super::scene::{self, Kind, Object, Patch, Scene};
use crate::{Error, Result, budget};

/// Splitting a face can take time in the square of its corners.
const MOST_CORNERS: usize = 5_000;

/// What the `usemtl`, `g` and `o` statements say of a face.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Group([String; 3]);

impl Group {
    /// Each statement names it whole, as exporters write names with spaces. Each word of `g` is a group too.
    fn names(&self) -> Vec<String> {
        let whole = self.0.iter().map(String::as_str);
        // Whether a `#` begins a remark or is part of a name, only the exporter knows.
        let cut = self.0.iter().filter_map(|name| Some(name.split_once('#')?.0.trim()));
        let mut names = Vec::new();
        for name in whole.chain(self.0[1].split_whitespace()).chain(cut).map(str::to_owned) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// Many exporters write no `o`, and a group for each object.
    fn object(&self) -> &str {
        let [_, group, object] = &self.0;
        if object.is_empty() { group } else { object }
    }
}

struct Face {
    line: usize,
    corners: u32,
    group: u32,
}

#[derive(Default)]
struct Statements {
    vertices: Vec<DVec3>,
    /// Those of all the faces, end to end.
    corners: Vec<u32>,
    faces: Vec<Face>,
    groups: Vec<Group>,
}

pub(super) fn read(text: &str, job: &mut Job) -> Result<()> {
    let scene = statements(text, job)?.into_scene(job)?;
    scene::add(&scene, Kind::Obj, job)
}

fn statements(text: &str, job: &mut Job) -> Result<Statements> {
    let (mut read, limits) = (Statements::default(), job.limits);
    let (mut names, mut group, mut known) = (Group::default(), None, FxHashMap::default());
    let mut statement = String::new();
    for (number, line) in (1..).zip(kit::lines(text)) {
        let line = line.trim_start();
        let slot = naming_slot(if statement.is_empty() { line } else { &statement });
        let line = if slot.is_some() { without_remark(line) } else { line.split('#').next().unwrap_or_default() };
        let line = line.trim_end();
        if let Some(start) = line.strip_suffix('\\') {
            statement.extend([start, if start.is_empty() { "" } else { " " }]);
            continue;
        }
        statement += line;
        let mut words = statement.split_whitespace();
        let keyword = words.next().unwrap_or_default();
        if keyword.eq_ignore_ascii_case("v") {
            budget::grow(&mut read.vertices, 1)?;
            read.vertices.push(vertex(words, limits).map_err(|detail| kit::in_line(number, detail))?);
            // No triangle has a use for more than three.
            scene::limit_triangles(read.vertices.len() / 3, limits)?;
        } else if keyword.eq_ignore_ascii_case("f") {
            let indices: Option<Vec<_>> = words.map(|word| index(word, read.vertices.len())).collect();
            let indices = indices.filter(|indices| (3..=MOST_CORNERS).contains(&indices.len()));
            let indices = indices
                .ok_or_else(|| kit::in_line(number, format!("a face is 3 to {MOST_CORNERS} vertex numbers, from 1")))?;
            let group = match group.or_else(|| known.get(&names).copied()) {
                Some(number) => *group.insert(number),
                None => {
                    job.files.spend(scene::PART_BYTES)?;
                    known.insert(names.clone(), read.groups.len() as u32);
                    read.groups.push(names.clone());
                    *group.insert(read.groups.len() as u32 - 1)
                }
            };
            budget::grow(&mut read.faces, 1).and(budget::grow(&mut read.corners, indices.len()))?;
            read.faces.push(Face { line: number, corners: indices.len() as u32, group });
            read.corners.extend(indices);
            scene::limit_triangles(read.corners.len() - 2 * read.faces.len(), limits)?;
        } else if let Some(slot) = slot {
            names.0[slot] = kit::short(&words.collect::<Vec<_>>().join(" "));
            group = None;
        }
        statement.clear();
    }
    Ok(read)
}

impl Statements {
    fn into_scene(self, job: &mut Job) -> Result<Scene> {
        let (mut triangles, mut rest) = (vec![Vec::new(); self.groups.len()], &self.corners[..]);
        for face in &self.faces {
            let corners;
            (corners, rest) = rest.split_at(face.corners as usize);
            if let Some(&missing) = corners.iter().find(|&&corner| corner as usize >= self.vertices.len()) {
                let detail = format!("there is no vertex {} of {}", u64::from(missing) + 1, self.vertices.len());
                return Err(kit::in_line(face.line, detail));
            }
            let triangles = &mut triangles[face.group as usize];
            budget::grow(triangles, corners.len())?;
            split(corners, &self.vertices, triangles);
        }
        if triangles.iter().all(Vec::is_empty) {
            return Err(Error::invalid("", "the OBJ has no faces"));
        }
        let vertices = Rc::new(self.vertices);
        let (mut objects, mut numbers) = (Vec::new(), FxHashMap::default());
        for (group, triangles) in self.groups.iter().zip(triangles) {
            let number = *numbers.entry(group.object()).or_insert_with(|| {
                objects.push((group.object(), Vec::new()));
                objects.len() - 1
            });
            objects[number].1.push(Patch { names: group.names(), vertices: vertices.clone(), triangles });
        }
        let mut scene = Scene::default();
        objects.into_iter().try_for_each(|(name, patches)| scene.push(Object::new(name, patches.into()), job))?;
        Ok(scene)
    }
}

/// Which of a [`Group`]'s names a statement sets. It is asked at each line of a long one, so it reads only the start.
fn naming_slot(statement: &str) -> Option<usize> {
    ["usemtl", "g", "o"].iter().position(|keyword| {
        statement.split_at_checked(keyword.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(keyword) && rest.chars().next().is_none_or(char::is_whitespace)
        })
    })
}

/// A line of names, such as `usemtl Material #2`, up to a `#` that stands alone.
fn without_remark(line: &str) -> &str {
    let is_gap = |next: Option<char>| next.is_none_or(char::is_whitespace);
    let stands_alone = |at: &usize| is_gap(line[..*at].chars().next_back()) && is_gap(line[at + 1..].chars().next());
    &line[..line.match_indices('#').map(|(at, _)| at).find(stands_alone).unwrap_or(line.len())]
}

fn vertex<'a>(mut words: impl Iterator<Item = &'a str>, limits: &Limits) -> Result<DVec3, String> {
    let mut next = || match words.next().map(|word| (word, kit::number(word))) {
        Some((_, Some(number))) if number.abs() <= limits.coordinate => Ok(number),
        Some((word, Some(_))) => Err(Error::limit("", format!("{word:.40}"), "coordinate", limits.coordinate).detail),
        Some((word, None)) => Err(format!("`{word:.40}` is not a number")),
        None => Err("a vertex is three numbers".to_owned()),
    };
    Ok(DVec3::new(next()?, next()?, next()?))
}

/// A corner such as `7`, `7/1/3` or `-1`, which counts back from the last vertex so far.
fn index(word: &str, vertices: usize) -> Option<u32> {
    let index = match word.split('/').next()?.parse::<isize>().ok()? {
        back @ ..0 => vertices.checked_add_signed(back),
        number => (number as usize).checked_sub(1),
    };
    index?.try_into().ok()
}

/// Splits a face, which may be concave, in its own plane. The triangles are wound as it is.
fn split(corners: &[u32], vertices: &[DVec3], triangles: &mut Vec<[u32; 3]>) {
    let normal = |triangle: [u32; 3]| scene::normal(triangle.map(|corner| vertices[corner as usize]));
    let facing: DVec3 = scene::fan(corners).map(normal).sum();
    // A fan is what engines draw, so it decides where a face is not flat.
    if scene::fan(corners).all(|triangle| normal(triangle).dot(facing) >= 0.0) {
        return triangles.extend(scene::fan(corners));
    }
    let Some(facing) = facing.try_normalize() else { return };
    let (u, v) = facing.any_orthonormal_pair();
    let points = corners.iter().map(|&corner| vertices[corner as usize]);
    let mut indices = Vec::<usize>::new();
    earcut::Earcut::new().earcut(points.map(|at| DVec2::new(at.dot(u), at.dot(v)).to_array()), &[], &mut indices);
    let ears = indices.as_chunks().0.iter().map(|ear: &[usize; 3]| ear.map(|index| corners[index]));
    triangles.extend(ears.map(|[a, b, c]| if normal([a, b, c]).dot(facing) < 0.0 { [a, c, b] } else { [a, b, c] }));
}
