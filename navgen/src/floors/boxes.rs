//! Finds the boxes that meet a box. It is a packed R-tree in Morton order, which builds in the time of one sort.

use glam::{DVec2, DVec3, Vec3A};

use crate::geometry::Bounds;

const FAN: usize = 8;

/// An upright box in space. Rounding to `f32` keeps order, so boxes that met still do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cuboid {
    min: Vec3A,
    max: Vec3A,
}

impl Cuboid {
    const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    #[inline]
    pub fn over(plan: Bounds, [low, high]: [f64; 2]) -> Self {
        Self { min: plan.min.extend(low).as_vec3a(), max: plan.max.extend(high).as_vec3a() }
    }

    /// At every height.
    #[inline]
    pub fn column(plan: Bounds) -> Self {
        Self::over(plan, [f64::NEG_INFINITY, f64::INFINITY])
    }

    #[inline]
    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Self {
        let boxes = points.into_iter().map(|point| point.as_vec3a()).map(|point| Self { min: point, max: point });
        boxes.fold(Self::EMPTY, Self::union)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    pub fn at_any_height(self) -> Self {
        Self { min: self.min.with_z(f32::NEG_INFINITY), max: self.max.with_z(f32::INFINITY) }
    }

    pub fn holds(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    /// Its plan, grown by what rounding may have taken.
    #[inline]
    fn plan(&self) -> Bounds {
        Bounds { min: self.min.truncate().as_dvec2(), max: self.max.truncate().as_dvec2() }.grown(4.0)
    }
}

/// Boxes, known by their places in the list that they came in.
#[derive(Default)]
pub(super) struct BoxTree {
    numbers: Vec<u32>,
    /// The boxes, and then rows in which each box holds [`FAN`] of the row before.
    rows: Vec<Vec<Cuboid>>,
}

impl BoxTree {
    pub fn new(boxes: impl Iterator<Item = Cuboid>) -> Self {
        let boxes: Vec<Cuboid> = boxes.collect();
        let mut numbers: Vec<u32> = (0..boxes.len() as u32).collect();
        if boxes.len() > FAN {
            let centers = boxes.iter().map(|it| (it.min + it.max) / 2.0).map(|it| Cuboid { min: it, max: it });
            let whole = centers.fold(Cuboid::EMPTY, Cuboid::union);
            let scale = 1023.0 / (whole.max - whole.min).max_element().max(1.0);
            let key = |(number, it): (u64, &Cuboid)| {
                let cell = (((it.min + it.max) / 2.0 - whole.min) * scale).as_uvec3();
                // Large boxes keep together, or every branch would be as large.
                let size = (it.max - it.min).max_element() * scale;
                let class = u64::from(size > 96.0) + u64::from(size > 384.0);
                class << 62 | (spread(cell.x) | spread(cell.y) << 1 | spread(cell.z) << 2) << 32 | number
            };
            let mut keys: Vec<u64> = (0..).zip(&boxes).map(key).collect();
            keys.sort_unstable();
            numbers = keys.into_iter().map(|key| key as u32).collect();
        }
        let mut rows = vec![numbers.iter().map(|&number| boxes[number as usize]).collect::<Vec<_>>()];
        while let Some(row) = rows.last().filter(|row| row.len() > FAN) {
            rows.push(row.chunks(FAN).map(|some| some.iter().copied().fold(Cuboid::EMPTY, Cuboid::union)).collect());
        }
        Self { numbers, rows }
    }

    /// Visits those that meet a box, in an order that depends only on the boxes.
    #[inline]
    pub fn near(&self, window: Cuboid, mut visit: impl FnMut(usize)) {
        self.select(&|it| it.overlaps(&window), &mut visit);
    }

    /// Visits those that a segment meets in plan.
    #[inline]
    pub fn along(&self, a: DVec2, b: DVec2, mut visit: impl FnMut(usize)) {
        let window = Cuboid::column(Bounds::of([a, b]));
        self.select(&|it| it.overlaps(&window) && it.plan().meets_segment(a, b), &mut visit);
    }

    #[inline]
    fn select(&self, test: &impl Fn(&Cuboid) -> bool, visit: &mut impl FnMut(usize)) {
        if !self.numbers.is_empty() {
            self.descend(self.rows.len() - 1, 0, test, visit);
        }
    }

    fn descend(&self, row: usize, first: usize, test: &impl Fn(&Cuboid) -> bool, visit: &mut impl FnMut(usize)) {
        let boxes = self.rows[row][first..].iter().take(FAN).enumerate();
        let mut passed = boxes.fold(0u32, |passed, (place, it)| passed | u32::from(test(it)) << place);
        while passed != 0 {
            let index = first + passed.trailing_zeros() as usize;
            passed &= passed - 1;
            match row {
                0 => visit(self.numbers[index] as usize),
                _ => self.descend(row - 1, index * FAN, test, visit),
            }
        }
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.numbers[..]) + self.rows.iter().map(|row| size_of_val(&row[..])).sum::<usize>()
    }
}

/// Ten bits, with two zeros after each.
fn spread(bits: u32) -> u64 {
    let masks = [(16, 0x0300_00ff), (8, 0x0300_f00f), (4, 0x030c_30c3), (2, 0x0924_9249)];
    masks.into_iter().fold(u64::from(bits.min(1023)), |bits, (shift, mask)| (bits | bits << shift) & mask)
}
