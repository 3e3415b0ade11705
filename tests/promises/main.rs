//! The check of promises names each broken one, and never accuses a correct game.

mod built_in;
mod extremes;
mod graph;
mod skirmish;
mod sticks;

use lazymax::search::promises::{Broken, Failure, Report};
use std::fmt::Debug;

/// The broken promise that a check must have found.
#[track_caller]
fn broken<M: Debug, E: Debug>(checked: Result<Report<M>, Failure<M, E>>) -> Broken<M> {
    match checked {
        Err(Failure::Broken(broken)) => broken,
        other => panic!("no broken promise was found: {other:?}"),
    }
}
