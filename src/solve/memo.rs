//! A cache of what has been learnt about states of a search that may come again.

/// The number of slots in which a key may lie.
const PROBES: usize = 4;
const FIRST_SLOTS: usize = 1 << 10;

/// A table from keys of a fixed number of words to numbers. It grows within its memory, and then forgets entries.
///
/// Keys are kept whole, so a proof never rests on a hash.
pub struct Memo {
    /// The entries. Each is a key followed by its value plus one, or is all zeros.
    words: Vec<u64>,
    entry_words: usize,
    slots: usize,
    filled: usize,
    most_slots: usize,
}

impl Memo {
    pub fn new(key_words: usize, memory: usize) -> Self {
        // While the table doubles, it is there at both sizes.
        let most_slots = memory / 3 * 2 / (8 * (key_words + 1));
        let slots = FIRST_SLOTS.min(most_slots.next_power_of_two() / 2).max(PROBES);
        Self {
            words: vec![0; slots * (key_words + 1)],
            entry_words: key_words + 1,
            slots,
            filled: 0,
            most_slots,
        }
    }

    /// Returns where a key's entry begins, or else an empty one, or else one that it may replace.
    #[inline]
    fn place(&self, key: &[u64]) -> (usize, bool) {
        let hash = key
            .iter()
            .fold(0u64, |hash, word| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let first = (hash >> (64 - self.slots.trailing_zeros())) as usize;
        for probe in 0..PROBES {
            let start = (first ^ probe) * self.entry_words;
            let entry = &self.words[start..start + self.entry_words];
            let is_empty = entry[key.len()] == 0;
            if is_empty || entry.iter().zip(key).all(|(a, b)| a == b) {
                return (start, !is_empty);
            }
        }
        (first * self.entry_words, false)
    }

    #[inline]
    pub fn get(&self, key: &[u64]) -> Option<u32> {
        let (start, is_found) = self.place(key);
        is_found.then(|| (self.words[start + key.len()] - 1) as u32)
    }

    pub fn insert(&mut self, key: &[u64], value: u32) {
        if 2 * self.filled >= self.slots && 2 * self.slots <= self.most_slots {
            self.grow();
        }
        let (start, _) = self.place(key);
        self.filled += usize::from(self.words[start + key.len()] == 0);
        self.words[start..][..key.len()].copy_from_slice(key);
        self.words[start + key.len()] = u64::from(value) + 1;
    }

    fn grow(&mut self) {
        (self.slots, self.filled) = (2 * self.slots, 0);
        let old = std::mem::replace(&mut self.words, vec![0; self.slots * self.entry_words]);
        for entry in old.chunks(self.entry_words) {
            if let [key @ .., value @ 1..=u64::MAX] = entry {
                self.insert(key, (value - 1) as u32);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_memo_forgets_entries_but_never_confuses_them() {
        for (memory, least_kept) in [(0, 1), (20_000, 300), (1 << 22, 9000)] {
            let mut memo = Memo::new(2, memory);
            (0..10_000).for_each(|number| memo.insert(&[number % 7, number], number as u32));
            let kept =
                (0..10_000).filter_map(|number| Some((memo.get(&[number % 7, number])?, number as u32)));
            assert!(kept.inspect(|(value, number)| assert_eq!(value, number)).count() >= least_kept);
            assert!(8 * memo.words.len() <= memory.max(100));
        }
    }
}
