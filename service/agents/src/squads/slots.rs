//! Sets a formation down on free ground.

use glam::DVec2;
use navgen::Navigator;
use navgen::mesh::Place;
use rstar::RTree;
use rstar::primitives::GeomWithData;
use rustc_hash::FxHashSet;

use crate::line_of_sight::walk_straight;
use crate::navigation::{Navigation, Spot};

/// A slot that cannot be seen from the centre is with the rest if the way there is at most this many times the
/// distance, and this many spacings more.
const ROUNDABOUT: [f64; 2] = [1.5, 4.0];
/// The places that are found for each member to move a slot to.
const SPARES: usize = 12;
/// One that is moved keeps this share of the spacing from the others or, with no room for that, this many radii.
const MOVED: f64 = 0.85;
const TIGHTEST: f64 = 2.3;
/// Two slots are too close within this share of the radii that they have room for.
const CROWDED: f64 = 0.95;

/// Where one member stands in the end.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub spot: Spot,
    /// The radius that it has room for. It is 0 where no room was found, and the member packs in where it can.
    pub room: f64,
}

type Filed<T> = GeomWithData<[f64; 2], T>;

/// A slot for each wanted point: there, or on the nearest free ground if it is in a wall, behind one or on another.
pub(super) fn on_free_ground(
    navigation: &Navigation,
    navigator: &Navigator,
    centre: Place,
    wanted: &[DVec2],
    room: impl Fn(usize) -> f64,
    spacing: f64,
) -> Vec<Slot> {
    let (mesh, mut taken) = (navigator.mesh(), RTree::<Filed<Slot>>::new());
    let widest = (0..wanted.len()).map(&room).fold(0.0, f64::max);
    let mut take = |spot: Spot, room: f64, least_gap: f64| {
        let is_crowded = |other: &Filed<Slot>| {
            let gap = (CROWDED * (room + other.data.room)).max(least_gap);
            other.data.spot.point.distance(spot.point) < gap && navigation.share_floor(spot, other.data.spot)
        };
        let (slot, range) = (Slot { spot, room }, (2.0 * widest).max(least_gap));
        let is_free = !taken.locate_within_distance(spot.point.to_array(), range * range).any(is_crowded);
        is_free.then(|| taken.insert(Filed::new(spot.point.to_array(), slot))).map(|()| slot)
    };
    let places = with_the_rest(navigation, navigator, centre, wanted, spacing);
    let mut slots: Vec<_> = (0..).zip(places).map(|(it, place)| take(Spot::of(place?, mesh), room(it), 0.0)).collect();
    for gap in [MOVED * spacing, 0.0].map(|gap| gap.max(TIGHTEST * widest)) {
        let count = if slots.iter().any(Option::is_none) { SPARES * wanted.len() } else { 0 };
        let mut spares = spares(navigator, centre, gap / 2.0, count);
        for (member, slot) in slots.iter_mut().enumerate().filter(|(_, slot)| slot.is_none()) {
            let mut nearest = std::iter::from_fn(|| spares.pop_nearest_neighbor(wanted[member].to_array()));
            *slot = nearest.find_map(|spare| take(spare.data, room(member), 0.999 * gap));
        }
    }
    slots.into_iter().map(|slot| slot.unwrap_or(Slot { spot: Spot::of(centre, mesh), room: 0.0 })).collect()
}

/// The place of each point that is free, and that the centre can be walked to from without going far round.
fn with_the_rest(
    navigation: &Navigation,
    navigator: &Navigator,
    centre: Place,
    points: &[DVec2],
    spacing: f64,
) -> Vec<Option<Place>> {
    let mesh = navigator.mesh();
    let mut places: Vec<_> = points.iter().map(|&point| walk_straight(mesh, centre, point)).collect();
    let round_corner = |member: usize| {
        let spot = navigation.floor_ahead(Spot::of(centre, mesh), points[member], 0.0)?;
        Some((member, mesh.locate(spot.point, spot.level)?))
    };
    let hidden = (0..points.len()).filter(|&member| places[member].is_none()).filter_map(round_corner);
    let (members, hidden): (Vec<_>, Vec<_>) = hidden.unzip();
    for ((member, place), cost) in members.into_iter().zip(&hidden).zip(navigator.costs_from(centre, &hidden)) {
        let most = ROUNDABOUT[0] * place.point.distance(centre.point) + ROUNDABOUT[1] * spacing;
        places[member] = cost.filter(|&cost| cost <= most * navigator.multiplier(place.polygon)).map(|_| *place);
    }
    places
}

/// Free places about `step` apart, which are found by spreading out from the centre.
fn spares(navigator: &Navigator, centre: Place, step: f64, count: usize) -> RTree<Filed<Spot>> {
    let mesh = navigator.mesh();
    let cell = |place: Place| (((place.point - centre.point) / step).round().as_i64vec2(), mesh.level(place.polygon));
    let (mut places, mut seen, mut done) = (vec![centre], FxHashSet::from_iter([cell(centre)]), 0);
    while let Some(&place) = places.get(done).filter(|_| places.len() < count) {
        let steps = (0..9).map(|way| DVec2::new(f64::from(way % 3 - 1), f64::from(way / 3 - 1)));
        let aims = steps.map(|way| centre.point + (cell(place).0.as_dvec2() + way) * step);
        places.extend(aims.map(|aim| mesh.slide(place, aim)).filter(|&next| seen.insert(cell(next))));
        done += 1;
    }
    RTree::bulk_load(places.into_iter().map(|it| Filed::new(it.point.to_array(), Spot::of(it, mesh))).collect())
}
