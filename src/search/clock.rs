//! Reading the time, also where the standard library cannot.

use std::time::Duration;

/// Gives the time since some fixed moment.
pub(crate) type Clock = fn() -> Duration;

/// The system's clock.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(crate) fn system_clock() -> Duration {
    use std::{sync::LazyLock, time::Instant};

    static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
    EPOCH.elapsed()
}

/// Bare WebAssembly has no clock, and `Instant` would panic. So here time stands still.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(crate) fn system_clock() -> Duration {
    Duration::ZERO
}

/// Holds for every type wherever the system has a clock. Elsewhere, a time limit that could never
/// run out does not compile.
#[diagnostic::on_unimplemented(
    message = "WebAssembly has no clock of its own",
    label = "give one, with `time_by(clock, limit)`"
)]
pub trait HasSystemClock {}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
impl<T> HasSystemClock for T {}
