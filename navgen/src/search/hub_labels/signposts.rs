//! For small convex parts of the mesh, the hubs that a path from there may reach, and the corners to head for.
//!
//! A signpost is the [beams](super::beams) on such a part and their corners' labels, merged, and less all that can never be
//! shortest from there. A query then runs once down each of two short lists. The method is known as Euclidean hub labelling.

use std::cell::RefCell;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::{DVec2, IVec2};

use super::Index;
use super::beams::Beam;
use crate::geometry::Ring;
use crate::lattice::low_bits;
use crate::mesh::PolygonId;
use crate::prefetch::prefetch_lines;
use crate::search::divider::{Divider, left_of};
use crate::search::tangency::Heading;
use crate::{Cancel, Result, budget, parallel};

/// The bits that number the signs of a post. One with more signs or beams is left empty.
const SIGN_BITS: u32 = 10;
const MOST_SIGNS: usize = 1 << SIGN_BITS;
const MOST_BEAMS: usize = 1 << u8::BITS;
/// A sum has the numbers of two signs, then their distance, then the query's stamp.
const DISTANCE_SHIFT: u32 = 2 * SIGN_BITS;
const STAMP_SHIFT: u32 = DISTANCE_SHIFT + 34;
/// The distance to a corner that is out of sight, which is more than any path is long.
const UNSEEN: u64 = 1 << (DISTANCE_SHIFT + u32::BITS);
/// Beams are cut this many lattice steps wide of their edges.
const SLACK: f64 = 2.0;
/// A sign is left out only where another way is shorter by this many lattice steps.
const SURELY_SHORTER: f64 = 64.0;
/// Each sign is held against so many of the best for its hub.
const RIVALS: usize = 6;
/// After so many lines of a list, a processor fetches the rest by itself.
const LINES_AHEAD: usize = 4;

/// The way to a hub by the corner of a beam.
#[derive(Clone, Copy)]
struct Sign {
    hub: u16,
    beam: u8,
    /// From that corner.
    distance: u32,
    /// The first of the [steps](Index::steps) from there.
    step: u32,
}

pub(crate) struct Signposts {
    /// Where each post's beams and signs start.
    starts: Vec<[u32; 2]>,
    beams: Vec<Beam>,
    signs: Vec<Sign>,
    hub_count: usize,
    /// The labels' units of distance in a lattice step.
    scale: f64,
}

/// Buffers that a thread keeps between queries.
struct Scratch {
    /// The distance to each beam's corner.
    to_corners: [u64; MOST_BEAMS],
    /// The least sum for each hub. Stamps fall, so older sums lose to any new one and need no clearing.
    hubs: Vec<u64>,
    stamp: u64,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> =
        const { RefCell::new(Scratch { to_corners: [0; MOST_BEAMS], hubs: Vec::new(), stamp: 0 }) };
}

impl Signposts {
    /// One for each convex part of a polygon. `None` where they would take more than `budget` bytes.
    pub fn new(index: &Index, parts: &[(PolygonId, Ring)], budget: usize, cancel: &Cancel) -> Result<Option<Self>> {
        let (hub_count, bytes) = (index.labels.hub_count(), AtomicUsize::new(size_of::<[u32; 2]>()));
        if u16::try_from(hub_count).is_err() {
            return Ok(None);
        }
        let by_polygon: Vec<_> = parts.chunk_by(|a, b| a.0 == b.0).collect();
        let posts = parallel::map(&by_polygon, |parts| {
            let (beams, mut posts) = (index.beams.on(index.mesh.polygon_slot(parts[0].0)), Vec::new());
            for (_, outline) in parts.iter().take_while(|_| bytes.load(Ordering::Relaxed) <= budget) {
                let (beams, signs) = post(index, &beams, outline).unwrap_or_default();
                let size = size_of::<[u32; 2]>() + size_of_val(&beams[..]) + size_of_val(&signs[..]);
                bytes.fetch_add(size, Ordering::Relaxed);
                posts.push((beams, signs));
                cancel.check()?;
            }
            Ok(posts)
        })?;
        let bytes = bytes.into_inner();
        if bytes > budget {
            return Ok(None);
        }
        budget::reserve(bytes)?;
        let (beams, signs): (Vec<Vec<Beam>>, Vec<Vec<Sign>>) = posts.into_iter().flatten().unzip();
        let mut starts = vec![[0; 2]; parts.len() + 1];
        for (post, (beams, signs)) in beams.iter().zip(&signs).enumerate() {
            starts[post + 1] = [starts[post][0] + beams.len() as u32, starts[post][1] + signs.len() as u32];
        }
        let scale = index.labels.scale * index.mesh.frame().step;
        Ok(Some(Self { starts, beams: beams.concat(), signs: signs.concat(), hub_count, scale }))
    }

