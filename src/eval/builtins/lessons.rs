//! TODO

use super::Builtin;

pub const ALL: &[Builtin] = &[];
