//! The calls that search a tree, and the data that each takes.

use super::super::heap::not_run;
use super::super::syntax::FunctionId;
use super::super::uses::{SearchCall, SeenSearch, Taken};
use super::super::value::{DataId, Link, ProgramValue, Relation};
use super::super::vocabulary::{
    changes_argument, may_search, names_search, only_reads, picking_side,
};
use super::call::{Bindings, Callee, Invocation};
use super::expression::key_of;
use super::probe::{Pick, Probe};
use super::turn::{names_turn, probed_turn};
use super::{Context, Walker};
use crate::base::{Fault, Span};
use crate::import::stated::{Fact, Stated, unknown_branching};
use crate::search::Side;
use crate::tree::Branching;
use itertools::Itertools;

impl<'p, 'a> Walker<'p, 'a> {
    /// Whether a function is recursive, or else has the name or the parameters of a search and hands
    /// the work to no recursive one.
    pub(super) fn may_be_search(&mut self, id: FunctionId) -> Result<bool, Fault> {
        if self.functions.is_recursive(id)? {
            return Ok(!self.functions.get(id).name.eq_ignore_ascii_case("main"));
        }
        let is_constructor = matches!(self.functions.get(id).name, "__init__" | "constructor")
            || self.classes.contains(self.functions.get(id).name);
        let picks = self.functions.reach(id)?.iter().any(|name| matches!(*name, "max" | "min"));
        Ok(picks
            && !is_constructor
            && self.has_signs_of_search(id)
            && !self.functions.reaches_recursion(id)?)
    }

    fn has_signs_of_search(&self, id: FunctionId) -> bool {
        let function = self.functions.get(id);
        names_search(function.name)
            || function.parameters.iter().any(|parameter| names_turn(parameter.name))
    }

