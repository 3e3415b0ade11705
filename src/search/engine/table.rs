//! The transposition table.
//!
//! It starts small and grows as it fills, so a small search stays in the cache and clearing is
//! cheap. It keeps all 64 bits of a key, so two keys are never confused.
//!
//! A position has one main entry, that of its deepest search. In a game with cycles it is also met
//! with less depth left, and each such result is filed under the position and the depth together.

use super::entry::Entry;
use super::memory::{prefer_huge_pages, prefetch};
use crate::search::random::pick;
use std::hint::select_unpredictable;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{error, fmt};

const FIRST_BUCKETS: usize = 64;
const GROWTH: usize = 4;

/// The memory for a table cannot be had.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableError {
    /// The size that was asked for.
    pub bytes: usize,
}

impl fmt::Display for TableError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "there is no memory for a table of {} MiB", self.bytes.div_ceil(1 << 20))
    }
}

impl error::Error for TableError {}

/// A key, mixed so that its high bits pick a bucket. Distinct keys stay distinct.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hash(pub u64);

impl Hash {
    #[inline]
    pub fn of(key: u64) -> Self {
        Hash((key ^ (key >> 29)).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }

    #[inline]
    fn at(self, depth: u32) -> Self {
        Hash(self.0 ^ Hash::of(depth.into()).0)
    }
}

/// What the table knows of a position, for a search of some depth.
#[derive(Clone, Copy, Default)]
pub(super) struct Known {
    /// From the deepest search.
    pub main: Entry,
    /// The one that may answer at this depth.
    pub fitting: Entry,
}

/// What the entries take for granted. A search that assumes something else cannot use them.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Premise {
    /// The positions that it is a draw to reach.
    pub played: Vec<Hash>,
    pub is_exact: bool,
}

/// An entry, and its hash xor that entry. If two threads write at once, the halves do not match
/// and the slot answers to neither hash (Hyatt and Mann's lockless table).
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    entry: AtomicU64,
}

impl Slot {
    #[inline]
    fn read(&self) -> (Hash, Entry) {
        let entry = self.entry.load(Relaxed);
        (Hash(self.check.load(Relaxed) ^ entry), Entry(entry))
    }

    #[inline]
    fn write(&self, hash: Hash, entry: Entry) {
        self.check.store(hash.0 ^ entry.0, Relaxed);
        self.entry.store(entry.0, Relaxed);
    }
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

/// A clone shares the entries, and while there is one the table does not grow.
#[derive(Clone, Default)]
pub(super) struct Table {
    buckets: Arc<Vec<Bucket>>,
    most_buckets: usize,
    /// Stores left until it is time to grow.
    stores_left: usize,
    age: u8,
    premise: Option<Premise>,
}

impl Table {
    pub fn new(bytes: usize) -> Result<Self, TableError> {
        let most_buckets = bytes / size_of::<Bucket>();
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(most_buckets).map_err(|_| TableError { bytes })?;
        // A search that fits the first part should not pay for zeroing a huge page.
        let small = most_buckets.min((1 << 18) / size_of::<Bucket>());
        prefer_huge_pages(&mut buckets.spare_capacity_mut()[small..]);
        let mut table = Table { buckets: Arc::new(buckets), most_buckets, ..Table::default() };
        table.clear();
        Ok(table)
    }

    pub fn clear(&mut self) {
        if let Some(buckets) = Arc::get_mut(&mut self.buckets) {
            buckets.clear();
        }
        (self.age, self.premise) = (0, None);
        self.grow_to(FIRST_BUCKETS);
    }

    /// Makes the entries so far easier to replace.
    pub fn begin_search(&mut self, premise: Premise) {
        if self.premise.take().is_some_and(|old| old != premise) {
            self.clear();
        }
        self.premise = Some(premise);
        self.age = self.age.wrapping_add(1);
    }

    pub fn age(&self) -> u8 {
        self.age
    }

