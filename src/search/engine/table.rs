//! The transposition table.
//!
//! It starts small and grows as it fills, so a small search stays in the cache and clearing is
//! cheap. It keeps all 64 bits of a key, so two keys are never confused.
//!
//! A position has one main entry, that of its deepest search. In a game with cycles it is also met
//! with less depth left, and each such result is filed under the position and the depth together.

use super::entry::TableEntry;
use super::memory::{prefer_huge_pages, prefetch};
use crate::search::random::pick;
use std::hint::select_unpredictable;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{error, fmt};

const FIRST_BUCKETS: usize = 64;
const GROWTH: usize = 4;
/// About so many nodes store enough entries to fill a bucket.
const NODES_FOR_A_BUCKET: u64 = 16;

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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct KeyHash(pub u64);

impl KeyHash {
    #[inline]
    pub fn of(key: u64) -> Self {
        KeyHash((key ^ (key >> 29)).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }

    /// Where the position is filed for a search of this `depth`.
    #[inline]
    fn at(self, depth: u32) -> Self {
        KeyHash(self.0 ^ KeyHash::of(depth.into()).0)
    }
}

/// What the table knows of a position, for a search of some depth.
#[derive(Clone, Copy, Default)]
pub(super) struct TableLookup {
    /// From the deepest search.
    pub main: TableEntry,
    /// The one that may answer at this depth.
    pub usable: TableEntry,
}

impl TableLookup {
    /// The move that was best last time.
    #[inline]
    pub fn move_id(self) -> Option<u16> {
        self.usable.move_id().or(self.main.move_id())
    }
}

/// What the entries take for granted. A search that assumes something else cannot use them.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct TableAssumptions {
    /// The positions played so far. Reaching one of them again is a draw.
    pub played: Vec<KeyHash>,
    pub is_exact: bool,
}

/// An entry, and its hash xor that entry. If two threads write at once, the halves do not match
/// and the slot answers to neither hash (Hyatt and Mann's lockless table).
#[derive(Default)]
struct TableSlot {
    check: AtomicU64,
    entry: AtomicU64,
}

impl TableSlot {
    #[inline]
    fn read(&self) -> (KeyHash, TableEntry) {
        let entry = self.entry.load(Relaxed);
        (KeyHash(self.check.load(Relaxed) ^ entry), TableEntry(entry))
    }

    #[inline]
    fn write(&self, hash: KeyHash, entry: TableEntry) {
        self.check.store(hash.0 ^ entry.0, Relaxed);
        self.entry.store(entry.0, Relaxed);
    }
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([TableSlot; 4]);

/// A clone shares the entries, and while there is one the table does not grow.
#[derive(Clone, Default)]
pub(super) struct TranspositionTable {
    buckets: Arc<Vec<Bucket>>,
    max_buckets: usize,
    /// Stores left until it is time to grow.
    stores_left: usize,
    age: u8,
    assumptions: Option<TableAssumptions>,
    /// Whether any entry may rest on a move past the depth limit.
    pub has_noisy_moves: bool,
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> Result<Self, TableError> {
        let max_buckets = bytes / size_of::<Bucket>();
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(max_buckets).map_err(|_| TableError { bytes })?;
        // A search that fits the first part should not pay for zeroing a huge page.
        let small = max_buckets.min((1 << 18) / size_of::<Bucket>());
        prefer_huge_pages(&mut buckets.spare_capacity_mut()[small..]);
        let mut table = TranspositionTable {
            buckets: Arc::new(buckets),
            max_buckets,
            ..TranspositionTable::default()
        };
        table.clear();
        Ok(table)
    }

    pub fn clear(&mut self) {
        self.forget_entries();
        self.age = 0;
        self.assumptions = None;
        self.has_noisy_moves = false;
    }

    /// Empties the table in the middle of a search.
    pub fn forget_entries(&mut self) {
        if let Some(buckets) = Arc::get_mut(&mut self.buckets) {
            buckets.clear();
        }
        self.grow_to(FIRST_BUCKETS);
    }

    pub fn max_bytes(&self) -> usize {
        self.max_buckets * size_of::<Bucket>()
    }

    /// Ages the entries, which makes them easier to replace, or drops them if they assumed something
    /// else.
    pub fn begin_search(&mut self, assumptions: TableAssumptions) {
        if self.assumptions.take().is_some_and(|old| old != assumptions) {
            self.clear();
        }
        self.assumptions = Some(assumptions);
        self.age = self.age.wrapping_add(1);
        // Threads may have kept it from growing when it was due to.
        self.stores_left = self.stores_left.min(2 * self.buckets.len());
    }

