//! Which of the calls that search some data tell of its root, and what they say.

use super::findings::{State, Traced};
use super::heap::Snapshot;
use super::value::DataId;
use crate::base::Span;
use crate::import::stated::{Fact, Stated, unknown_root};
use crate::search::Side;
use itertools::Itertools;
use std::collections::HashMap;
use std::rc::Rc;

/// What a call says of the tree that it searches.
#[derive(Clone, Default)]
pub struct SearchCall {
    pub span: Span,
    pub stated: Stated,
    /// The strings among its arguments. One may name the node at which it starts.
    pub start_names: Vec<String>,
    /// Whether it takes the items of a list for its children, so that a flat list is one node.
    pub walks_items: bool,
    /// The plies after which it takes a node's own value.
    pub depth_limit: Option<usize>,
    /// Whether it is a negamax with no colour, to which a leaf is worth its value for the side to move.
    pub takes_leaves_for_mover: bool,
    /// Whether it takes averages, as expectimax does.
    pub averages: bool,
}

/// A call of a search, as the walk has seen it.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent observations")]
pub struct SeenSearch<'a> {
    pub call: SearchCall,
    pub taken: Vec<Taken<'a>>,
    /// Whether its first argument, which is usually the node, is not known.
    pub has_unknown_start: bool,
    /// Whether an argument depends on the variable of a loop.
    pub varies: bool,
    pub in_loop: Option<usize>,
    /// The side of the `max(…)` or `min(…)` that it is an argument of.
    pub under_pick: Option<Side>,
    pub is_conditional: bool,
    pub is_uncalled: bool,
    /// Whether only its arguments, and not its name or its body, show it to be a search.
    pub is_guess: bool,
}

/// Data that a search is given or reads.
pub struct Taken<'a> {
    pub data: DataId,
    pub snapshot: Snapshot<'a>,
    /// Whether the search is given each of its items in turn.
    pub is_child: bool,
    /// Whether the search is only given something that is computed from it.
    pub is_computed: bool,
}

/// How directly a search tells of a tree's root. Only the most direct ones count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Directness {
    Guessed,
    /// It searches another tree, which is computed from this one.
    Computed,
    /// It starts at a node that is not known, which is usually the root.
    UnknownStart,
    /// It searches the children of the root.
    Children,
    Root,
}

/// One search of one list or object.
struct Use<'a> {
    directness: Directness,
    call: SearchCall,
    snapshot: Snapshot<'a>,
    is_conditional: bool,
}

impl<'a> Traced<'a> {
    /// Each list or object that is searched, in each state in which it is.
    pub(super) fn searched_states(&self) -> Vec<State<'a>> {
        self.uses().into_iter().flat_map(|(id, uses)| self.searched(id, uses)).collect()
    }

    /// The searches of each list or object, in the order of their first ones.
    fn uses(&self) -> Vec<(DataId, Vec<Use<'a>>)> {
        let mut order = Vec::new();
        let mut uses: HashMap<DataId, Vec<Use>> = HashMap::new();
        for search in &self.searches {
            let has_no_turn =
                search.call.stated.root.as_ref().is_some_and(|root| root.value.is_err());
            if search.is_uncalled && has_no_turn {
                continue;
            }
            for taken in &search.taken {
                let known = uses.entry(taken.data).or_default();
                if known.is_empty() {
                    order.push(taken.data);
                }
                known.push(self.one_use(search, taken));
            }
        }
        order.into_iter().filter_map(|id| uses.remove_entry(&id)).collect()
    }

    fn one_use(&self, search: &SeenSearch, taken: &Taken<'a>) -> Use<'a> {
        let side =
            search.call.stated.root.as_ref().and_then(|root| root.value.as_ref().ok()).copied();
        let in_loop = search.in_loop.map_or(&[][..], |in_loop| &self.loop_picks[in_loop]);
        let pick = search.under_pick.or(in_loop.iter().copied().all_equal_value().ok());
        let is_picked_from = pick.is_some() && (side.is_none() || side == pick.map(|pick| !pick));
        let is_table = self.heap.is_object(taken.data);
        let has_start = is_table && !search.call.start_names.is_empty();
        let has_unknown_start = is_table && search.has_unknown_start && !has_start;
        let is_on_children = taken.is_child
            || (search.varies && (is_picked_from || has_unknown_start))
            || (has_start && search.under_pick.is_some() && is_picked_from);
        let mut call = search.call.clone();
        if is_on_children {
            // If no `max` or `min` picks among the children, the root is known only where MIN moves
            // at the children. It is then MAX's.
            let root = match (pick, side) {
                (Some(pick), _) if is_picked_from && side.is_some() => {
                    Some(Fact::known(pick, search.call.span))
                }
                (None, Some(Side::Min)) => Some(Fact::known(Side::Max, search.call.span)),
                _ if search.call.stated.root.is_none() => None,
                _ => Some(unknown_root(search.call.span)),
            };
            call.stated = Stated { root, depth: None, ..call.stated };
            call.start_names.clear();
            call.depth_limit = call.depth_limit.map(|plies| plies + 1);
        }
        let directness = if search.is_guess || search.is_uncalled {
            Directness::Guessed
        } else if taken.is_computed {
            Directness::Computed
        } else if is_on_children {
            Directness::Children
        } else if has_unknown_start {
            Directness::UnknownStart
        } else {
            Directness::Root
        };
        Use {
            directness,
            call,
            snapshot: taken.snapshot.clone(),
            is_conditional: search.is_conditional,
        }
    }

    /// The data `id` in each state in which it is searched, with the calls that count.
    fn searched(&self, id: DataId, uses: Vec<Use<'a>>) -> Vec<State<'a>> {
        let mut uses = uses.into_iter().max_set_by_key(|one| one.directness);
        if !uses.iter().filter_map(root_side).all_equal() {
            for one in uses.iter_mut().filter(|one| one.is_conditional) {
                one.call.stated.root = Some(unknown_root(one.call.span));
            }
        }
        let span = self.heap[id].span;
        let named = self
            .heap
            .lineage(id)
            .find(|id| self.heap[*id].home.is_some())
            .filter(|named| self.heap[*named].span == span);
        let name = named.and_then(|named| self.heap[named].home).map(|home| home.name);
        let mut states: Vec<State> = Vec::new();
        for Use { call, snapshot, .. } in uses {
            match states.last_mut() {
                Some(last) if is_same_state(&last.snapshot, &snapshot) => last.calls.push(call),
                _ => states.push(State {
                    data: Some(id),
                    name,
                    span,
                    snapshot,
                    has_typo: false,
                    calls: vec![call],
                }),
            }
        }
        states
    }
}

fn is_same_state(one: &Snapshot, other: &Snapshot) -> bool {
    let is_same_literal =
        matches!((&one.literal, &other.literal), (Ok(one), Ok(other)) if Rc::ptr_eq(one, other));
    (is_same_literal || one.version == other.version)
        && one.change.is_some() == other.change.is_some()
}

fn root_side(one: &Use) -> Option<Side> {
    one.call.stated.root.as_ref().and_then(|root| root.value.as_ref().ok().copied())
}
