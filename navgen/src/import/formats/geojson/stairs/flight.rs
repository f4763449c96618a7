//! A flight of stairs, as two halves on two levels that meet along a join.

use glam::DVec2;

use super::super::frame::Plane;
use super::super::kit::{Figure, Item, Job, Role};
use super::site::{Segment, Site};
use crate::Result;

/// The depth of the gap that makes each floor end at the join, in metres.
pub(super) const GAP: f64 = 0.05;
/// The room that a person needs to pass a flight, or to step onto it.
pub(super) const PASSAGE: f64 = 0.7;

pub(super) struct Flight {
    /// The join.
    pub edge: Segment,
    /// The lower half, and the upper.
    pub halves: [Half; 2],
    /// Whether it brings its own floor. If not, it is in a stairwell that the file draws.
    pub is_built: bool,
}

pub(super) struct Half {
    /// From the join to the end of the straight part.
    pub reach: DVec2,
    /// The rest of the way to the floor, from that end on.
    pub approach: Vec<DVec2>,
    pub has_rails: bool,
    /// The part of a stairwell past the join, where nothing else on this level leads.
    pub void: Option<geo::Polygon>,
}

impl Flight {
    fn middle(&self) -> DVec2 {
        self.edge[0].midpoint(self.edge[1])
    }

    /// The box that the join sweeps as it moves from one offset to another.
    fn sweep(&self, from: DVec2, to: DVec2) -> [DVec2; 4] {
        let [left, right] = self.edge;
        [left + from, right + from, right + to, left + to]
    }

    fn beyond(half: &Half, depth: f64) -> DVec2 {
        half.reach.normalize() * -depth
    }

    fn rails(&self, half: &Half) -> Vec<Segment> {
        self.edge.iter().filter(|_| half.has_rails).map(|end| [*end, end + half.reach]).collect()
    }

    /// The middle line of a half, and its walls.
    fn lines(&self, half: &Half) -> (Vec<Segment>, Vec<Segment>) {
        // From inside the gap, so that it crosses any other join on the same line.
        let start = self.middle() + Self::beyond(half, GAP / 4.0);
        let way: Vec<_> =
            [start, self.middle() + half.reach].into_iter().chain(half.approach.iter().copied()).collect();
        let [a, b, c, d] = self.sweep(DVec2::ZERO, Self::beyond(half, GAP));
        (way.windows(2).map(|step| [step[0], step[1]]).collect(), [self.rails(half), vec![[a, b], [c, d]]].concat())
    }

    pub fn fits(&self, levels: &[i32], site: &Site) -> bool {
        self.halves.iter().zip(levels).all(|(half, level)| {
            let (way, walls) = self.lines(half);
            site.has_room(&way, &walls, *level)
        })
    }

    /// Whether the floor of `level` goes on past one side of a half.
    pub fn is_passed(&self, half: &Half, level: i32, site: &Site) -> bool {
        let [left, right] = self.edge;
        [(left, left - right), (right, right - left)].into_iter().any(|(end, outward)| {
            let beside = end + outward.normalize() * PASSAGE;
            let passage = [beside + half.reach * 0.9, beside + Self::beyond(half, PASSAGE)];
            site.is_floor(passage[0], level) && site.is_floor(beside, level) && site.leads_to_floor(passage, level)
        })
    }

    /// Whether there is floor of `level` behind the gap that ends a half.
    pub fn backs_onto_floor(&self, half: &Half, level: i32, site: &Site) -> bool {
        site.is_floor(self.middle() + Self::beyond(half, 2.0 * GAP), level)
    }

    pub fn add<'a>(
        &self,
        levels: &'a [i32],
        item: Item,
        plane: Plane,
        site: &mut Site<'a>,
        job: &mut Job,
    ) -> Result<()> {
        job.files.spend(item.bytes_in_copies(2))?;
        let in_file = |points: &[DVec2]| points.iter().map(|at| plane.in_file(*at)).collect::<Vec<_>>();
        for (half, level) in self.halves.iter().zip(levels) {
            let (way, walls) = self.lines(half);
            site.claim(&way, &walls, level);
            let mut add = |figure, role| job.draft.add(figure, &Role { level: *level, ..role }, Item::default());
            let sweep = |from, to| Figure::Polygon(vec![in_file(&self.sweep(from, to))]);
            let wall = Role { obstacle: true, see_through: true, ..Role::default() };
            add(sweep(DVec2::ZERO, Self::beyond(half, GAP)), wall.clone())?;
            if let Some(void) = &half.void {
                add(Figure::Polygon(plane.rings(void)), wall.clone())?;
            }
            // So that `avoid` can name them.
            add(sweep(DVec2::ZERO, half.reach), Role { area: Some("stairs".into()), ..Role::default() })?;
            if self.is_built {
                add(sweep(Self::beyond(half, GAP / 2.0), half.reach), Role::floor(0))?;
                let start = self.middle() + half.reach - half.reach.clamp_length_max(PASSAGE) / 2.0;
                let points = in_file(&[&[start, self.middle() + half.reach], &half.approach[..]].concat());
                add(Figure::Line { points, width: self.edge[0].distance(self.edge[1]) * plane.meter }, Role::floor(0))?;
            }
            for rail in self.rails(half) {
                add(Figure::Line { points: in_file(&rail), width: 0.0 }, wall.clone())?;
            }
        }
        job.draft.add_join(&in_file(&self.edge), [levels[0], levels[1]], &[], item)
    }
}