    pub fn age(&self) -> u8 {
        self.age
    }

    /// Grows to hold a search of so many `nodes`, and says whether that is its full size.
    pub fn make_room_for(&mut self, nodes: u64) -> bool {
        let wanted = usize::try_from(nodes / NODES_FOR_A_BUCKET).unwrap_or(usize::MAX);
        if wanted > self.buckets.len() {
            self.grow_to(wanted.max(self.buckets.len() * GROWTH));
        }
        self.buckets.len() == self.max_buckets
    }

    #[inline]
    fn bucket(&self, hash: KeyHash) -> Option<&Bucket> {
        self.buckets.get(pick(hash.0, self.buckets.len()))
    }

    #[inline]
    pub fn prefetch(&self, hash: KeyHash) {
        self.bucket(hash).map(prefetch);
    }

    #[inline(always)]
    pub fn find(&self, hash: KeyHash, depth: u32) -> TableLookup {
        let main = self.get(hash);
        let main = select_unpredictable(main.is_shallow(), TableEntry::default(), main);
        if main.depth() <= depth {
            return TableLookup { main, usable: main };
        }
        let shallow = Some(self.get(hash.at(depth)));
        let usable = shallow.filter(|entry| entry.is_shallow() && entry.depth() == depth);
        TableLookup { main, usable: usable.unwrap_or_default() }
    }

    /// Stores the result of a search. `known` is what [`Self::find`] gave before that search.
    #[inline(always)]
    pub fn store(&mut self, hash: KeyHash, known: TableLookup, entry: TableEntry) {
        let is_shallow = known.main.depth() > entry.depth();
        let (hash, entry) =
            if is_shallow { (hash.at(entry.depth()), entry.shallow()) } else { (hash, entry) };
        self.put(hash, entry);
    }

    #[inline]
    fn get(&self, hash: KeyHash) -> TableEntry {
        let slots = self.bucket(hash).into_iter().flat_map(|bucket| &bucket.0);
        slots.map(TableSlot::read).fold(TableEntry::default(), |found, (owner, entry)| {
            select_unpredictable(owner == hash, entry, found)
        })
    }

    #[inline(always)]
    fn put(&mut self, hash: KeyHash, entry: TableEntry) {
        self.place(hash, entry);
        match self.stores_left.checked_sub(1) {
            Some(stores_left) => self.stores_left = stores_left,
            None => self.grow_to(self.buckets.len().saturating_mul(GROWTH)),
        }
    }

    /// Replaces the entry of the same position, or else the one of least worth.
    #[inline]
    fn place(&self, hash: KeyHash, entry: TableEntry) {
        let Some(Bucket(slots)) = self.bucket(hash) else { return };
        // The low two bits of a cost name its slot, so the least cost finds the slot without a branch.
        let costs = slots.iter().zip(0..).map(|(slot, index)| {
            let (owner, old) = slot.read();
            select_unpredictable(owner == hash, 3 - index, 4 + 4 * old.worth(self.age) + 3 - index)
        });
        slots[3 - costs.fold(u32::MAX, u32::min) as usize % 4].write(hash, entry);
    }

    #[cold]
    fn grow_to(&mut self, wanted: usize) {
        let old = self.buckets.len();
        let new = wanted.min(self.max_buckets);
        self.stores_left = usize::MAX;
        let Some(buckets) = Arc::get_mut(&mut self.buckets).filter(|_| new > old) else { return };
        buckets.resize_with(new, Bucket::default);
        self.stores_left = 2 * (new - old);
        // An entry never moves to an earlier bucket, so going backwards meets each one once.
        for Bucket(slots) in self.buckets[..old].iter().rev() {
            let entries = slots.each_ref().map(TableSlot::read);
            for slot in slots {
                slot.write(KeyHash(0), TableEntry::default());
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
        let mut table = TranspositionTable::new(1 << 20).unwrap();
        let known = |table: &TranspositionTable| {
            (0..5000).filter(|&key| table.get(KeyHash::of(key)) == TableEntry(key + 1)).count()
        };
        assert_eq!(table.buckets.len(), FIRST_BUCKETS);
        (0..5000).for_each(|key| table.put(KeyHash::of(key), TableEntry(key + 1)));
        assert!(known(&table) > 4900);
        table.clear();
        assert_eq!((known(&table), table.buckets.len()), (0, FIRST_BUCKETS));
    }
}
