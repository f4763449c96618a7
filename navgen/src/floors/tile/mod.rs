//! From the faces about one tile to its floors.
//!
//! 1. [`risers`]: count low steep faces as floor.
//! 2. [`patches`]: gather the floor faces by plane, and bridge their [`cracks`].
//! 3. [`exposure`]: take from each patch what is in the way above it, as far as [`light`] finds that
//!    it matters. What is left falls into *plots*.
//! 4. [`solids`]: drop the plots that are inside something.
//! 5. [`contacts`]: find how plots meet, and flood them into *sheets* that never lie over themselves.
//! 6. [`outline`]: unite each sheet's plots.

mod contacts;
mod cracks;
mod exposure;
mod light;
mod outline;
mod patches;
mod relief;
mod risers;
mod sheets;
mod solids;
mod walls;
mod work;

use std::sync::Arc;

use earcut::Earcut;
use glam::{DVec2, DVec3};

pub(super) use self::contacts::Facet;
use self::contacts::{Contact, Contacts};
use self::cracks::Aprons;
use self::exposure::Exposure;
pub(super) use self::exposure::within;
use self::patches::Patches;
pub(super) use self::relief::{Bend, Crease, GRAZE, Relief, Tread};
pub(super) use self::sheets::merged;
pub(super) use self::solids::Vote;
use self::work::Work;
use super::banks::Bank;
use super::boxes::{BoxTree, Cuboid};
use super::layers::{Relations, layers};
use super::part::{Role, pinned};
use super::rules::Rules;
use super::scene::{Face, Plane, Scene, range};
use super::sets::Sets;
use crate::geometry::{Bounds, Ring};
use crate::lattice::Segment;
use crate::{Cancel, Result};

/// An island is no floor if it is smaller than a square of this many footholds, or narrower than one.
const LEAST_ISLAND: f64 = 4.0;
/// The plot or the sheet of what has been dropped.
const DROPPED: u32 = u32::MAX;

/// The floors of one tile, in lattice steps. Numbers of floors in it are those of its sheets.
#[derive(Default)]
pub(super) struct Tile {
    pub sheets: Vec<Sheet>,
    /// `joined` is left empty: sheets of one tile are on different levels where they meet.
    pub relations: Relations,
    pub joins: Vec<SheetJoin>,
    /// The sides on its border.
    pub rim: Vec<Bank>,
    pub relief: Relief,
}

/// Connected floor that does not lie over itself.
pub(super) struct Sheet {
    pub rings: Vec<Ring>,
    pub areas: Vec<(Arc<str>, Vec<Ring>)>,
    pub bounds: Bounds,
    /// The least and the greatest.
    pub heights: [f64; 2],
    pub vote: Vote,
}

/// A segment along which two sheets are one surface.
#[derive(Clone, Copy)]
pub(super) struct SheetJoin {
    pub ends: Segment,
    pub sheets: [u32; 2],
}

/// Connected floor in one plane.
struct Plot<'a> {
    /// The outline, and then its holes.
    rings: Vec<Ring>,
    plane: Plane,
    heights: [f64; 2],
    area: f64,
    /// A lattice point well inside it.
    heart: DVec3,
    /// One of the faces that it is from.
    face: &'a Face<'a>,
}

impl Tile {
    pub fn bake(mut scene: Scene, square: Bounds, rules: &Rules, cancel: &Cancel) -> Result<Self> {
        let mut work = Work::new(scene.faces.len(), cancel);
        risers::admit(&mut scene, square, rules);
        let window = square.grown(2.0 * rules.crack);
        let patches = Patches::new(&scene, window, rules);
        let mut exposure = Exposure::new(&scene, &patches, square, rules);
        let mut banks = Vec::new();
        let shadows: Vec<_> = (0..patches.all.len() as u32)
            .map(|it| work.check(square, rules).map(|()| exposure.survey(it, &mut banks, &mut work)))
            .collect::<Result<_>>()?;
        let aprons = Aprons::new(&patches, banks, rules, &mut work);
        let (mut plots, mut facets, mut triangulator) = (Vec::new(), Vec::new(), Triangulator::default());
        for ((number, patch), shadows) in (0..).zip(&patches.all).zip(shadows) {
            for rings in shadows.map_or(Vec::new(), |shadows| exposure.cut(number, shadows, &aprons, &mut work)) {
                let first = facets.len();
                triangulator.add(&rings, plots.len() as u32, &mut facets);
                let plot = Plot::new(rings, &facets[first..], patch.plane, &patch.seed);
                match plot.filter(|plot| !solids::encloses(&scene, plot.heart, plot.face, rules)) {
                    Some(plot) => plots.push(plot),
                    None => facets.truncate(first),
                }
            }
            work.check(square, rules)?;
        }
        let mut contacts = Contacts::new(&plots, square, rules, &mut work);
        drop_specks(&mut plots, &mut facets, &mut contacts, rules);
        let cuboid = |it: &Facet| Cuboid::of(it.plan().map(|at| at.extend(plots[it.plot as usize].plane.at(at))));
        let tree = BoxTree::new(facets.iter().map(cuboid));
        let relations = Relations {
            joined: contacts.walks.iter().map(|walk| walk.plots).collect(),
            stacked: contacts::stacked(&plots, &facets, &tree, rules, &mut work),
            apart: std::mem::take(&mut contacts.cliffs),
        };
        work.check(square, rules)?;
        let sheet_of = layers(&plots.iter().map(|plot| plot.heights[0]).collect::<Vec<_>>(), &relations).of_floor;
        let relief = Relief::new(&plots, &sheet_of, facets, tree, &contacts, rules);
        sheets::gather(plots, &sheet_of, &relations, &contacts, relief, (&scene, square, rules))
    }

