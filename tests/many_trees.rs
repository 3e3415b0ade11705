//! `compare` keeps no tree that it has searched. This test counts all allocations, so it runs alone.

#![cfg(feature = "session")]

use lazymax::session::{Host, Session};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use std::alloc::System;
use std::cell::RefCell;
use std::rc::Rc;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// A host that notes the bytes in use whenever a script prints.
#[derive(Clone, Default)]
struct Gauge(Rc<RefCell<Vec<usize>>>);

impl Host for Gauge {
    fn print(&self, _: &str) -> bool {
        let stats = ALLOCATOR.stats();
        self.0.borrow_mut().push(stats.bytes_allocated - stats.bytes_deallocated);
        true
    }
}

#[test]
fn memory_does_not_grow_with_the_number_of_trees() {
    let script = "(compare (for [s (range 5001)]
        (do (when (contains? #{100 5000} s) (println s)) (max s (min 1 s)))))";
    let gauge = Gauge::default();
    Session::with_host(gauge.clone()).transcript(script).unwrap();
    let bytes = gauge.0.borrow();
    assert_eq!(bytes.len(), 2);
    assert!(bytes[1] < bytes[0] + 4900, "{bytes:?}");
}
