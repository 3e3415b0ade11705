//! One walk through a program, to find its data, what changes the data, and the calls that search it.
//!
//! The walk follows names and computes constants. It enters a function of the file at each call, but
//! it follows no recursion and runs no loop. Where it does not know a condition it takes both
//! branches, and whatever they disagree about becomes unknown.

mod assignment;
mod call;
mod data;
mod declaration;
mod enter;
mod expression;
mod library;
mod naming;
mod operator;
mod probe;
mod search;
mod statement;
mod turn;

use super::Language;
use super::findings::{Candidate, Traced};
use super::functions::Functions;
use super::heap::{Heap, Region};
use super::syntax::{FunctionId, ParsedProgram};
use super::uses::SeenSearch;
use super::value::ProgramValue;
use super::variables::{Change, GLOBALS, ScopeId, Slot, Variables};
use crate::base::guard::{self, max_depth};
use crate::base::{Fault, Span};
use crate::import::Text;
use crate::import::literal::LiteralKind;
use crate::import::stated::{Fact, StatedSetting};
use crate::search::Side;
use probe::Probe;
use std::collections::HashSet;

/// The steps that any file gets. A long one gets more, in proportion to its length.
const STEPS: usize = 2_000_000;

pub fn walk<'a>(
    program: &ParsedProgram<'a>,
    text: Text<'a>,
    language: Language,
) -> Result<Traced<'a>, Fault> {
    let mut walker = Walker::new(program, text, language);
    walker.block(&program.statements)?;
    walker.uncalled_functions()?;
    Ok(Traced {
        heap: walker.heap,
        candidates: walker.candidates,
        searches: walker.searches,
        loop_picks: walker.loop_picks,
        written_out_root: walker.written_out_root,
        settings: walker.settings,
    })
}

struct Walker<'p, 'a> {
    text: Text<'a>,
    language: Language,
    classes: &'p HashSet<&'a str>,
    functions: Functions<'p, 'a>,
    variables: Variables<'a>,
    heap: Heap<'a>,
    /// The call that the walk is in, or the file itself.
    frame: Frame<'a>,
    /// The functions that have been entered and not yet left.
    active: Vec<FunctionId>,
    /// How often each function has been entered.
    entries: Vec<usize>,
    /// The recursive functions that are being looked into, the innermost last.
    probes: Vec<Probe<'a>>,
    context: Context,
    regions: Region,
    steps_left: usize,
    depth: usize,
    /// Whether any statement so far has been code, and not data or a title.
    has_seen_code: bool,
    candidates: Vec<Candidate<'a>>,
    searches: Vec<SeenSearch<'a>>,
    /// For each loop outside a search, the sides whose choice its body makes.
    loop_picks: Vec<Vec<Side>>,
    /// The side and the depth in loops of the last pick outside a search function.
    last_loose_pick: Option<(Side, usize)>,
    /// Who moves first in a search that is written out as loops, if there is one.
    written_out_root: Option<Fact<Side>>,
    settings: Vec<StatedSetting>,
}

struct Frame<'a> {
    scope: ScopeId,
    class: &'a str,
    /// The text of the function, or all of the file.
    span: Span,
    /// Whether this call or one around it was given data. Its lists are then working storage.
    was_given_data: bool,
    /// The names that `global` or `nonlocal` has declared.
    outer_names: Vec<&'a str>,
    /// The variables that are references of C++.
    references: Vec<&'a str>,
    returned: Vec<ProgramValue<'a>>,
}

/// What surrounds the statement or expression that the walk is at.
#[derive(Clone, Copy, Default)]
struct Context {
    region: Region,
    /// Whether it is in a branch that may not be taken.
    is_conditional: bool,
    /// Whether it is in a branch of a recursive function that the first call does not take.
    is_ruled_out: bool,
    /// Whether it is in a function that nothing calls.
    is_uncalled: bool,
    /// The innermost loop, as a place in [`Walker::loop_picks`].
    in_loop: Option<usize>,
    loop_depth: usize,
    /// The side of the `max(…)` or `min(…)` that it is an argument of.
    under_pick: Option<Side>,
}

