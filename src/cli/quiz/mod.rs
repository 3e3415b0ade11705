//! TODO

use super::console::{Console, Stop};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _console: &Console) -> Result<(), Stop> {
    todo!()
}
