//! The moves of an unranked turn that have not been tried yet.
//!
//! A move may be held as a whole position, so it stays where it is put. Only its key is sorted.

use super::order::MAX_ORDERED_MOVES;

/// So few moves are quickly sorted.
const QUICK_TO_SORT: usize = 12;

/// A move, or the position that it leads to.
pub(super) struct UnrankedMove<M> {
    pub handle: M,
    pub id: u16,
    /// Its place among its siblings.
    pub index: usize,
}

/// A move's score, and its place counted backwards. The highest key is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SortKey(i64);

#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the fields fit")]
impl SortKey {
    #[inline]
    fn new(score: i32, index: usize) -> Self {
        SortKey(i64::from(score) << 32 | i64::from(!(index as u32)))
    }

    #[inline]
    fn score(self) -> i32 {
        (self.0 >> 32) as i32
    }

    #[inline]
    fn index(self) -> usize {
        !(self.0 as u32) as usize
    }
}

pub(super) struct WaitingMoves<M> {
    /// Each handle with its id, by its place among its siblings. One that has been taken is `None`.
    moves: Vec<Option<(M, u16)>>,
    /// Those that have been sorted and not taken, the next last.
    keys: Vec<SortKey>,
}

impl<M> Default for WaitingMoves<M> {
    fn default() -> Self {
        WaitingMoves { moves: Vec::new(), keys: Vec::new() }
    }
}

impl<M> WaitingMoves<M> {
    #[inline]
    pub fn clear(&mut self) {
        self.moves.clear();
        self.keys.clear();
    }

    /// How many sorted moves are left.
    #[inline]
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// Gives the first of `moves`, none of which has been taken in yet.
    #[inline(always)]
    pub fn take_first(
        &mut self,
        moves: &mut impl Iterator<Item = UnrankedMove<M>>,
    ) -> Option<UnrankedMove<M>> {
        self.moves.push(None);
        moves.next()
    }

    /// Takes in `moves` up to the first with the id `wanted`, and gives that one. Past
    /// [`MAX_ORDERED_MOVES`] it gives up.
    #[inline(always)]
    pub fn take_until(
        &mut self,
        wanted: Option<u16>,
        moves: &mut impl Iterator<Item = UnrankedMove<M>>,
    ) -> Option<UnrankedMove<M>> {
        for next in moves {
            if Some(next.id) == wanted {
                self.moves.push(None);
                return Some(next);
            }
            self.moves.push(Some((next.handle, next.id)));
            if next.index >= MAX_ORDERED_MOVES {
                break;
            }
        }
        None
    }

    /// Puts the moves in order by `score_of` their ids and places. A long sort may cost more than
    /// it saves. So with `sorts_all` off, the moves that have hardly ever cut off stay unsorted, and
    /// come last.
    #[inline(always)]
    pub fn sort(&mut self, score_of: impl Fn(u16, usize) -> i32, sorts_all: bool) {
        let mut highest = i32::MIN;
        for (index, waiting) in self.moves.iter().enumerate() {
            let Some((_, id)) = *waiting else { continue };
            let score = score_of(id, index);
            highest = highest.max(score);
            self.keys.push(SortKey::new(score, index));
        }
        let is_partial = !sorts_all && self.len() > QUICK_TO_SORT;
        let unsorted =
            if is_partial { self.put_lower_first((highest / 16).max(1).min(highest)) } else { 0 };
        self.keys[unsorted..].sort_unstable();
    }

    /// Moves the keys that score below `bar` to the front, and counts them. It swaps at every step,
    /// because a branch here could not be predicted.
    #[inline(always)]
    fn put_lower_first(&mut self, bar: i32) -> usize {
        let keys = self.keys.as_mut_slice();
        let mut lower = 0;
        for place in 0..keys.len() {
            let is_lower = keys[place].score() < bar;
            keys.swap(place, lower);
            lower += usize::from(is_lower);
        }
        lower
    }

    /// The waiting moves in their order, and then the `rest`.
    #[inline]
    pub fn followed_by<I>(&mut self, rest: I) -> InOrder<'_, M, I> {
        InOrder { waiting: self, rest }
    }
}

/// As `chain`, whose `next` would not be inlined.
pub(super) struct InOrder<'a, M, I> {
    waiting: &'a mut WaitingMoves<M>,
    rest: I,
}

impl<M, I: Iterator<Item = UnrankedMove<M>>> Iterator for InOrder<'_, M, I> {
    type Item = UnrankedMove<M>;

    #[inline(always)]
    fn next(&mut self) -> Option<UnrankedMove<M>> {
        let Some(key) = self.waiting.keys.pop() else { return self.rest.next() };
        let index = key.index();
        let (handle, id) = self.waiting.moves.get_mut(index)?.take()?;
        Some(UnrankedMove { handle, id, index })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        with_more(self.rest.size_hint(), self.waiting.len())
    }
}

/// The [`Iterator::size_hint`] of some moves and so many `more`.
#[inline]
pub(super) fn with_more(
    (_, at_most): (usize, Option<usize>),
    more: usize,
) -> (usize, Option<usize>) {
    (more, at_most.and_then(|at_most| at_most.checked_add(more)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_move_comes_once_and_the_best_scored_first() {
        for sorts_all in [false, true] {
            let mut moves = (0..40).map(|id| UnrankedMove { handle: id, id, index: id.into() });
            let mut waiting = WaitingMoves::default();
            assert_eq!(waiting.take_until(Some(5), &mut moves).unwrap().handle, 5);
            assert!(waiting.take_until(None, &mut moves).is_none());
            waiting.sort(|id, _| if id % 10 == 9 { 1000 * i32::from(id) } else { 0 }, sorts_all);
            let mut order: Vec<_> = waiting.followed_by(moves).map(|next| next.handle).collect();
            assert_eq!(order[..4], [39, 29, 19, 9]);
            order.push(5);
            order.sort_unstable();
            assert!(order.into_iter().eq(0..40));
        }
    }
}
