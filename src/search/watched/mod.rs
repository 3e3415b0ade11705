//! Searches that exist only to be watched, which only a session does.

mod clamped;
mod progressive;
mod take_while;

pub(crate) use super::players::naive_max_n;
pub(crate) use super::star1::{Fraction, Stochastic, exact_star1, interval_search};
pub(crate) use clamped::clamped;
pub(crate) use progressive::progressive;
pub(crate) use take_while::take_while_negamax;
