//! Many short lists of numbers in one vector.

use std::ops::Range;

/// For each number, the numbers that it leads to.
pub(super) struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    pub fn new(count: usize, pairs: impl Iterator<Item = [u32; 2]> + Clone) -> Self {
        let mut starts = vec![0u32; count + 2];
        pairs.clone().for_each(|[from, _]| starts[from as usize + 2] += 1);
        (2..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut items = vec![0; starts[count + 1] as usize];
        for [from, to] in pairs {
            items[starts[from as usize + 1] as usize] = to;
            starts[from as usize + 1] += 1;
        }
        Self { starts, items }
    }

    #[inline]
    pub fn of(&self, number: u32) -> &[u32] {
        self.of_all(number as usize..number as usize + 1)
    }

    /// Those of some numbers, end to end.
    #[inline]
    pub fn of_all(&self, numbers: Range<usize>) -> &[u32] {
        &self.items[self.starts[numbers.start] as usize..self.starts[numbers.end] as usize]
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.items[..])
    }
}
