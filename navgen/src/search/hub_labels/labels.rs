//! The hubs' trees, turned inside out and packed for queries.
//!
//! A pass's label lists the hubs that a path leaving by it may reach. It is grouped by the heading of the first step,
//! with the sharpest turn first, so a query reads only as far as its own path stays taut.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::graph::CornerGraph;
use super::tree::Tree;
use crate::bake::NONE;
use crate::lattice::low_bits;
use crate::mesh::{EdgeId, Mesh};
use crate::prefetch::prefetch_lines;
use crate::search::Stop;
use crate::search::tangency::{Heading, Pass};
use crate::visibility::sweep::{Hand, Turn};

/// The bytes that one node of a tree comes to, with its share of group headers.
pub(super) const BYTES_PER_NODE: usize = 22;

/// A hub's rank and the distance to it; or, before a group, its length with [`HEADER`], and its heading.
type Word = [u32; 2];

/// Above every rank.
const HEADER: u32 = 1 << 31;

/// Where a pass's label starts, above a bit for a newel and one for its hand.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label(u32);

const NEWEL: u32 = 2;

impl Label {
    #[inline(always)]
    pub fn hand(self) -> Hand {
        Pass(self.0).hand()
    }
}

/// The first words of a label, and the distance from an end of the path to the label's corner.
pub(super) type Run = (Range<usize>, u32);

/// A corner in sight of an eye, with the lattice steps and the heading from it to the eye.
#[derive(Clone, Copy, Default)]
pub(super) struct Seen {
    pub label: Label,
    pub offset: IVec2,
    pub heading: Heading,
}

impl Seen {
    #[inline]
    pub fn new(label: Label, offset: IVec2) -> Self {
        Self { label, offset, heading: Heading::near(offset.as_dvec2()) }
    }
}

/// A node of a hub's tree.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    /// Its place among the [corners](Mesh::corner_edges).
    pub corner: u32,
    /// The step that is one nearer to the hub, or [`NONE`].
    pub next: u32,
}

pub(super) struct Labels {
    /// The label of each pass, by the slot of its corner's edge.
    starts: Vec<[Label; 2]>,
    /// Labels one after another: the corner's own hub, its groups, and a header of length 0.
    words: Vec<Word>,
    /// For each word that names a hub, its index in `steps`.
    first_steps: Vec<u32>,
    pub steps: Vec<Step>,
    /// Each corner, with its level.
    points: Vec<(DVec2, i32)>,
    /// Whole units of distance in a unit of the plane. No path is more than 2^30 of them long, so sums are exact.
    pub scale: f64,
}

impl Labels {
    pub fn new(mesh: &Mesh, graph: &CornerGraph, trees: Vec<Tree>) -> Self {
        let furthest = trees.iter().flatten().fold(0.0, |furthest, node| node.distance.max(furthest));
        let scale = f64::from(1 << 30) / (furthest + 2.0 * mesh.frame().span());
        let points = graph.ids.iter().map(|&id| Stop::at_corner(mesh, id)).map(|it| (it.point, it.level)).collect();
        let (words, first_steps, steps) = Default::default();
        let mut labels =
            Self { starts: vec![Default::default(); mesh.edge_slots()], words, first_steps, steps, points, scale };

        // Each entry is a heading, a word and a step.
        let (mut entries, mut own) = (vec![Vec::new(); 2 * graph.len()], vec![([0; 2], 0); graph.len()]);
        for (rank, tree) in (0..).zip(trees) {
            let root = labels.steps.len() as u32;
            own[tree[0].pass.corner()] = ([rank, 0], root);
            labels.steps.push(Step { corner: tree[0].pass.corner() as u32, next: NONE });
            for node in &tree[1..] {
                let entry = (node.heading.reversed(), [rank, labels.whole(node.distance)], labels.steps.len() as u32);
                entries[node.pass.reversed().or_only(graph.is_newel[node.pass.corner()]).0 as usize].push(entry);
                labels.steps.push(Step { corner: node.pass.corner() as u32, next: root + node.parent });
            }
        }
        for (pass, entries) in (0..).map(Pass).zip(entries) {
            let (starts, is_newel) =
                (&mut labels.starts[mesh.edge_slot(graph.ids[pass.corner()])], graph.is_newel[pass.corner()]);
            let label = Label((labels.words.len() as u32) << 2 | if is_newel { NEWEL } else { pass.hand() as u32 });
            starts[pass.hand() as usize] = if pass == pass.or_only(is_newel) { label } else { starts[0] };
            labels.append(pass.hand(), own[pass.corner()], entries);
        }
        labels.words.shrink_to_fit();
        labels.first_steps.shrink_to_fit();
        labels.steps.shrink_to_fit();
        labels
    }

