//! Disjoint sets of small numbers.

pub(super) struct Sets(Vec<u32>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The least number in a number's set.
    pub fn leader(&mut self, mut number: u32) -> u32 {
        while self.0[number as usize] != number {
            self.0[number as usize] = self.0[self.0[number as usize] as usize];
            number = self.0[number as usize];
        }
        number
    }

    pub fn unite(&mut self, a: u32, b: u32) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b) as usize] = a.min(b);
    }

    /// Each number's set, numbered from 0, and how many there are.
    pub fn numbered(self) -> (Vec<u32>, usize) {
        let (mut sets, mut count) = (self.0, 0);
        // A number's parent is never above it.
        for number in 0..sets.len() {
            let parent = sets[number] as usize;
            sets[number] = if parent == number { count } else { sets[parent] };
            count += u32::from(parent == number);
        }
        (sets, count as usize)
    }
}
