//! Many short lists in one vector.

use std::ops::{Index, IndexMut};

use crate::{Result, budget};

/// Lists that are numbered from 0.
pub(super) struct Lists<T> {
    /// Where each list starts, and then the number of items.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    pub fn push(&mut self, list: impl ExactSizeIterator<Item = T>) -> Result<()> {
        budget::grow(&mut self.items, list.len())?;
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
        Ok(())
    }

    /// For each number below `count`, the lists that hold an item with that `number`, ascending.
    pub fn inverted(&self, count: usize, number: impl Fn(T) -> usize) -> Result<Lists<u32>> {
        budget::reserve((count + self.items.len()) * size_of::<u32>())?;
        // Each count lies two places on, so that filling the lists leaves their starts in place.
        let (mut starts, mut items) = (vec![0_u32; count + 2], vec![0; self.items.len()]);
        self.items.iter().for_each(|&item| starts[number(item) + 2] += 1);
        (2..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        for list in 0..self.starts.len() - 1 {
            for &item in &self[list] {
                let next = &mut starts[number(item) + 1];
                items[*next as usize] = list as u32;
                *next += 1;
            }
        }
        starts.pop();
        Ok(Lists { starts, items })
    }

    pub fn heap_bytes(&self) -> usize {
        self.starts.capacity() * size_of::<u32>() + self.items.capacity() * size_of::<T>()
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

impl<T> IndexMut<usize> for Lists<T> {
    fn index_mut(&mut self, list: usize) -> &mut [T] {
        &mut self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
