//! A tree that counts which of its nodes a user's search forces.

use crate::base::{Fault, guard};
use crate::search::Counts;
use crate::search::random::draw;
use crate::tree::{Children, GameTree, LazyNode, Open, Path, Pruning, Turn, notation};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

/// This many nodes of a generated tree are remembered, so that a second look does not count again.
const MAX_REMEMBERED: u64 = 200_000;

/// The most nodes of a written subtree that has a key.
const MAX_KEYED_NODES: usize = 1000;

/// The counts of one search, shared by all nodes of its tree.
#[derive(Default)]
pub struct Meter {
    remembers_all: bool,
    /// The most nodes that a watched search may enter.
    budget: Option<u64>,
    /// The inner nodes that a watched search has entered and the leaves that it has read, in order.
    forced: RefCell<Vec<Path>>,
    /// How many bytes had been printed when each of those was forced.
    printed: RefCell<Vec<usize>>,
    nodes: Cell<u64>,
    leaves: Cell<u64>,
    /// The leaves that were read, if the nodes know their paths.
    read: RefCell<BTreeSet<Path>>,
    /// The nodes whose children were asked for.
    opened: Cell<u64>,
    /// The nodes all of whose children were entered.
    finished: Cell<u64>,
}

impl Meter {
    pub fn remembering_all() -> Meter {
        Meter { remembers_all: true, ..Meter::default() }
    }

    pub fn watching(budget: u64) -> Meter {
        Meter { budget: Some(budget), ..Meter::remembering_all() }
    }

    /// A node that was opened and not finished counts as a cutoff.
    pub fn counts(&self) -> Counts {
        let cutoffs = self.opened.get() - self.finished.get();
        Counts { nodes: self.nodes.get(), leaves: self.leaves.get(), cutoffs }
    }

    fn note_forced(&self, path: Option<&Path>) {
        if let Some(path) = path {
            self.forced.borrow_mut().push(path.clone());
            self.printed.borrow_mut().push(guard::printed_bytes());
        }
    }

    pub fn take_forced(&self) -> Vec<Path> {
        self.forced.take()
    }

    pub fn take_printed(&self) -> Vec<usize> {
        self.printed.take()
    }

    /// Each leaf once, from the left.
    pub fn take_leaves_read(&self) -> Vec<Path> {
        self.read.take().into_iter().collect()
    }
}

fn count(counter: &Cell<u64>) {
    counter.set(counter.get() + 1);
}

/// How far a node's children have been entered.
#[derive(Default)]
struct ChildProgress {
    entered: Cell<usize>,
    /// How many children there are, once that is known.
    width: Cell<Option<usize>>,
}

impl ChildProgress {
    fn count_if_finished(&self, meter: &Meter) {
        if self.width.get() == Some(self.entered.get()) {
            count(&meter.finished);
        }
    }
}

/// A node of the tree that the search is given.
pub struct MeteredNode {
    path: Option<Path>,
    tree: GameTree,
    meter: Rc<Meter>,
    parent: Option<Rc<ChildProgress>>,
    is_entered: Cell<bool>,
    is_read: Cell<bool>,
    expansion: RefCell<Option<(Turn, Rc<RefCell<Expansion>>)>>,
}

/// The children made so far, and the source of the others.
struct Expansion {
    path: Option<Path>,
    made: Vec<GameTree>,
    /// Whether the children are kept in `made`.
    keeps: bool,
    rest: Children,
    /// How many children have been taken from `rest`.
    pulled: usize,
    progress: Rc<ChildProgress>,
    meter: Rc<Meter>,
}

impl MeteredNode {
    /// `tree`, counting into `meter`. With a `path`, the meter learns which nodes are forced.
    pub fn root(path: Option<Path>, tree: GameTree, meter: &Rc<Meter>) -> GameTree {
        MeteredNode::under(None, path, tree, meter)
    }

    fn under(
        parent: Option<Rc<ChildProgress>>,
        path: Option<Path>,
        tree: GameTree,
        meter: &Rc<Meter>,
    ) -> GameTree {
        GameTree::lazy(MeteredNode {
            path,
            tree,
            meter: meter.clone(),
            parent,
            is_entered: Cell::new(false),
            is_read: Cell::new(false),
            expansion: RefCell::new(None),
        })
    }