    /// The first step from each end of the shortest way that bends. Each of the `eyes` is a lattice point in the part of its
    /// post, and well inside the polygon. `None` where there is no way, or a post is empty.
    #[inline]
    pub fn meet(&self, posts: [u32; 2], eyes: [IVec2; 2]) -> Option<[u32; 2]> {
        let [(first_beams, outward), (last_beams, inward)] = [self.post(posts[0]), self.post(posts[1])];
        let least = SCRATCH.with_borrow_mut(|Scratch { to_corners, hubs, stamp }| {
            if *stamp == 0 || hubs.len() < self.hub_count {
                *stamp = u64::MAX >> STAMP_SHIFT;
                *hubs = vec![*stamp << STAMP_SHIFT; self.hub_count.max(hubs.len())];
            }
            *stamp -= 1;
            let (zero, hubs) = (*stamp << STAMP_SHIFT, &mut hubs[..]);
            let by = |sign: &Sign, to_corners: &[u64; MOST_BEAMS]| {
                to_corners[usize::from(sign.beam)] + (u64::from(sign.distance) << DISTANCE_SHIFT)
            };
            self.look(first_beams, eyes[0], to_corners);
            for (number, sign) in (zero..).zip(outward) {
                let known = &mut hubs[usize::from(sign.hub)];
                *known = (*known).min(by(sign, to_corners) + number);
            }
            self.look(last_beams, eyes[1], to_corners);
            let through = |(number, sign): (u64, &Sign)| {
                hubs[usize::from(sign.hub)] + by(sign, to_corners) + (number << SIGN_BITS)
            };
            (0..).zip(inward).map(through).fold(zero + UNSEEN, u64::min) - zero
        });
        let number = |shift: u32| (least >> shift) as usize % MOST_SIGNS;
        (least < UNSEEN).then(|| [outward[number(0)].step, inward[number(SIGN_BITS)].step])
    }

    /// Starts to fetch a post.
    #[inline(always)]
    pub fn prefetch(&self, post: u32) {
        let (beams, signs) = self.post(post);
        prefetch_lines(beams.as_ptr(), LINES_AHEAD);
        prefetch_lines(signs.as_ptr(), LINES_AHEAD);
    }

    #[inline]
    fn post(&self, post: u32) -> (&[Beam], &[Sign]) {
        let [first, end] = [self.starts[post as usize], self.starts[post as usize + 1]];
        (&self.beams[first[0] as usize..end[0] as usize], &self.signs[first[1] as usize..end[1] as usize])
    }

    #[inline(always)]
    fn look(&self, beams: &[Beam], eye: IVec2, to_corners: &mut [u64; MOST_BEAMS]) {
        for (beam, to_corner) in beams.iter().zip(to_corners) {
            let offset = (eye - beam.corner).as_dvec2();
            let distance = u64::from(low_bits(offset.length() * self.scale)) << DISTANCE_SHIFT;
            *to_corner = distance + UNSEEN * u64::from(!beam.holds(Heading::near(offset)));
        }
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.beams[..]) + size_of_val(&self.signs[..])
    }
}

/// Where a beam falls on a part. All of it is on the lattice.
struct Spot {
    beam: Beam,
    corner: DVec2,
    /// The beam is on the left of both.
    edges: [Divider; 2],
    outline: Ring,
    /// The point of that which is nearest to the corner, and the direction to its middle.
    nearest: DVec2,
    outward: DVec2,
}

