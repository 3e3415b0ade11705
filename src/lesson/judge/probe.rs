//! Running a user's search, and counting what it forces.

use super::{Failure, Program, Reply, Specimen, Trial};
use crate::base::{Cause, Fault, Span, guard};
use crate::report::{Options, Report};
use crate::search::Counts;
use crate::search::random::draw;
use crate::tree::order::{Order, order};
use crate::tree::{Children, GameTree, LazyNode, Open, Path, Turn, Worth, with_pruning};
use crate::tree::{notation, reshape};
use itertools::Itertools;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

/// So many nodes of a generated tree are remembered, so that a second look does not count again.
const REMEMBERED: u64 = 200_000;

/// The steps that a search gets for one tree: hundreds of times what a sound one needs.
const STEPS: u64 = 2_000_000;

/// The most nodes of a written subtree that has a key.
const KEYED: usize = 1000;

/// A search that a user has written in the language.
pub struct OwnSearch {
    pub name: Rc<str>,
    /// Where it was named.
    pub span: Span,
    pub run: Box<dyn Fn(GameTree) -> Result<Worth, Fault>>,
}

impl OwnSearch {
    /// What it makes of `tree` with no help from pruning, and what it read to get there. It is
    /// stopped after the `budget` of nodes, and with one its steps are kept.
    pub fn report(
        &self,
        tree: &GameTree,
        options: &Options,
        budget: Option<u64>,
    ) -> Result<Report, Fault> {
        // A function takes no options, so those that reshape the tree are applied for it.
        let turned = if options.from_right { order(tree, Order::Reverse)? } else { tree.clone() };
        let given =
            options.depth.map_or(turned.clone(), |depth| reshape::limit(turned, depth, None));
        let remembers_all = given.is_written() || budget.is_some();
        let meter = Rc::new(Meter { remembers_all, budget, ..Meter::default() });
        let (answer, time) =
            guard::timed(|| self.metered(&given, budget.map(|_| Path::default()), &meter));
        let answer = answer?;
        let worth = match answer.numbers() {
            [value, _move] if !tree.has_players()? => value.clone().into(),
            _ => answer.clone(),
        };
        let (nodes, leaves) = (meter.nodes.get(), meter.leaves.get());
        let counts = Counts { nodes, leaves, cutoffs: meter.opened.get() - meter.finished.get() };
        let report = Report { time, ..Report::new(&self.name, tree, options, worth, counts) };
        if budget.is_none() {
            return Ok(report);
        }
        let options = Options { as_mover: options.as_mover, ..Options::default() };
        Report { tree: given, options, ..report }.having_forced(&meter.forced.take())
    }

    fn metered(
        &self,
        tree: &GameTree,
        path: Option<Path>,
        meter: &Rc<Meter>,
    ) -> Result<Worth, Fault> {
        with_pruning(false, || (self.run)(Probe::under(None, path, tree.clone(), meter)))
    }

    fn reply(&self, tree: &Specimen) -> Result<Reply, Fault> {
        let meter = Rc::new(Meter { remembers_all: true, ..Meter::default() });
        let worth = self.metered(&tree.tree()?, Some(Path::default()), &meter)?;
        let (value, choice) = match worth.numbers() {
            [value] => (value.clone(), None),
            [value, chosen] => {
                (value.clone(), Some(chosen.whole::<usize>().and_then(|n| n.checked_sub(1))))
            }
            _ => {
                return Err(Fault::new(format!("{worth} is neither a value nor [value move]"))
                    .at(self.span));
            }
        };
        Ok(Reply { value, choice, read: Some(meter.read.take().into_iter().collect()) })
    }
}

impl Program for OwnSearch {
    fn tells_reads(&self) -> bool {
        true
    }

    fn run(&self, trees: &[Specimen]) -> Result<Vec<Trial>, Fault> {
        let failed = |kind, fault| Ok(Err(Failure { kind, fault, output: String::new() }));
        let trials = trees.iter().map(|tree| match guard::with_fuel(STEPS, || self.reply(tree)) {
            Ok(reply) => Ok(Ok(reply)),
            Err(fault) if fault.is_final() => Err(fault),
            Err(fault) if fault.is(Cause::Spent) => {
                let hint = "check that it stops at a leaf, and that each call gets a smaller tree";
                failed(
                    "timeout",
                    Fault::new("the search does not end on this tree").hint(hint).at(self.span),
                )
            }
            Err(fault) => failed("crash", fault),
        });
        trials.take_while_inclusive(|trial| matches!(trial, Ok(Ok(_)))).collect()
    }
}

