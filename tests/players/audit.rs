//! An observer that checks every event of a search against the tree.

use lazymax::search::{Best, Node, Observer, Payoff, Remark, Side, Tree, Window, max_n};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

pub struct Audit<T: Tree> {
    stack: Vec<Frame<T>>,
    /// How often each path was entered.
    pub visits: BTreeMap<Vec<usize>, u32>,
    pub remarks: Vec<Remark<T::Value>>,
}

struct Frame<T> {
    node: T,
    index: usize,
    entered: BTreeSet<usize>,
    opened: bool,
    recalled: bool,
    partial: bool,
    cutoff: Option<(usize, Option<usize>)>,
}

impl<T: Tree> Audit<T> {
    pub fn new() -> Self {
        Audit { stack: Vec::new(), visits: BTreeMap::new(), remarks: Vec::new() }
    }

    fn top(&mut self) -> &mut Frame<T> {
        self.stack.last_mut().unwrap()
    }
}

fn children<T: Tree>(tree: &T) -> Vec<T> {
    match tree.node() {
        Ok(Node::Turn(_, children) | Node::Chance(children)) => children.collect(),
        _ => Vec::new(),
    }
}

fn value<T: Tree<Value: Payoff>>(tree: &T) -> Option<T::Value> {
    max_n(tree, &mut ()).ok().map(|best| best.value)
}

impl<T: Tree<Value: Payoff + PartialEq + Debug> + Copy + Debug> Observer<T> for Audit<T> {
    fn enter(
        &mut self,
        index: usize,
        &node: &T,
        _: Side,
        _: Option<&Window<T::Value>>,
    ) -> Result<(), T::Error> {
        if let Some(parent) = self.stack.last_mut() {
            assert!(parent.opened);
            assert_eq!(value(&children(&parent.node)[index]), value(&node));
            let again = !parent.entered.insert(index);
            assert!(!again || self.remarks.last() == Some(&Remark::Again));
        }
        let (opened, recalled, partial) = (false, false, false);
        let entered = BTreeSet::new();
        self.stack.push(Frame { node, index, entered, opened, recalled, partial, cutoff: None });
        let path = self.stack[1..].iter().map(|frame| frame.index).collect();
        *self.visits.entry(path).or_default() += 1;
        Ok(())
    }

    fn open(&mut self, _: &Node<T::Value, impl Iterator<Item = T>>) {
        self.top().opened = true;
    }

    fn update(
        &mut self,
        index: usize,
        _: Side,
        best: &Best<T::Value>,
        _: Option<&Window<T::Value>>,
    ) {
        let top = self.top();
        assert!(top.entered.contains(&index));
        assert_eq!(value(&children(&top.node)[best.choice.unwrap()]).as_ref(), Some(&best.value));
    }

    fn cutoff(&mut self, left: (usize, Option<usize>)) {
        assert_eq!(self.top().cutoff.replace(left), None);
    }

    fn remark(&mut self, remark: Remark<T::Value>) {
        self.top().recalled |= remark == Remark::Recalled;
        self.top().partial |= remark == Remark::Partial;
        self.remarks.push(remark);
    }

    fn exit(&mut self, _: Side, found: &T::Value) {
        let frame = self.stack.pop().unwrap();
        assert_ne!(frame.opened, frame.recalled);
        assert!(frame.partial || value(&frame.node).as_ref() == Some(found), "{:?}", frame.node);
        let skipped = children(&frame.node).len() - frame.entered.len();
        let (least, most) = frame.cutoff.unwrap_or((0, Some(0)));
        assert!(frame.recalled || (least..=most.unwrap_or(usize::MAX)).contains(&skipped));
    }
}