impl Spot {
    fn new(beam: Beam, part: &[DVec2]) -> Option<Self> {
        let (corner, direction) = (beam.corner.as_dvec2(), |turn: u32| beam.heading(turn).direction());
        let edges = [direction(0), -direction(beam.width)].map(|it| Divider::along(corner, it));
        let front = Divider::along(corner, -direction(beam.width / 2).perp());
        let outline = left_of(&[edges[0], edges[1], front].map(|it| it.widened(SLACK)), part)?;
        let by_distance = |a: &DVec2, b: &DVec2| a.distance_squared(corner).total_cmp(&b.distance_squared(corner));
        let nearest = outline.iter().copied().min_by(by_distance)?;
        let outward = (outline.iter().sum::<DVec2>() / outline.len() as f64 - corner).normalize_or_zero();
        Some(Self { beam, corner, edges, outline, nearest, outward })
    }

    /// The two most unlike headings in which a path from it can come to the corner.
    fn arrivals(&self) -> [Heading; 2] {
        let (width, middle) = (i64::from(self.beam.width), self.beam.heading(self.beam.width / 2));
        let turns = self.outline.iter().flat_map(|&point| {
            let turn = width / 2 + i64::from(Heading::near(point - self.corner).0.wrapping_sub(middle.0) as i32);
            // Close to the corner a heading says nothing.
            if point.distance(self.corner) < 8.0 * SLACK { [0, width] } else { [turn - 1, turn + 1] }
        });
        let (least, most) = turns.fold((width, 0), |(least, most), turn| (turn.min(least), turn.max(most)));
        [least, most].map(|turn| self.beam.heading(turn.clamp(0, width) as u32).reversed())
    }

    /// Whether from all of it the way to a `rival` spot's corner is less than `lead` longer than that to its own.
    fn is_beaten_by(&self, rival: &Self, lead: f64) -> bool {
        let is_lit = self.outline.iter().all(|&point| rival.edges.iter().all(|edge| edge.side(point) > 0.0));
        let by = if is_lit { rival.corner } else { rival.nearest };
        // The left side is convex and the right one linear, so the outline's corners speak for all of it.
        let most = lead - by.distance(rival.corner) - SURELY_SHORTER;
        self.outline.iter().all(|&point| point.distance(by) < most + self.outward.dot(point - self.corner))
    }
}

fn post(index: &Index, beams: &[Beam], outline: &[DVec2]) -> Option<(Vec<Beam>, Vec<Sign>)> {
    let Index { mesh, labels, .. } = index;
    let part: Ring = outline.iter().map(|&point| mesh.frame().to_lattice(point)).collect();
    let spots: Vec<Spot> = beams.iter().filter_map(|&beam| Spot::new(beam, &part)).collect();

    // Each is a hub, the steps from a corner to it, that corner's spot and the word.
    let (mut ways, scale) = (Vec::new(), labels.scale * mesh.frame().step);
    for (number, spot) in spots.iter().enumerate() {
        let [one, other] = spot.arrivals().map(|arriving| labels.read(spot.beam.label, arriving, 0.0).0);
        let words = (one.start..one.end.max(other.end)).map(|word| (labels.words(word..word + 1)[0], word));
        let hubs = words.filter(|&([hub, _], _)| (hub as usize) < labels.hub_count());
        ways.extend(hubs.map(|([hub, distance], word)| (hub, f64::from(distance) / scale, number, word)));
    }
    let middle = part.iter().sum::<DVec2>() / part.len() as f64;
    ways.sort_by_cached_key(|&(hub, steps, spot, _)| (hub, (steps + spots[spot].corner.distance(middle)) as u64));

    let (mut kept, mut signs, mut numbers) = (Vec::new(), Vec::new(), vec![None; spots.len()]);
    for to_hub in ways.chunk_by(|a, b| a.0 == b.0) {
        for (place, &(hub, steps, spot, word)) in to_hub.iter().enumerate() {
            let mut rivals = to_hub[..place.min(RIVALS)].iter();
            if !rivals.any(|rival| spots[spot].is_beaten_by(&spots[rival.2], steps - rival.1)) {
                let beam = *numbers[spot].get_or_insert_with(|| {
                    kept.push(spots[spot].beam);
                    kept.len() - 1
                });
                let (distance, step) = (labels.words(word..word + 1)[0][1], labels.first_step(word));
                signs.push(Sign { hub: hub as u16, beam: u8::try_from(beam).ok()?, distance, step });
            }
        }
    }
    (signs.len() <= MOST_SIGNS).then_some((kept, signs))
}
