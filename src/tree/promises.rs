//! Holding the written leaves of a tree to `:bounds` and `:sum`. A search that prunes by such a
//! promise may skip the very leaf that breaks it, and would then give a wrong value.

use super::{GameTree, Open, Reading};
use crate::base::{Fault, guard};
use std::collections::HashSet;

impl GameTree {
    /// Fails if a leaf within `depth` plies breaks a promise of `reading`. Nothing is computed or
    /// generated for this: such leaves are checked when a search reads them.
    pub fn check_promises(&self, depth: Option<u32>, reading: &Reading) -> Result<(), Fault> {
        let mut waiting = vec![(self.clone(), depth)];
        // A node with several parents is looked at once.
        let mut seen = HashSet::new();
        while let Some((node, depth)) = waiting.pop() {
            guard::poll()?;
            let written = node.as_written();
            let is_inner = written.as_branch().is_some();
            if written.is_generated() || (is_inner && !seen.insert((written.address(), depth))) {
                continue;
            }
            match node.peek() {
                Some(Open::Leaf(worth)) => {
                    reading.check_promises(worth).map_err(|fault| fault.at(node.span()))?;
                }
                Some(Open::Inner(..)) if depth == Some(0) => {
                    waiting.extend(node.written_estimate().map(|leaf| (leaf, depth)));
                }
                Some(Open::Inner(_, children)) if is_inner => {
                    let first = waiting.len();
                    waiting.extend(
                        children
                            .map_while(Result::ok)
                            .map(|child| (child, depth.map(|plies| plies - 1))),
                    );
                    waiting[first..].reverse();
                }
                _ => {}
            }
        }
        Ok(())
    }
}
