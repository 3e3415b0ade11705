//! Numbering the children of a node, without a call for each.

/// As `Iterator::enumerate`, but inlined however much code it takes to make an item.
#[inline(always)]
pub(super) fn indexed<I: Iterator>(items: I) -> impl Iterator<Item = (usize, I::Item)> {
    Indexed { items, index: 0 }
}

struct Indexed<I> {
    items: I,
    index: usize,
}

impl<I: Iterator> Iterator for Indexed<I> {
    type Item = (usize, I::Item);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let item = self.items.next()?;
        self.index += 1;
        Some((self.index - 1, item))
    }
}
