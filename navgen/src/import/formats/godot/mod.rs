//! Godot 3 and 4: a `NavigationMesh` resource, or a scene with the regions that use some and the links between them.

mod text;

use std::rc::Rc;

use glam::{DAffine3, DMat3, DVec3};
use navd_api::{Link, Point};
use rustc_hash::FxHashMap;

use self::text::Section;
use super::kit::{self, Job};
use super::scene::{self, Kind, Object, Patch, Scene};
use crate::{Error, Result, budget};

/// What a resource that gives no radius was baked for.
const DEFAULT_RADIUS: f64 = 0.5;
/// How many nodes in a row may be missing from a path.
const MOST_UNLISTED: usize = 32;

#[derive(Clone)]
struct Navmesh {
    patches: Rc<[Patch]>,
    radius: f64,
}

/// How likely a file in a zip is to be the map, where lower is likelier: a scene stands for its resources.
pub(super) fn rank(text: &str) -> Option<u8> {
    text.contains("type=\"NavigationMesh").then_some(u8::from(!text.contains("[gd_scene")))
}

pub(super) fn read(text: &str, job: &mut Job) -> Result<()> {
    let sections = text::sections(text)?;
    let mut reader = Reader { job, scene: Scene::default(), radius: f64::MAX, loaded: FxHashMap::default() };
    if let Some(resource) = main_resource(&sections) {
        let navmesh = navmesh(resource, reader.job)?;
        reader.add(Object::new("", navmesh.patches), navmesh.radius)?;
    }
    reader.add_nodes(&sections)?;
    let Reader { job, scene, radius, .. } = reader;
    if scene.is_empty() {
        let advice = "bake the region and save it, and send the scene or the resource that holds the polygons";
        return Err(Error::invalid("", format!("the Godot file has no baked 3D `NavigationMesh`: {advice}")));
    }
    job.draft.map.inset = Some(radius);
    scene::add(&scene, Kind::Navmesh, job)
}

struct Reader<'a, 'j> {
    job: &'a mut Job<'j>,
    scene: Scene,
    /// The least that any navmesh was baked for.
    radius: f64,
    /// By the tag and the id of their sections.
    loaded: FxHashMap<(&'a str, &'a str), Navmesh>,
}

/// Where a node is, and the names of it and its parents, the nearest first.
type Place = (DAffine3, Vec<Rc<str>>);

impl<'a> Reader<'a, '_> {
    fn add(&mut self, object: Object, radius: f64) -> Result<()> {
        self.radius = self.radius.min(radius);
        self.scene.push(object, self.job)
    }

    fn add_nodes(&mut self, sections: &[Section<'a>]) -> Result<()> {
        let resources: FxHashMap<_, _> =
            sections.iter().filter_map(|section| Some(((section.tag, section.attribute("id")?), section))).collect();
        let mut places = FxHashMap::<String, Place>::default();
        for node in sections.iter().filter(|section| section.tag == "node") {
            self.job.files.spend(scene::PART_BYTES)?;
            let name = node.attribute("name").unwrap_or_default();
            let in_node = |error: Error| kit::in_file(&format!("the node `{name:.80}`"), error);
            let (above, names) =
                node.attribute("parent").and_then(|path| place_of(path, &places)).cloned().unwrap_or_default();
            // A plain `Node` has no place, and hands on none.
            let stands_apart = node.attribute("type") == Some("Node") || node.property(&["top_level"]) == Some("true");
            let transform = if stands_apart { DAffine3::IDENTITY } else { above } * transform(node).map_err(in_node)?;
            let enabled = node.property(&["enabled"]) != Some("false");
            if let Some(navmesh) = self.navmesh_of(node, &resources).map_err(in_node)? {
                let object = Object::new(name, navmesh.patches);
                let object = Object { aliases: names.clone(), transform: transform.into(), enabled, ..object };
                self.add(object, navmesh.radius)?;
            } else if node.attribute("type") == Some("NavigationLink3D") {
                let link = link(node, transform).map_err(in_node)?;
                self.job.draft.map.links.push(Link {
                    id: Some(name.into()).filter(|_| !name.is_empty()),
                    enabled,
                    ..link
                });
            }
            let path = match node.attribute("parent") {
                None => ".".into(),
                Some(".") => name.into(),
                Some(parent) => format!("{parent}/{name}"),
            };
            places.insert(path, (transform, scene::lineage(Some(name), &names)));
        }
        Ok(())
    }

    fn navmesh_of(
        &mut self,
        node: &Section<'a>,
        resources: &FxHashMap<(&str, &str), &Section>,
    ) -> Result<Option<Navmesh>> {
        let reference = node.property(&["navigation_mesh", "navmesh"]).unwrap_or_default();
        let Some(id) = text::calls(reference).next().map(|id| id.trim_matches('"')) else { return Ok(None) };
        let key = (if reference.starts_with("ExtResource") { "ext_resource" } else { "sub_resource" }, id);
        if let Some(navmesh) = self.loaded.get(&key) {
            return Ok(Some(navmesh.clone()));
        }
        let section = resources.get(&key).ok_or_else(|| Error::invalid("", format!("there is no {reference:.80}")))?;
        let navmesh = match section.attribute("path") {
            _ if section.attribute("type") != Some("NavigationMesh") => return Ok(None),
            Some(path) => external(path.trim_start_matches("res://"), self.job)?,
            None => navmesh(section, self.job)?,
        };
        self.loaded.insert(key, navmesh.clone());
        Ok(Some(navmesh))
    }
}

