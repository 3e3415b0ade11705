//! An observer that checks every event of a search against the tree.

use lazymax::search::{Best, Node, Observer, Payoff, Remark, Side, Tree, Window, max_n};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

pub struct Audit<T: Tree> {
    stack: Vec<Frame<T>>,
    /// How often each path was entered.
    pub visits: BTreeMap<Vec<usize>, u32>,
    pub remarks: Vec<Remark<T::Value>>,
    /// The children that each path has entered. A node that is entered again goes on from these.
    entered: BTreeMap<Vec<usize>, BTreeSet<usize>>,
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
        Audit {
            stack: Vec::new(),
            visits: BTreeMap::new(),
            remarks: Vec::new(),
            entered: BTreeMap::new(),
        }
    }

    /// The path of the current node.
    fn path(&self) -> Vec<usize> {
        self.stack[1..].iter().map(|frame| frame.index).collect()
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
        self.stack.push(Frame {
            node,
            index,
            entered: BTreeSet::new(),
            opened: false,
            recalled: false,
            partial: false,
            cutoff: None,
        });
        let path = self.path();
        self.top().entered = self.entered.remove(&path).unwrap_or_default();
        let visits = self.visits.entry(path).or_default();
        *visits += 1;
        assert!(*visits == 1 || !children(&node).is_empty(), "a leaf is read twice");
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
        let path = self.path();
        let frame = self.stack.pop().unwrap();
        self.entered.insert(path, frame.entered.clone());
        assert_ne!(frame.opened, frame.recalled);
        assert!(frame.partial || value(&frame.node).as_ref() == Some(found), "{:?}", frame.node);
        let skipped = children(&frame.node).len() - frame.entered.len();
        let (least, most) = frame.cutoff.unwrap_or((0, Some(0)));
        assert!(frame.recalled || (least..=most.unwrap_or(usize::MAX)).contains(&skipped));
    }
}