    /// Walks the first call of a function that may be a search, and notes it if it is one.
    pub(super) fn probe(
        &mut self,
        callee: &Callee<'a>,
        bindings: &Bindings<'a>,
        invocation: &Invocation<'p, 'a>,
    ) -> Result<ProgramValue<'a>, Fault> {
        let defaults = bindings.iter().flat_map(|(_, value)| value.links(invocation.span));
        let arguments =
            invocation.inputs().into_iter().flat_map(|input| input.links(invocation.span));
        // In `minimax(tree, min, max)`, the function that the root does not pick by is the other side's.
        let given_sides = bindings.iter().filter_map(|(_, value)| picking_side(value.word()?));
        self.probes.push(Probe {
            picks: given_sides.map(|side| Pick { side, level: 1, is_ruled_out: true }).collect(),
            function: callee.id,
            outer_calls: self.active.len(),
            first_scope: self.variables.next_scope(),
            first_data: self.heap.next_id(),
            reads: arguments.chain(defaults).collect(),
            ..Probe::default()
        });
        let context = Context { is_ruled_out: false, loop_depth: 0, ..self.in_new_region() };
        self.perhaps(context, |walker| walker.enter(callee, bindings.clone()))?;
        let probe = self.probes.pop().unwrap_or_default();
        let name = self.functions.get(callee.id).name;
        let has_picks = !probe.picks.is_empty();
        let is_search = probe.has_both_sides()
            || (has_picks
                && (probe.negates_result
                    || !probe.negated.is_empty()
                    || self.has_signs_of_search(callee.id)))
            || (names_search(name) && !only_reads(name));
        if !is_search {
            for (link, span) in &probe.write_backs {
                self.heap.spoil(*link, &self.change(link.data, "changes", *span));
            }
            let read = probe.reads.iter().filter(|link| link.relation == Relation::Same);
            let sources = read
                .map(|link| ProgramValue::Data(link.data))
                .chain(invocation.inputs())
                .collect_vec();
            return self.made_by(callee.id, invocation, &sources);
        }
        let root = probed_turn(&probe, name, bindings, invocation.span);
        let root = root.or_else(|| if has_picks { None } else { self.given_turn(invocation) });
        let is_colourless = probe.negates_result && root.is_none() && probe.counted.is_empty();
        let mut search =
            self.new_search(invocation, Stated { root, ..row_shape(&probe, invocation.span) });
        search.call.depth_limit = probe.depth_tests().map(|test| test.plies).min();
        search.call.takes_leaves_for_mover = is_colourless;
        search.call.walks_items = probe.descends_into_items && probe.multipliers.is_empty();
        search.call.start_names =
            bindings.iter().filter_map(|(_, value)| start_name(value)).collect();
        let adds_up =
            self.functions.reach(callee.id)?.iter().any(|name| matches!(*name, "sum" | "mean"));
        search.call.averages |= adds_up && !probe.has_both_sides() && !probe.negates_result;
        self.note_search(search, &probe.reads)?;
        Ok(Self::search_result(invocation))
    }

    /// Notes a call of a function that the file does not define, if it looks like a search of data.
    pub(super) fn note_undefined_search(
        &mut self,
        invocation: &Invocation<'p, 'a>,
    ) -> Result<bool, Fault> {
        let name = invocation.name;
        let is_method_of_data = invocation
            .receiver
            .iter()
            .flat_map(|receiver| receiver.links(invocation.span))
            .any(Link::is_shared);
        if is_method_of_data
            || !self.probes.is_empty()
            || changes_argument(name)
            || (only_reads(name) && !names_search(name))
        {
            return Ok(false);
        }
        let links =
            invocation.inputs().iter().flat_map(|input| input.links(invocation.span)).collect_vec();
        let root = self.given_turn(invocation);
        let is_search = may_search(name)
            || (root.is_some() && !links.is_empty() && !matches!(name, "sorted" | "sort"));
        if is_search && (!links.is_empty() || names_search(name)) {
            let mut search = self.new_search(invocation, Stated { root, ..Stated::default() });
            search.is_guess = !may_search(name);
            search.call.start_names =
                invocation.arguments.iter().filter_map(|given| start_name(&given.value)).collect();
            self.note_search(search, &links)?;
        }
        Ok(is_search)
    }

    /// Notes the inner call in `min(max(row) for row in tree)`, which is a search of two plies.
    pub(super) fn note_last_ply(
        &mut self,
        side: Side,
        invocation: &Invocation<'p, 'a>,
    ) -> Result<(), Fault> {
        if let [row] = invocation.inputs().as_slice()
            && row.varies()
            && self.context.under_pick == Some(!side)
            && self.probes.is_empty()
        {
            let root = Some(Fact::known(side, invocation.span));
            let search = self.new_search(invocation, Stated { root, ..Stated::default() });
            self.note_search(search, &row.links(invocation.span))?;
        }
        Ok(())
    }

    /// The value of a search, from which no tree can be made.
    pub(super) fn search_result(invocation: &Invocation<'p, 'a>) -> ProgramValue<'a> {
        ProgramValue::unknown(not_run(invocation.name).at(invocation.callee_span))
    }

    fn new_search(&self, invocation: &Invocation<'p, 'a>, stated: Stated) -> SeenSearch<'a> {
        let first = invocation.arguments.first().map(|given| &given.value);
        SeenSearch {
            call: SearchCall {
                span: invocation.span,
                stated,
                averages: invocation.name.to_lowercase().contains("expect"),
                ..SearchCall::default()
            },
            has_unknown_start: matches!(first, Some(ProgramValue::Unknown(_))),
            varies: invocation.arguments.iter().any(|given| given.value.varies()),
            in_loop: self.context.in_loop,
            under_pick: self.context.under_pick,
            is_conditional: self.context.is_conditional,
            is_uncalled: self.context.is_uncalled,
            ..SeenSearch::default()
        }
    }

    /// Notes `search`, with the data of `links` as it is now.
    fn note_search(&mut self, mut search: SeenSearch<'a>, links: &[Link]) -> Result<(), Fault> {
        if self.context.is_ruled_out {
            return Ok(());
        }
        let whole: Vec<DataId> =
            links.iter().filter(|link| is_whole(link)).map(|link| link.data).unique().collect();
        let by_weight = links.iter().sorted_by_key(|link| !is_whole(link));
        for link in by_weight.unique_by(|link| link.data) {
            // A part of what is searched is not searched on its own.
            if self.heap[link.data].source.is_some_and(|source| whole.contains(&source))
                && !is_whole(link)
            {
                continue;
            }
            let mut snapshot = self.heap.snapshot(link.data)?;
            let is_child = link.relation == Relation::Part && search.varies;
            let is_computed = !is_whole(link) && !is_child && snapshot.change.is_none();
            if !is_whole(link) && !is_child {
                snapshot.change.get_or_insert_with(|| computed_tree(link.span));
            }
            snapshot.change = snapshot.change.or_else(|| self.heap[link.data].suspicion.clone());
            search.taken.push(Taken { data: link.data, snapshot, is_child, is_computed });
        }
        self.searches.push(search);
        Ok(())
    }
}

/// The error for a tree that the expression at `span` makes of other data.
pub fn computed_tree(span: Span) -> Fault {
    Fault::new("the tree is computed here, and no code is run")
        .hint("write the tree as it is to be searched")
        .at(span)
}

/// The name of the node that `argument` may be.
fn start_name(argument: &ProgramValue) -> Option<String> {
    argument.word().and(key_of(argument)).map(String::from)
}

/// The branching and the depth that a search gives to a flat row of leaves, by its arithmetic on
/// indexes and its test for a leaf.
fn row_shape(probe: &Probe, call: Span) -> Stated {
    if probe.multipliers.is_empty() || probe.is_given_slices {
        return Stated::default();
    }
    let branching = match probe.multipliers.iter().all_equal_value() {
        // With no count of the depth, the list is a heap that holds the inner nodes too.
        Ok(multiplier) if !probe.counted.is_empty() => {
            Fact::known(Branching::Even(*multiplier), call)
        }
        _ => unknown_branching(call),
    };
    let tests = probe.depth_tests().filter(|test| test.is_alone);
    let depth = tests.map(|test| test.plies).min().map(|plies| Fact::known(plies, call));
    Stated { root: None, branching: Some(branching), depth }
}

/// Whether the value with this link is all of its data.
fn is_whole(link: &Link) -> bool {
    matches!(link.relation, Relation::Same | Relation::Rebuilt)
}
