//! Dropping long chains.

use std::cell::{Cell, RefCell};

thread_local! {
    static DROPPING: Cell<u32> = const { Cell::new(0) };
    static DEFERRED: RefCell<Vec<Box<dyn std::any::Any>>> = const { RefCell::new(Vec::new()) };
}

/// Drops a link of a chain that may be millions long, in constant stack: links that lie too deep
/// wait until the outermost drop comes back to them.
#[inline]
pub fn dispose<T: 'static>(link: T) {
    /// Set in the depth count while links are waiting.
    const WAITING: u32 = 1 << 16;
    let state = DROPPING.get();
    if state % WAITING > 200 {
        DROPPING.set(state | WAITING);
        return defer(Box::new(link));
    }
    DROPPING.set(state + 1);
    drop(link);
    if DROPPING.get() == WAITING + 1 {
        drop_deferred();
        return DROPPING.set(0);
    }
    DROPPING.set(DROPPING.get() - 1);
}

#[cold]
fn defer(link: Box<dyn std::any::Any>) {
    DEFERRED.with_borrow_mut(|waiting| waiting.push(link));
}

#[cold]
fn drop_deferred() {
    while let Some(link) = DEFERRED.with_borrow_mut(Vec::pop) {
        drop(link);
    }
}