    fn enter(&self) -> Result<(), Fault> {
        if self.is_entered.replace(true) {
            return Ok(());
        }
        count(&self.meter.nodes);
        if let Some(parent) = &self.parent {
            parent.entered.set(parent.entered.get() + 1);
            parent.count_if_finished(&self.meter);
        }
        match self.meter.budget {
            Some(most) if self.meter.nodes.get() > most => return Err(guard::spent()),
            Some(_) if self.tree.turn()?.is_some() => {
                self.meter.note_forced(self.path.as_ref());
            }
            _ => {}
        }
        Ok(())
    }

    fn read(&self) -> Result<(), Fault> {
        self.enter()?;
        if !self.is_read.replace(true) {
            count(&self.meter.leaves);
            self.meter.read.borrow_mut().extend(self.path.clone());
            if self.meter.budget.is_some() && self.tree.turn()?.is_none() {
                self.meter.note_forced(self.path.as_ref());
            }
        }
        Ok(())
    }
}

impl LazyNode for MeteredNode {
    fn open(&self) -> Result<Open, Fault> {
        self.enter()?;
        let known = self.expansion.borrow().clone();
        let (turn, expansion) = match known {
            Some(known) => known,
            None => match self.tree.open()? {
                Open::Inner(turn, rest) => {
                    (turn, Expansion::new(self.path.clone(), rest, &self.meter))
                }
                leaf => {
                    self.read()?;
                    return Ok(leaf);
                }
            },
        };
        if expansion.borrow().keeps {
            self.expansion.replace(Some((turn, expansion.clone())));
        }
        Ok(Open::Inner(turn, Box::new(MeteredChildren { expansion, index: 0 })))
    }

    fn turn(&self) -> Result<Option<Turn>, Fault> {
        self.enter()?;
        self.tree.turn()
    }

    fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        self.tree.estimate()?.map(|leaf| self.read().map(|()| leaf)).transpose()
    }

    /// Equal written subtrees get the same key, so a transposition table takes them for one
    /// position. Making the key does not count as reading their leaves.
    fn key(&self) -> Result<Option<u64>, Fault> {
        if !self.tree.is_written() {
            return self.tree.key();
        }
        let text = notation::write(&self.tree.resolve()?, MAX_KEYED_NODES)?;
        Ok(text.is_whole.then(|| text.text.bytes().fold(0, |key, byte| draw(key, byte.into()))))
    }

    fn pruning(&self) -> Pruning {
        Pruning::Off
    }

    fn origin(&self) -> Option<&GameTree> {
        Some(&self.tree)
    }
}

impl Expansion {
    fn new(path: Option<Path>, rest: Children, meter: &Rc<Meter>) -> Rc<RefCell<Expansion>> {
        count(&meter.opened);
        let (least, most) = rest.size_hint();
        let progress = Rc::new(ChildProgress {
            width: most.filter(|n| *n == least).into(),
            ..ChildProgress::default()
        });
        let keeps = meter.remembers_all || meter.nodes.get() < MAX_REMEMBERED;
        Rc::new(RefCell::new(Expansion {
            path,
            made: Vec::new(),
            keeps,
            rest,
            pulled: 0,
            progress,
            meter: meter.clone(),
        }))
    }

    fn child(&mut self, index: usize) -> Result<Option<GameTree>, Fault> {
        if let Some(child) = self.made.get(index) {
            return Ok(Some(child.clone()));
        }
        let Some(child) = self.rest.next().transpose()? else {
            if self.progress.width.replace(Some(self.pulled)).is_none() {
                self.progress.count_if_finished(&self.meter);
            }
            return Ok(None);
        };
        let path = self.path.as_ref().map(|path| path.child(self.pulled));
        self.pulled += 1;
        let child = MeteredNode::under(Some(self.progress.clone()), path, child, &self.meter);
        self.made.extend(self.keeps.then(|| child.clone()));
        Ok(Some(child))
    }
}

/// One pass over a node's children.
struct MeteredChildren {
    expansion: Rc<RefCell<Expansion>>,
    index: usize,
}

impl Iterator for MeteredChildren {
    type Item = Result<GameTree, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let child = self.expansion.borrow_mut().child(self.index).transpose()?;
        self.index += usize::from(child.is_ok());
        Some(child)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let expansion = self.expansion.borrow();
        let made = expansion.made.len().saturating_sub(self.index);
        let (least, most) = expansion.rest.size_hint();
        (least.saturating_add(made), most.and_then(|most| most.checked_add(made)))
    }
}
