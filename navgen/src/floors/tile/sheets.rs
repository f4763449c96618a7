//! Gathers a tile's plots into its sheets.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;

use super::contacts::Contacts;
use super::{Plot, Relief, Sheet, SheetJoin, Tile, Vote, outline};
use crate::Result;
use crate::floors::banks::Bank;
use crate::floors::layers::Relations;
use crate::floors::lists::Lists;
use crate::floors::rules::{Rules, TOUCH};
use crate::floors::scene::{Scene, range};
use crate::geometry::{Bounds, Ring, ring_sides, segment_distance};
use crate::lattice::{Segment, key, offset};

/// How many of a sheet's plots and sides are asked whether it is inside a solid.
const VOTERS: usize = 6;

pub(super) fn gather(
    mut plots: Vec<Plot>,
    sheet_of: &[u32],
    relations: &Relations,
    contacts: &Contacts,
    relief: Relief,
    (scene, square, rules): (&Scene, Bounds, &Rules),
) -> Result<Tile> {
    let count = sheet_of.iter().max().map_or(0, |&last| last as usize + 1);
    let sheets_of = |plots: [u32; 2]| plots.map(|plot| sheet_of[plot as usize]);
    let between = |pairs: &mut dyn Iterator<Item = &[u32; 2]>| {
        let mut pairs: Vec<[u32; 2]> = pairs.map(|&plots| sheets_of(plots)).filter(|[a, b]| a != b).collect();
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    };
    let joins = contacts.walks.iter().map(|walk| SheetJoin { ends: walk.ends, sheets: sheets_of(walk.plots) });
    let joins = merged(joins.filter(|join| join.sheets[0] != join.sheets[1]).collect());
    let members = Lists::new(count, (0..).zip(sheet_of).map(|(plot, &sheet)| [sheet, plot]));
    let joins_of = Lists::new(count, (0..).zip(&joins).flat_map(|(index, join)| join.sheets.map(|it| [it, index])));
    let mut sheets = Vec::with_capacity(count);
    for number in 0..count as u32 {
        let members = members.of(number);
        let own = || members.iter().map(|&plot| &plots[plot as usize]);
        let (heights, mut vote, mut areas) =
            (range(own().flat_map(|plot| plot.heights)), Vote::default(), areas(own())?);
        let mut largest: Vec<&Plot> = own().collect();
        largest.sort_by(|a, b| b.area.total_cmp(&a.area));
        let is_roofed = largest.iter().take(VOTERS).all(|plot| vote.look_up(scene, plot.heart, plot.face, rules));
        let mut rings: Vec<Ring> =
            members.iter().flat_map(|&it| std::mem::take(&mut plots[it as usize].rings)).collect();
        if members.len() > 1 {
            rings = outline::unite(&rings)?;
        }
        let joins: Vec<Segment> = joins_of.of(number).iter().map(|&join| joins[join as usize].ends).collect();
        outline::simplify(&mut rings, square, &joins);
        areas.iter_mut().filter(|area| area.1.is_empty()).for_each(|area| area.1 = rings.clone());
        if is_roofed {
            for side in longest_sides(&rings, square) {
                let floor = relief.height_near(side[0].midpoint(side[1]), rules.crack, number);
                floor.into_iter().for_each(|height| vote.look_out(scene, side, height, rules));
            }
        }
        sheets.push(Sheet { bounds: Bounds::of(rings.iter().flatten().copied()), rings, areas, heights, vote });
    }
    let relations = Relations {
        joined: Vec::new(),
        stacked: between(&mut relations.stacked.iter()),
        apart: between(&mut relations.apart.iter().chain(&relations.joined)),
    };
    let rim = contacts.rim.iter().map(|bank| Bank { owner: sheet_of[bank.owner as usize], ..*bank }).collect();
    Ok(Tile { sheets, relations, joins, rim, relief })
}

/// The region of each type among a sheet's plots. One that is the whole sheet is left empty.
fn areas<'a>(plots: impl ExactSizeIterator<Item = &'a Plot<'a>>) -> Result<Vec<(Arc<str>, Vec<Ring>)>> {
    let (count, mut by_type) = (plots.len(), BTreeMap::<Arc<str>, Vec<&Plot>>::new());
    for plot in plots {
        plot.face.part.area_type.iter().for_each(|name| by_type.entry(name.clone()).or_default().push(plot));
    }
    let mut areas = Vec::new();
    for (name, plots) in by_type {
        if plots.len() == count {
            return Ok(vec![(name, Vec::new())]);
        }
        let rings: Vec<Ring> = plots.iter().flat_map(|plot| plot.rings.iter().cloned()).collect();
        // It reaches past the walls, so that no sliver of plain floor is left along them.
        let rings = offset::grow(outline::unite(&rings)?, TOUCH);
        areas.extend((!rings.is_empty()).then_some((name, rings)));
    }
    Ok(areas)
}

fn longest_sides(rings: &[Ring], square: Bounds) -> Vec<Segment> {
    let is_inner = |[a, b]: &Segment| !(a.max(*b).cmpeq(square.min) | a.min(*b).cmpeq(square.max)).any();
    let mut sides: Vec<Segment> = rings.iter().flat_map(|ring| ring_sides(ring)).filter(is_inner).collect();
    sides.sort_by_key(|[a, b]| std::cmp::Reverse(a.distance_squared(*b) as u64));
    sides.truncate(VOTERS);
    sides
}

/// Makes one join of those that go on from each other in a straight line.
pub(crate) fn merged(mut joins: Vec<SheetJoin>) -> Vec<SheetJoin> {
    for join in joins.iter_mut().filter(|join| join.sheets[0] > join.sheets[1]) {
        join.sheets.reverse();
        join.ends.reverse();
    }
    let heading = |join: &SheetJoin| {
        let along: DVec2 = join.ends[1] - join.ends[0];
        let axis = along.abs().max_position();
        (axis, along[axis] > 0.0, (join.ends[0][axis] * along[axis].signum()) as i32)
    };
    joins.sort_by_key(|join| (join.sheets, heading(join), key(join.ends[0])));
    let mut merged: Vec<SheetJoin> = Vec::new();
    for join in joins {
        let goes_on = |last: &&mut SheetJoin| {
            let is_straight = |point: DVec2| segment_distance(point, last.ends[0], join.ends[1]) <= 0.5;
            last.ends[1].distance(join.ends[0]) <= TOUCH && is_straight(last.ends[1]) && is_straight(join.ends[0])
        };
        match merged.iter_mut().rev().take(8).take_while(|last| last.sheets == join.sheets).find(goes_on) {
            Some(last) => last.ends[1] = join.ends[1],
            None => merged.push(join),
        }
    }
    merged
}
