//! Layers of tiles.

use base64::Engine;
use glam::{DAffine2, DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::kit::{self, Amount, Figure, Form, Item, Job, Labels, Role};
use super::lattice::Cells;
use super::model::{Data, Layer, Orientation};
use super::tilesets::NUMBER;
use super::{Reader, outline};
use crate::{Error, Result};

/// Cells farther out than this would overflow when hexes are doubled into bricks.
const FARTHEST_CELL: u32 = 1 << 28;

/// A rectangle of tile numbers, with their flip bits.
struct Block {
    origin: IVec2,
    width: usize,
    gids: Vec<u32>,
}

impl Block {
    fn tiles(&self) -> impl Iterator<Item = (IVec2, u32)> {
        let cell = |index: usize| self.origin + IVec2::new((index % self.width) as i32, (index / self.width) as i32);
        self.gids.iter().enumerate().filter(|(_, gid)| *gid & NUMBER != 0).map(move |(index, gid)| (cell(index), *gid))
    }
}

/// All of a layer that has one role: whole cells, and the collision shapes of the rest.
struct Batch {
    role: Role,
    cells: Cells,
    rings: Vec<Vec<DVec2>>,
}

/// What one tile number adds: the index of a batch, and shapes unless it fills its cell.
type Stamps = Vec<(usize, Vec<Figure>)>;

impl Reader<'_, '_> {
    pub(super) fn add_tiles(&mut self, layer: &Layer, chain: &[&Labels], offset: DVec2) -> Result<()> {
        let blocks = blocks(layer, self.job)?;
        let tiles = || blocks.iter().flat_map(Block::tiles);
        let grow = |(min, max): (IVec2, IVec2), (low, high)| (min.min(low), max.max(high));
        let Some(bounds) = tiles().map(|(cell, _)| (cell, cell)).reduce(grow) else { return Ok(()) };
        let shift = self.lattice.in_cells(offset - self.origin).clamp_length_max(FARTHEST_CELL.into());
        let covered = (bounds.0 + shift.floor().as_ivec2(), bounds.1 + shift.ceil().as_ivec2());
        self.painted = Some(grow(self.painted.unwrap_or(covered), covered));

        let mut counts = FxHashMap::<u32, usize>::default();
        for (_, gid) in tiles() {
            let count = counts.entry(gid).or_default();
            if *count == 0 {
                self.job.files.spend(size_of::<Stamps>() + 256)?;
            }
            *count += 1;
        }
        let mut batches = Vec::new();
        let mut stamps = FxHashMap::default();
        let mut room = self.job.draft.room();
        for (cell, gid) in tiles() {
            if let std::collections::hash_map::Entry::Vacant(entry) = stamps.entry(gid) {
                entry.insert(self.stamps(gid, counts[&gid], chain, bounds, &mut batches)?);
            }
            for (batch, shapes) in &stamps[&gid] {
                let batch = &mut batches[*batch];
                if shapes.is_empty() {
                    self.lattice.fill(&mut batch.cells, cell);
                }
                for shape in shapes {
                    room.take(shape.vertices().max(1))?;
                    match outline::transform(shape, DAffine2::from_translation(offset) * self.lattice.frame(cell)) {
                        Figure::Polygon(rings) if rings[0].iter().all(|at| at.abs().max_element() < 1e15) => {
                            batch.rings.extend(rings);
                        }
                        other => self.job.draft.add(other, &batch.role, Item::default())?,
                    }
                }
            }
        }
        for batch in batches {
            let whole = self.lattice.outlines(&batch.cells, offset, self.job)?;
            for polygon in whole.into_iter().chain(kit::merge(&batch.rings, self.job.limits)?) {
                self.job.draft.add(Figure::Polygon(polygon), &batch.role, Item::default())?;
            }
        }
        Ok(())
    }

    fn stamps(
        &mut self,
        gid: u32,
        count: usize,
        chain: &[&Labels],
        bounds: (IVec2, IVec2),
        batches: &mut Vec<Batch>,
    ) -> Result<Stamps> {
        let (sheet, id) = self.sheets.find(gid);
        let picture = sheet.picture(id);
        let number = Labels::default().alias((gid & NUMBER).to_string());
        let shaped = picture.has_shapes().then_some(&self.shape_labels);
        let own = [&number, &picture.labels].into_iter();
        let chain: Vec<_> = own.chain(chain.iter().copied()).chain([&sheet.labels]).chain(shaped).collect();
        let role = self.job.selector.role(&chain, Form::Surface, Amount(count, "tile"))?;
        // Each tile number costs a look at every batch.
        self.job.files.spend(64 * batches.len())?;

        let place = sheet.in_cell(picture, gid, &self.lattice);
        let mut stamps = Stamps::new();
        for part in role.parts() {
            let shapes = if part.obstacle { picture.shapes()? } else { &[] };
            let mut shapes: Vec<_> = shapes.iter().map(|shape| outline::transform(shape, place)).collect();
            if matches!(&shapes[..], [only] if self.fills_cell(only)) {
                shapes.clear();
            }
            let batch = batches.iter().position(|batch| batch.role == part).unwrap_or(batches.len());
            if batch == batches.len() {
                batches.push(Batch {
                    role: part,
                    cells: self.lattice.cells(bounds.0, bounds.1, self.job)?,
                    rings: Vec::new(),
                });
            }
            stamps.push((batch, shapes));
        }
        Ok(stamps)
    }

    fn fills_cell(&self, shape: &Figure) -> bool {
        let Figure::Polygon(rings) = shape else { return false };
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, -1.0], [0.0, -1.0]].map(|at| DVec2::from(at) * self.lattice.tile);
        let is_box = rings[0].len() == 4 && corners.iter().all(|corner| rings[0].contains(corner));
        is_box && self.lattice.orientation == Orientation::Orthogonal
    }
}