#[derive(Default)]
struct Meter {
    remembers_all: bool,
    /// The most nodes of a search that is watched, and the inner nodes entered and the leaves read.
    budget: Option<u64>,
    forced: RefCell<Vec<Path>>,
    nodes: Cell<u64>,
    leaves: Cell<u64>,
    /// The leaves, if the probes know their paths.
    read: RefCell<BTreeSet<Path>>,
    /// The nodes whose children were asked for, and those of which all were entered.
    opened: Cell<u64>,
    finished: Cell<u64>,
}

fn count(counter: &Cell<u64>) {
    counter.set(counter.get() + 1);
}

/// How far a node's children have been entered.
#[derive(Default)]
struct Progress {
    entered: Cell<usize>,
    width: Cell<Option<usize>>,
}

impl Progress {
    fn check(&self, meter: &Meter) {
        if self.width.get() == Some(self.entered.get()) {
            count(&meter.finished);
        }
    }
}

struct Probe {
    path: Option<Path>,
    tree: GameTree,
    meter: Rc<Meter>,
    parent: Option<Rc<Progress>>,
    is_entered: Cell<bool>,
    is_read: Cell<bool>,
    expansion: RefCell<Option<(Turn, Rc<RefCell<Expansion>>)>>,
}

/// The children made so far, and the source of the others.
struct Expansion {
    path: Option<Path>,
    made: Vec<GameTree>,
    keeps: bool,
    rest: Children,
    pulled: usize,
    progress: Rc<Progress>,
    meter: Rc<Meter>,
}

impl Probe {
    fn under(
        parent: Option<Rc<Progress>>,
        path: Option<Path>,
        tree: GameTree,
        meter: &Rc<Meter>,
    ) -> GameTree {
        let (is_entered, is_read, expansion) = Default::default();
        GameTree::lazy(Probe {
            path,
            tree,
            meter: meter.clone(),
            parent,
            is_entered,
            is_read,
            expansion,
        })
    }

    fn enter(&self) -> Result<(), Fault> {
        if self.is_entered.replace(true) {
            return Ok(());
        }
        count(&self.meter.nodes);
        if let Some(parent) = &self.parent {
            parent.entered.set(parent.entered.get() + 1);
            parent.check(&self.meter);
        }
        match self.meter.budget {
            Some(most) if self.meter.nodes.get() > most => return Err(guard::spent()),
            Some(_) if self.tree.turn()?.is_some() => {
                self.meter.forced.borrow_mut().extend(self.path.clone());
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
                self.meter.forced.borrow_mut().extend(self.path.clone());
            }
        }
        Ok(())
    }
}

impl LazyNode for Probe {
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
        Ok(Open::Inner(turn, Box::new(Offspring { expansion, index: 0 })))
    }

    fn turn(&self) -> Result<Option<Turn>, Fault> {
        self.enter()?;
        self.tree.turn()
    }

    fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        self.tree.estimate()?.map(|leaf| self.read().map(|()| leaf)).transpose()
    }

    /// Written subtrees that are alike are one position to a table, and telling so reads no leaf.
    fn key(&self) -> Result<Option<u64>, Fault> {
        if !self.tree.is_written() {
            return self.tree.key();
        }
        let text = notation::write(&self.tree.resolve()?, KEYED)?;
        Ok(text.is_whole.then(|| text.text.bytes().fold(0, |key, byte| draw(key, byte.into()))))
    }

    fn origin(&self) -> Option<&GameTree> {
        Some(&self.tree)
    }
}

impl Expansion {
    fn new(path: Option<Path>, rest: Children, meter: &Rc<Meter>) -> Rc<RefCell<Expansion>> {
        count(&meter.opened);
        let (least, most) = rest.size_hint();
        let progress =
            Rc::new(Progress { width: most.filter(|n| *n == least).into(), ..Progress::default() });
        let (keeps, meter) = (meter.remembers_all || meter.nodes.get() < REMEMBERED, meter.clone());
        Rc::new(RefCell::new(Expansion {
            path,
            made: Vec::new(),
            keeps,
            rest,
            pulled: 0,
            progress,
            meter,
        }))
    }

    fn child(&mut self, index: usize) -> Result<Option<GameTree>, Fault> {
        if let Some(child) = self.made.get(index) {
            return Ok(Some(child.clone()));
        }
        let Some(child) = self.rest.next().transpose()? else {
            if self.progress.width.replace(Some(self.pulled)).is_none() {
                self.progress.check(&self.meter);
            }
            return Ok(None);
        };
        let path = self.path.as_ref().map(|path| path.child(self.pulled));
        self.pulled += 1;
        let child = Probe::under(Some(self.progress.clone()), path, child, &self.meter);
        self.made.extend(self.keeps.then(|| child.clone()));
        Ok(Some(child))
    }
}

struct Offspring {
    expansion: Rc<RefCell<Expansion>>,
    index: usize,
}

impl Iterator for Offspring {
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
