//! Writing files, whole or not at all.

use crate::report::Figure;
use crate::tree::Fault;

pub fn figure(_figure: &Figure) -> Result<(), Fault> {
    todo!()
}