fn blocks(layer: &Layer, job: &mut Job) -> Result<Vec<Block>> {
    let whole = layer.data.iter().map(|data| (IVec2::ZERO, layer.width, layer.height, data));
    let chunks =
        layer.chunks.iter().map(|chunk| (IVec2::new(chunk.x, chunk.y), chunk.width, chunk.height, &chunk.data));
    let mut blocks = Vec::new();
    for (origin, width, height, data) in whole.chain(chunks) {
        let count = job.count_cells(width.into(), height.into())?;
        let gids = decode(data, layer, job)?;
        // An infinite layer with nothing painted has no data at all.
        if !gids.is_empty() && gids.len() != count {
            return Err(Error::invalid("", format!("there are {} tiles for {width} by {height} cells", gids.len())));
        }
        if origin.x.unsigned_abs().max(origin.y.unsigned_abs()) > FARTHEST_CELL {
            return Err(Error::invalid("", format!("the chunk at {origin} is too far from the origin")));
        }
        blocks.push(Block { origin, width: width as usize, gids });
    }
    Ok(blocks)
}

fn decode(data: &Data, layer: &Layer, job: &mut Job) -> Result<Vec<u32>> {
    let invalid = |detail: String| Error::invalid("", detail);
    let text = match data {
        Data::Tiles(gids) => return Ok(gids.clone()),
        Data::Text(text) if text.is_empty() => return Ok(Vec::new()),
        Data::Text(text) => text,
    };
    if layer.encoding != "base64" {
        let numbers = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|number| !number.is_empty());
        return numbers
            .map(|gid| gid.parse().map_err(|_| invalid(format!("`{gid:.40}` is not a tile number"))))
            .collect();
    }
    let packed = base64::prelude::BASE64_STANDARD.decode(text.split_whitespace().collect::<String>());
    let packed = packed.map_err(|error| invalid(format!("the tiles are not valid base64: {error}")))?;
    let bytes = match layer.compression.as_str() {
        "" => packed,
        "zlib" => job.files.unpack(flate2::read::ZlibDecoder::new(&packed[..]), "the tiles")?,
        "gzip" => job.files.unpack(flate2::read::GzDecoder::new(&packed[..]), "the tiles")?,
        "zstd" => {
            let decoder = zstd::Decoder::with_buffer(&packed[..]).map_err(|error| invalid(error.to_string()))?;
            job.files.unpack(decoder, "the tiles")?
        }
        other => return Err(invalid(format!("the compression `{other:.40}` is not zlib, gzip or zstd"))),
    };
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