    /// The same table for another thread, at its full size.
    pub fn share(&mut self) -> Self {
        self.grow_to(self.most_buckets);
        self.clone()
    }

    #[inline]
    fn bucket(&self, hash: Hash) -> Option<&Bucket> {
        self.buckets.get(pick(hash.0, self.buckets.len()))
    }

    #[inline]
    pub fn prefetch(&self, hash: Hash) {
        self.bucket(hash).map(prefetch);
    }

    #[inline(always)]
    pub fn find(&self, hash: Hash, depth: u32) -> Known {
        let main = self.get(hash);
        let main = select_unpredictable(main.is_shallow(), Entry::default(), main);
        if main.depth() <= depth {
            return Known { main, fitting: main };
        }
        let shallow = Some(self.get(hash.at(depth)));
        let fitting = shallow.filter(|entry| entry.is_shallow() && entry.depth() == depth);
        Known { main, fitting: fitting.unwrap_or_default() }
    }

    /// Files the result of a search, before which so much was `known`.
    #[inline(always)]
    pub fn store(&mut self, hash: Hash, known: Known, entry: Entry) {
        let is_shallow = known.main.depth() > entry.depth();
        let (hash, entry) =
            if is_shallow { (hash.at(entry.depth()), entry.shallow()) } else { (hash, entry) };
        self.put(hash, entry);
    }

    #[inline]
    fn get(&self, hash: Hash) -> Entry {
        let slots = self.bucket(hash).into_iter().flat_map(|bucket| &bucket.0);
        slots.map(Slot::read).fold(Entry::default(), |found, (owner, entry)| {
            select_unpredictable(owner == hash, entry, found)
        })
    }

    #[inline(always)]
    fn put(&mut self, hash: Hash, entry: Entry) {
        self.place(hash, entry);
        match self.stores_left.checked_sub(1) {
            Some(stores_left) => self.stores_left = stores_left,
            None => self.grow_to(self.buckets.len().saturating_mul(GROWTH)),
        }
    }

    /// Replaces the entry of the same position, or else the one of least worth.
    #[inline]
    fn place(&self, hash: Hash, entry: Entry) {
        let Some(Bucket(slots)) = self.bucket(hash) else { return };
        let costs = slots.iter().zip(0..).map(|(slot, index)| {
            let (owner, old) = slot.read();
            select_unpredictable(owner == hash, 3 - index, 4 + 4 * old.worth(self.age) + 3 - index)
        });
        slots[3 - costs.fold(u32::MAX, u32::min) as usize % 4].write(hash, entry);
    }

    #[cold]
    fn grow_to(&mut self, wanted: usize) {
        let (old, new) = (self.buckets.len(), wanted.min(self.most_buckets));
        self.stores_left = usize::MAX;
        let Some(buckets) = Arc::get_mut(&mut self.buckets).filter(|_| new > old) else { return };
        buckets.resize_with(new, Bucket::default);
        self.stores_left = 2 * (new - old);
        // An entry only ever moves up, so going down meets each one once.
        for Bucket(slots) in self.buckets[..old].iter().rev() {
            let entries = slots.each_ref().map(Slot::read);
            for slot in slots {
                slot.write(Hash(0), Entry::default());
            }
            for (hash, entry) in entries.into_iter().filter(|(_, entry)| entry.0 != 0) {
                self.place(hash, entry);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_keeps_the_entries_and_clearing_drops_them() {
        let mut table = Table::new(1 << 20).unwrap();
        let known = |table: &Table| {
            (0..5000).filter(|&key| table.get(Hash::of(key)) == Entry(key + 1)).count()
        };
        assert_eq!(table.buckets.len(), FIRST_BUCKETS);
        (0..5000).for_each(|key| table.put(Hash::of(key), Entry(key + 1)));
        assert!(known(&table) > 4900);
        table.clear();
        assert_eq!((known(&table), table.buckets.len()), (0, FIRST_BUCKETS));
    }
}