/// The place of the node at a path. The nodes inside an instanced scene are not listed, so the nearest that is stands in.
fn place_of<'p>(path: &str, places: &'p FxHashMap<String, Place>) -> Option<&'p Place> {
    let above = path.rmatch_indices('/').take(MOST_UNLISTED).map(|(end, _)| &path[..end]);
    [path].into_iter().chain(above).chain(["."]).find_map(|path| places.get(path))
}

fn main_resource<'s, 'a>(sections: &'s [Section<'a>]) -> Option<&'s Section<'a>> {
    let is_navmesh = sections.first()?.attribute("type") == Some("NavigationMesh");
    sections.iter().find(|section| is_navmesh && section.tag == "resource")
}

fn external(path: &str, job: &mut Job) -> Result<Navmesh> {
    let bytes = job.files.read("navigation mesh", path)?;
    let text = kit::any_text(&bytes);
    let sections = text::sections(&text).unwrap_or_default();
    let other = || Error::invalid("", "this is no `NavigationMesh` in text: save it as .tres");
    let navmesh = main_resource(&sections).ok_or_else(other).and_then(|resource| navmesh(resource, job));
    navmesh.map_err(|error| kit::in_file(path, error))
}

fn navmesh(resource: &Section, job: &Job) -> Result<Navmesh> {
    let numbers = numbers(resource, "vertices")?;
    let (vertices, []) = numbers.as_chunks() else {
        return Err(Error::invalid("", format!("`vertices` has {} numbers, and not three for each", numbers.len())));
    };
    let mut triangles = Vec::new();
    for (number, polygon) in text::calls(resource.property(&["polygons"]).unwrap_or_default()).enumerate() {
        budget::reserve(8 * polygon.len()).and(budget::grow(&mut triangles, polygon.len() / 2))?;
        let index = |text: &str| text.trim().parse().ok().filter(|&index: &u32| (index as usize) < vertices.len());
        // Godot's faces are clockwise.
        let corners: Option<Vec<u32>> = polygon.rsplit(',').filter(|_| !polygon.is_empty()).map(index).collect();
        let missing = || format!("polygon {number}, `{polygon:.80}`, is not among the {} vertices", vertices.len());
        triangles.extend(scene::fan(&corners.ok_or_else(|| Error::invalid("", missing()))?));
        scene::limit_triangles(triangles.len(), job.limits)?;
    }
    budget::reserve(size_of_val(vertices))?;
    let vertices = Rc::new(vertices.iter().copied().map(DVec3::from).collect());
    let radius = resource.property(&["agent_radius", "agent/radius"]).and_then(kit::number).filter(|it| *it >= 0.0);
    let patches = Rc::new([Patch { names: Vec::new(), vertices, triangles }]);
    Ok(Navmesh { patches, radius: radius.unwrap_or(DEFAULT_RADIUS) })
}

fn transform(node: &Section) -> Result<DAffine3> {
    // A 2D node's has six numbers.
    let Ok(numbers) = <[f64; 12]>::try_from(numbers(node, "transform")?) else { return Ok(DAffine3::IDENTITY) };
    let (rows, origin) = numbers.split_at(9);
    Ok(DAffine3::from_mat3_translation(DMat3::from_cols_slice(rows).transpose(), DVec3::from_slice(origin)))
}

fn link(node: &Section, transform: DAffine3) -> Result<Link> {
    let end = |key| {
        numbers(node, key).map(|it| transform.transform_point3(<[f64; 3]>::try_from(it).unwrap_or_default().into()))
    };
    let (from, to) = (end("start_position")?, end("end_position")?);
    Ok(Link {
        from_height: Some(from.y),
        to_height: Some(to.y),
        one_way: node.property(&["bidirectional"]) == Some("false"),
        from: Point::new(from.x, from.z),
        to: Point::new(to.x, to.z),
        ..Link::default()
    })
}

/// Those of a property such as `Vector3(1, 2, 3)`. None where it is left out.
fn numbers(section: &Section, key: &str) -> Result<Vec<f64>> {
    let list = text::calls(section.property(&[key]).unwrap_or_default()).next().filter(|list| !list.is_empty());
    budget::reserve(16 * list.map_or(0, |list| list.matches(',').count()))?;
    let wrong = |text: &str| Error::invalid("", format!("`{:.40}` in `{key}` is not a number", text.trim()));
    list.into_iter().flat_map(|list| list.split(',')).map(|text| kit::number(text).ok_or_else(|| wrong(text))).collect()
}