    pub fn memory(&self) -> usize {
        let rings =
            self.sheets.iter().flat_map(|sheet| sheet.rings.iter().chain(sheet.areas.iter().flat_map(|it| &it.1)));
        rings.map(|ring| size_of::<Ring>() + size_of_val(&ring[..])).sum::<usize>()
            + size_of_val(&self.sheets[..])
            + size_of_val(&self.rim[..])
            + size_of_val(&self.joins[..])
            + self.relief.memory()
    }
}

impl<'a> Plot<'a> {
    fn new(rings: Vec<Ring>, facets: &[Facet], plane: Plane, face: &'a Face<'a>) -> Option<Self> {
        let largest = facets.iter().max_by(|a, b| a.area().total_cmp(&b.area()))?;
        let heart = pinned(largest.plan().iter().sum::<DVec2>() / 3.0);
        let (heights, area) = (range(rings[0].iter().map(|&it| plane.at(it))), facets.iter().map(Facet::area).sum());
        Some(Self { rings, plane, heights, area, heart: heart.extend(plane.at(heart)), face })
    }
}

#[derive(Default)]
struct Triangulator {
    earcut: Earcut<f64>,
    points: Vec<[f64; 2]>,
    holes: Vec<u32>,
    corners: Vec<u32>,
}

impl Triangulator {
    fn add(&mut self, rings: &[Ring], plot: u32, facets: &mut Vec<Facet>) {
        self.points.clear();
        self.holes.clear();
        for ring in rings {
            self.holes.push(self.points.len() as u32);
            self.points.extend(ring.iter().map(|point| point.to_array()));
        }
        self.earcut.earcut(self.points.iter().copied(), &self.holes[1..], &mut self.corners);
        for corners in self.corners.chunks_exact(3) {
            let mut facet =
                Facet { corners: [0, 1, 2].map(|at| DVec2::from(self.points[corners[at] as usize]).as_ivec2()), plot };
            if facet.area() < 0.0 {
                facet.corners.reverse();
            }
            facets.extend((facet.area() > 0.0).then_some(facet));
        }
    }
}

/// Drops the islands that are wholly in the tile and too small for a foot, such as the tops of railings.
fn drop_specks(plots: &mut Vec<Plot>, facets: &mut Vec<Facet>, contacts: &mut Contacts, rules: &Rules) {
    let mut islands = Sets::new(plots.len());
    contacts.walks.iter().for_each(|walk| islands.unite(walk.plots[0], walk.plots[1]));
    let (island_of, count) = islands.numbered();
    let (mut areas, mut borders) = (vec![0.0; count], vec![0.0; count]);
    for (plot, &island) in plots.iter().zip(&island_of) {
        areas[island as usize] += if plot.face.part.role == Role::Level { plot.area } else { f64::INFINITY };
        borders[island as usize] += plot.rings.iter().map(|ring| outline::perimeter(ring)).sum::<f64>();
    }
    for Contact { ends: [a, b], plots } in &contacts.walks {
        borders[island_of[plots[0] as usize] as usize] -= 2.0 * a.distance(*b);
    }
    contacts.rim.iter().for_each(|bank| areas[island_of[bank.owner as usize] as usize] = f64::INFINITY);
    let is_kept = |island: usize| {
        areas[island] >= (LEAST_ISLAND * rules.foothold()).powi(2).max(borders[island] * rules.foothold() / 2.0)
    };
    let mut next = 0..;
    let numbers = island_of.iter().map(|&island| is_kept(island as usize).then(|| next.next()).flatten());
    let numbers: Vec<u32> = numbers.map(|number| number.unwrap_or(DROPPED)).collect();
    let renumber = |plot: &mut u32| {
        *plot = numbers[*plot as usize];
        *plot != DROPPED
    };
    let mut old = numbers.iter();
    plots.retain(|_| old.next() != Some(&DROPPED));
    facets.retain_mut(|facet| renumber(&mut facet.plot));
    contacts.walks.retain_mut(|walk| walk.plots.iter_mut().all(renumber));
    contacts.cliffs.retain_mut(|pair| pair.iter_mut().all(renumber));
    contacts.rim.retain_mut(|bank| renumber(&mut bank.owner));
}
