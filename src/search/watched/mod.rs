//! Searches that exist only to be watched, for teaching. A session runs them; the library does not
//! export them.

mod clamped;
mod exact_star1;
mod naive_max_n;
mod progressive;
mod take_while;

pub(crate) use clamped::clamped;
pub(crate) use exact_star1::{Fraction, Stochastic, exact_star1, interval_search};
pub(crate) use naive_max_n::naive_max_n;
pub(crate) use progressive::progressive;
pub(crate) use take_while::take_while_negamax;