impl<'a> Frame<'a> {
    fn new(scope: ScopeId, class: &'a str, span: Span, was_given_data: bool) -> Frame<'a> {
        Frame {
            scope,
            class,
            span,
            was_given_data,
            outer_names: Vec::new(),
            references: Vec::new(),
            returned: Vec::new(),
        }
    }
}

impl<'p, 'a> Walker<'p, 'a> {
    fn new(program: &'p ParsedProgram<'a>, text: Text<'a>, language: Language) -> Walker<'p, 'a> {
        let span = text.span(text.body());
        let mut variables = Variables::new();
        let module_name = ProgramValue::scalar(LiteralKind::Text("__main__".into()), span);
        variables.set(Slot { scope: GLOBALS, name: "__name__" }, module_name, span);
        Walker {
            text,
            language,
            classes: &program.classes,
            functions: Functions::new(&program.functions),
            variables,
            heap: Heap::new(text),
            frame: Frame::new(GLOBALS, "", span, false),
            active: Vec::new(),
            entries: vec![0; program.functions.len()],
            probes: Vec::new(),
            context: Context::default(),
            regions: 0,
            steps_left: STEPS + 8 * text.body().len(),
            depth: 0,
            has_seen_code: false,
            candidates: Vec::new(),
            searches: Vec::new(),
            loop_picks: Vec::new(),
            last_loose_pick: None,
            written_out_root: None,
            settings: Vec::new(),
        }
    }

    /// Runs `work` as one step of the walk, one level down, within the limits.
    fn step<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Fault>) -> Result<T, Fault> {
        guard::poll()?;
        guard::check_stack()?;
        self.steps_left = self.steps_left.checked_sub(1).ok_or_else(|| {
            Fault::new("this program makes too many calls to follow: the limit is 2,000,000 steps")
                .hint("put the tree in a file of its own")
                .at(self.frame.span)
        })?;
        if self.depth > max_depth() {
            return Err(
                guard::too_deep("calls and brackets nest deeper than", "").at(self.frame.span)
            );
        }
        self.depth += 1;
        let result = work(self)?;
        self.depth -= 1;
        Ok(result)
    }

    /// Runs `work` in `context`.
    fn within<T>(
        &mut self,
        context: Context,
        work: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let outer = std::mem::replace(&mut self.context, context);
        let result = work(self);
        self.context = outer;
        result
    }

    /// The present context, with a region of its own.
    fn in_new_region(&mut self) -> Context {
        self.regions += 1;
        Context { region: self.regions, ..self.context }
    }

    /// The context of a branch that may not be taken.
    fn in_branch(&mut self) -> Context {
        Context { is_conditional: true, ..self.in_new_region() }
    }

    /// Runs `work` in `context`, then undoes its assignments and gives them.
    fn tentatively<T>(
        &mut self,
        context: Context,
        work: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<(T, Vec<Change<'a>>), Fault> {
        let mark = self.variables.mark();
        let result = self.within(context, work)?;
        Ok((result, self.variables.undo(mark)))
    }

    /// Runs `work`, which the program may or may not reach, in `context`.
    fn perhaps<T>(
        &mut self,
        context: Context,
        work: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let (result, changes) = self.tentatively(context, work)?;
        self.variables.merge(changes, Vec::new());
        Ok(result)
    }

    /// Runs `work`, which a known condition rules out. Outside a recursive function it is never
    /// reached. Within one, the deeper calls may reach it.
    fn ruled_out<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<(), Fault> {
        if self.probes.is_empty() {
            return Ok(());
        }
        let context = Context { is_ruled_out: true, ..self.in_branch() };
        let (_, mut changes) = self.tentatively(context, work)?;
        changes.retain(|change| change.slot.scope != self.frame.scope);
        self.variables.merge(changes, Vec::new());
        Ok(())
    }

    /// Whether the data and the settings that are assigned here are the file's own, and not the
    /// working storage of a function.
    fn is_at_own_data(&self) -> bool {
        !self.frame.was_given_data && self.probes.is_empty()
    }
}