    fn append(&mut self, hand: Hand, own: (Word, u32), mut entries: Vec<(Heading, Word, u32)>) {
        let mut push = |word: Word, step: u32| {
            self.words.push(word);
            self.first_steps.push(step);
        };
        push(own.0, own.1);
        if let Some(&(reference, ..)) = entries.first() {
            entries.sort_by_key(|entry| std::cmp::Reverse(reference.turn_to(entry.0, hand)));
        }
        for group in entries.chunk_by(|a, b| a.0 == b.0) {
            push([HEADER | group.len() as u32, group[0].0.0], NONE);
            group.iter().for_each(|&(_, word, step)| push(word, step));
        }
        push([HEADER, 0], NONE);
    }

    #[inline]
    pub fn whole(&self, distance: f64) -> u32 {
        low_bits(distance * self.scale)
    }

    /// The label of a corner, for paths that pass it on `hand`.
    #[inline]
    pub fn of(&self, mesh: &Mesh, corner: EdgeId, hand: Hand) -> Label {
        self.starts[mesh.edge_slot(corner)][hand as usize]
    }

    /// A corner that a sweep from `eye` found.
    #[inline]
    pub fn seen(&self, mesh: &Mesh, eye: DVec2, turn: &Turn) -> Seen {
        Seen::new(self.of(mesh, EdgeId(turn.corner), turn.hand), ((eye - turn.point) / mesh.frame().step).as_ivec2())
    }

    /// The place of a label's corner in the order of hubs.
    #[inline]
    pub fn rank(&self, label: Label) -> usize {
        self.words[(label.0 >> 2) as usize][0] as usize
    }

    /// The number of a label's corner.
    #[inline]
    pub fn corner(&self, label: Label) -> u32 {
        self.steps[self.first_steps[(label.0 >> 2) as usize] as usize].corner
    }

    #[inline]
    pub fn stop(&self, corner: u32) -> Stop {
        let (point, level) = self.points[corner as usize];
        Stop { point, level, link: None }
    }

    /// Asks for the start of a label, ahead of reading it.
    #[inline(always)]
    pub fn prefetch(&self, label: Label) {
        prefetch_lines(self.words.as_ptr().wrapping_add((label.0 >> 2) as usize), 2);
    }

    /// The run that names the hubs which a taut path may reach after coming to a corner by a leg.
    #[inline(always)]
    pub fn read(&self, label: Label, arriving: Heading, length: f64) -> Run {
        let (first, hand) = ((label.0 >> 2) as usize, label.hand());
        let mut end = first + 1;
        loop {
            let [header, onward] = self.words[end];
            if (header == HEADER) | !(arriving.is_taut(Heading(onward), hand) | (label.0 & NEWEL != 0)) {
                return (first..end, self.whole(length));
            }
            end += 1 + (header ^ HEADER) as usize;
        }
    }

    /// Adds the run of every corner that a sweep from `eye` found.
    pub fn read_all(&self, mesh: &Mesh, eye: DVec2, turns: &[Turn], runs: &mut Vec<Run>) {
        runs.extend(turns.iter().map(|turn| {
            let leg = turn.point - eye;
            self.read(self.of(mesh, EdgeId(turn.corner), turn.hand), Heading::near(leg), leg.length())
        }));
    }

    /// The words of a run, with the headers among them.
    #[inline(always)]
    pub fn words(&self, run: Range<usize>) -> &[Word] {
        &self.words[run]
    }

    /// The hubs and distances in a run.
    #[inline]
    pub fn hubs(&self, run: Range<usize>) -> impl Iterator<Item = &Word> {
        self.words[run].iter().filter(|word| word[0] < HEADER)
    }

    /// The step at the corner whose label has this word, on the way to the hub that the word names.
    pub fn first_step(&self, word: usize) -> u32 {
        self.first_steps[word]
    }

    /// The corners from the one whose label has this word to the hub that the word names.
    #[inline]
    pub fn way_to_hub(&self, word: usize) -> impl Iterator<Item = Stop> + '_ {
        let first = self.steps.get(self.first_steps[word] as usize);
        std::iter::successors(first, |step| self.steps.get(step.next as usize)).map(|it| self.stop(it.corner))
    }

    pub fn hub_count(&self) -> usize {
        self.points.len()
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.starts[..])
            + size_of_val(&self.words[..])
            + size_of_val(&self.first_steps[..])
            + size_of_val(&self.steps[..])
            + size_of_val(&self.points[..])
    }
}
