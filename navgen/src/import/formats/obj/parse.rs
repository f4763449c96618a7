//! Reads the vertices, faces and groups of an OBJ file. Materials, textures and normals are never looked up.

use glam::{DVec2, DVec3};
use navd_api::Limits;

use super::kit;
use crate::{Error, Result};

/// Splitting a face can take time in the square of its corners.
const MOST_CORNERS: usize = 5_000;

pub(super) struct Model {
    pub triangles: Vec<Triangle>,
    pub groups: Vec<Group>,
}

/// What the `usemtl`, `g` and `o` statements say of a run of faces.
pub(super) struct Group([String; 3]);

impl Group {
    /// Each statement names it whole, as exporters write names with spaces. Each word of `g` is a group too.
    pub fn names(&self) -> Vec<&str> {
        let whole = self.0.iter().map(String::as_str);
        // Whether a `#` begins a remark or is part of a name, only the exporter knows.
        let cut = self.0.iter().filter_map(|name| Some(name.split_once('#')?.0.trim()));
        let mut names = Vec::new();
        for name in whole.chain(self.0[1].split_whitespace()).chain(cut) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }
}

pub(super) struct Triangle {
    pub corners: [DVec3; 3],
    pub group: usize,
}

pub(super) fn model(text: &str, limits: &Limits) -> Result<Model> {
    let mut model = Model { triangles: Vec::new(), groups: Vec::new() };
    let (mut vertices, mut faces) = (Vec::new(), Vec::new());
    let (mut names, mut is_new_group) = (<[String; 3]>::default(), true);
    let (mut statement, mut corners) = (String::new(), 0);
    for (number, line) in (1..).zip(kit::lines(text)) {
        let start = if statement.is_empty() { line } else { &statement };
        let keyword = start.split_whitespace().next().unwrap_or_default();
        let slot = ["usemtl", "g", "o"].iter().position(|known| known.eq_ignore_ascii_case(keyword));
        let line = if slot.is_some() { without_remark(line) } else { line.split('#').next().unwrap_or_default() };
        let line = line.trim_end();
        if let Some(start) = line.strip_suffix('\\') {
            statement.extend([start, " "]);
            continue;
        }
        statement += line;
        let mut words = statement.split_whitespace();
        let keyword = words.next().unwrap_or_default();
        if keyword.eq_ignore_ascii_case("v") {
            vertices.push(vertex(words, limits).map_err(|detail| fault(number, detail))?);
        } else if keyword.eq_ignore_ascii_case("f") {
            let indices: Option<Vec<_>> = words.map(|word| index(word, vertices.len())).collect();
            let indices = indices.filter(|indices| (3..=MOST_CORNERS).contains(&indices.len()));
            let indices = indices
                .ok_or_else(|| fault(number, format!("a face is 3 to {MOST_CORNERS} vertex numbers, from 1")))?;
            if std::mem::take(&mut is_new_group) {
                model.groups.push(Group(names.clone()));
            }
            corners += indices.len() - 2;
            faces.push((number, indices, model.groups.len() - 1));
        } else if let Some(slot) = slot {
            names[slot] = format!("{:.200}", words.collect::<Vec<_>>().join(" "));
            is_new_group = true;
        }
        if corners.max(vertices.len()) > limits.vertices {
            return Err(Error::limit("", "the size of the OBJ", "vertices", limits.vertices));
        }
        crate::budget::check()?;
        statement.clear();
    }
    crate::budget::grow(&mut model.triangles, corners)?;
    for (number, indices, group) in faces {
        let missing = |index| fault(number, format!("there is no vertex {} of {}", index + 1, vertices.len()));
        let corners = indices.iter().map(|&index| vertices.get(index).copied().ok_or_else(|| missing(index)));
        let triangles = triangulate(&corners.collect::<Result<Vec<_>>>()?);
        model.triangles.extend(triangles.into_iter().map(|corners| Triangle { corners, group }));
    }
    if model.triangles.is_empty() {
        return Err(Error::invalid("", "the OBJ has no faces"));
    }
    Ok(model)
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
fn index(word: &str, vertices: usize) -> Option<usize> {
    match word.split('/').next()?.parse::<isize>().ok()? {
        back @ ..0 => vertices.checked_add_signed(back),
        number => (number as usize).checked_sub(1),
    }
}

/// Splits a face, which may be concave, in its own plane.
fn triangulate(corners: &[DVec3]) -> Vec<[DVec3; 3]> {
    if let [a, b, c] = *corners {
        return vec![[a, b, c]];
    }
    let normal: DVec3 = corners.windows(2).map(|side| (side[0] - corners[0]).cross(side[1] - corners[0])).sum();
    let Some(normal) = normal.try_normalize() else { return Vec::new() };
    let (u, v) = normal.any_orthonormal_pair();
    let flat = corners.iter().map(|corner| DVec2::new(corner.dot(u), corner.dot(v)).to_array());
    let mut indices = Vec::<usize>::new();
    earcut::Earcut::new().earcut(flat, &[], &mut indices);
    indices.as_chunks().0.iter().map(|triangle| triangle.map(|index| corners[index])).collect()
}

fn fault(line: usize, detail: String) -> Error {
    Error::invalid("", format!("line {line}: {detail}"))
}
