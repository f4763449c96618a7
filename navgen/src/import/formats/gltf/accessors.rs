//! A glTF's arrays of numbers: of any type, interleaved, quantized or sparse.

use gltf::json::Accessor;
use gltf::json::accessor::ComponentType;
use gltf::json::validation::Checked::Valid;

use super::super::kit::Job;
use super::super::scene::widen;
use super::buffers::Buffers;
use super::schema::item;
use crate::{Error, Result, budget};

/// Where in a buffer view some items lie.
struct Run {
    view: usize,
    offset: u64,
    count: u64,
    component: ComponentType,
}

/// An accessor's items, which must have `N` numbers each.
pub(super) fn read<const N: usize>(index: usize, buffers: &mut Buffers, job: &mut Job) -> Result<Vec<[f64; N]>> {
    let accessor = item(&buffers.root.accessors, "accessors", index)?;
    let here = |error: Error| if error.pointer.is_empty() { error.under(format!("/accessors/{index}")) } else { error };
    items(accessor, buffers, job).map_err(here)
}

/// What an accessor's numbers are divided by.
pub(super) fn unit(accessor: &Accessor) -> f64 {
    match accessor.component_type {
        Valid(component) if accessor.normalized => match component.0 {
            ComponentType::I8 => i8::MAX.into(),
            ComponentType::U8 => u8::MAX.into(),
            ComponentType::I16 => i16::MAX.into(),
            ComponentType::U16 => u16::MAX.into(),
            ComponentType::U32 | ComponentType::F32 => 1.0,
        },
        _ => 1.0,
    }
}

fn items<const N: usize>(accessor: &Accessor, buffers: &mut Buffers, job: &mut Job) -> Result<Vec<[f64; N]>> {
    let (component, count) = match (accessor.component_type, accessor.type_) {
        (Valid(component), Valid(shape)) if shape.multiplicity() == N => (component.0, accessor.count.0),
        _ => return Err(Error::invalid("", format!("the glTF's accessor must have {N} numbers of a known type"))),
    };
    // Accessors may overlap, so a small file can ask for much.
    job.files.spend(usize::try_from(count).unwrap_or(usize::MAX).saturating_mul(N * component.size()))?;
    budget::reserve(count as usize * size_of::<[f64; N]>())?;
    let offset = accessor.byte_offset.unwrap_or_default().0;
    let mut items = match accessor.buffer_view {
        Some(view) => Run { view: view.value(), offset, count, component }.read(buffers, job)?,
        None => vec![[0.0; N]; count as usize],
    };
    if let Some(sparse) = &accessor.sparse {
        let wrong = || Error::invalid("", "the glTF's sparse accessor has wrong indices");
        let (indices, values, count) = (&sparse.indices, &sparse.values, sparse.count.0.min(count));
        let Valid(index_type) = indices.component_type else { return Err(wrong()) };
        let (view, offset) = (indices.buffer_view.value(), indices.byte_offset.0);
        let places = Run { view, offset, count, component: index_type.0 }.read(buffers, job)?;
        let values = Run { view: values.buffer_view.value(), offset: values.byte_offset.0, count, component };
        for ([place], value) in places.into_iter().zip(values.read(buffers, job)?) {
            *items.get_mut(place as usize).ok_or_else(wrong)? = value;
        }
    }
    let unit = unit(accessor);
    if unit != 1.0 {
        items.as_flattened_mut().iter_mut().for_each(|number| *number = (*number / unit).max(-1.0));
    }
    Ok(items)
}

impl Run {
    fn read<const N: usize>(self, buffers: &mut Buffers, job: &mut Job) -> Result<Vec<[f64; N]>> {
        let size = self.component.size();
        let stride = item(&buffers.root.buffer_views, "bufferViews", self.view)?.byte_stride.map_or(0, |it| it.0);
        let stride = stride.max(N * size);
        let bytes = buffers.view(self.view, job)?;
        let end = u128::from(self.offset) + u128::from(self.count.saturating_sub(1)) * stride as u128;
        if end + (N * size) as u128 > bytes.len() as u128 {
            let detail = format!("the glTF's accessor has {} items, which pass the end of its buffer view", self.count);
            return Err(Error::invalid("", detail));
        }
        budget::reserve(self.count as usize * size_of::<[f64; N]>())?;
        let items = bytes[self.offset as usize..].chunks(stride).take(self.count as usize);
        Ok(items.map(|item| std::array::from_fn(|index| number(&item[index * size..], self.component))).collect())
    }
}

fn number(bytes: &[u8], component: ComponentType) -> f64 {
    let word = || [bytes[0], bytes[1], bytes[2], bytes[3]];
    match component {
        ComponentType::I8 => bytes[0].cast_signed().into(),
        ComponentType::U8 => bytes[0].into(),
        ComponentType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ComponentType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ComponentType::U32 => u32::from_le_bytes(word()).into(),
        ComponentType::F32 => widen(f32::from_le_bytes(word())),
    }
}
