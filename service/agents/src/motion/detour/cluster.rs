//! Bodies that stand too close to pass between are one obstacle, and a taut way round it bends only at its corners.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::toll::Tolls;
use crate::crowd::{COMPASS, Disc};

/// A crowd of more idle bodies than this is not worth going round.
const MOST_IDLE: usize = 200;
/// A corner sticks out past its neighbours by more than this share of its radius and the walker's.
const JUT: f64 = 1e-3;

/// The clusters that one search has met.
#[derive(Default)]
pub(super) struct Clusters<'a> {
    /// By a member's place in the roster, and whether only firm bodies count.
    numbers: FxHashMap<(u32, bool), usize>,
    corners: Vec<Vec<&'a Disc>>,
}

impl<'a> Clusters<'a> {
    /// The number of the cluster that a body is in. That of a firm body has only firm ones.
    pub fn number(&mut self, body: &'a Disc, tolls: &mut Tolls<'a>, most_work: u64) -> usize {
        let (is_firm, number) = (body.is_firm_against(tolls.disc), self.corners.len());
        let known = *self.numbers.entry((body.agent, is_firm)).or_insert(number);
        if known != number {
            return known;
        }
        let (mut members, mut corners, mut done) = (vec![body], Vec::new(), 0);
        while let Some(&member) = members.get(done).filter(|_| tolls.work < most_work) {
            if !is_firm && members.len() > MOST_IDLE {
                corners.clear();
                break;
            }
            let mut neighbors = tolls.too_close_to(member);
            neighbors.retain(|other| !is_firm || other.is_firm_against(tolls.disc));
            corners.extend(is_corner(member, &neighbors, tolls.disc.radius).then_some(member));
            members.extend(
                neighbors.into_iter().filter(|other| self.numbers.insert((other.agent, is_firm), number).is_none()),
            );
            done += 1;
        }
        self.corners.push(corners);
        number
    }

    pub fn corners(&self, number: usize) -> &[&'a Disc] {
        &self.corners[number]
    }
}

/// Whether a body sticks out past all its neighbours in some direction.
fn is_corner(body: &Disc, neighbors: &[&Disc], walker: f64) -> bool {
    let away: DVec2 = neighbors.iter().map(|other| (body.position - other.position).normalize_or_zero()).sum();
    let juts = |direction: DVec2| {
        let lead = |other: &&Disc| direction.dot(body.position - other.position) + body.radius - other.radius;
        neighbors.iter().all(|other| lead(other) > JUT * (body.radius + walker))
    };
    COMPASS.into_iter().chain(away.try_normalize()).any(juts)
}
