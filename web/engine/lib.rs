//! The playground as a WebAssembly module. Text goes in through one buffer and out through `emit`.
//!
//! Naming an import or an export is all that is `unsafe` here.

#![cfg(target_family = "wasm")]

use lazymax::playground::Playground;
use std::cell::RefCell;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Milliseconds since some fixed moment.
    safe fn now() -> f64;
    safe fn emit(text: *const u8, length: usize);
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = RefCell::default();
    static PLAYGROUND: RefCell<Playground> =
        RefCell::new(Playground::new(|| now(), |text| emit(text.as_ptr(), text.len())));
}

/// Where to write a request of `length` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.set(vec![0; length]);
    REQUEST.with_borrow_mut(Vec::as_mut_ptr)
}

/// Answers the request that has been written.
#[unsafe(no_mangle)]
pub extern "C" fn answer() {
    PLAYGROUND.with_borrow_mut(|playground| playground.answer(&REQUEST.take()));
}
