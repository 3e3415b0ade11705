//! Blocks, branches and loops.

use super::super::findings::Candidate;
use super::super::heap::HeapContent;
use super::super::syntax::{Conditional, Expression, ExpressionKind, Iteration, Loop, Statement};
use super::super::value::ProgramValue;
use super::super::variables::{FIELDS, Slot};
use super::super::vocabulary::names_collection;
use super::{Context, Walker};
use crate::base::Fault;
use crate::import::literal::LiteralKind;
use crate::import::stated::{Stated, StatedSetting};
use crate::import::words::turn_word;

/// The longest list of tests or trees whose loop is followed item by item.
const LONGEST_UNROLLED: usize = 100;

/// Loops that lie deeper than this within others are walked once, and not twice.
const DEEPEST_REPEATED: usize = 3;

/// Whether the statement after one is reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    GoesOn,
    MayLeave,
    Leaves,
}

impl<'p, 'a> Walker<'p, 'a> {
    pub(super) fn block(&mut self, statements: &'p [Statement<'a>]) -> Result<Flow, Fault> {
        for (at, statement) in statements.iter().enumerate() {
            let rest = &statements[at + 1..];
            match self.step(|walker| walker.statement(statement))? {
                Flow::GoesOn => {}
                Flow::Leaves => {
                    self.ruled_out(|walker| walker.after_exit(rest))?;
                    return Ok(Flow::Leaves);
                }
                Flow::MayLeave => {
                    let context = self.in_new_region();
                    return self.perhaps(context, |walker| walker.after_exit(rest));
                }
            }
        }
        Ok(Flow::GoesOn)
    }

    /// The rest of a block, after a statement that may have left it.
    fn after_exit(&mut self, statements: &'p [Statement<'a>]) -> Result<Flow, Fault> {
        for (at, statement) in statements.iter().enumerate() {
            match self.step(|walker| walker.statement(statement))? {
                Flow::GoesOn => {}
                Flow::Leaves if !self.context.is_ruled_out => {
                    self.ruled_out(|walker| walker.after_exit(&statements[at + 1..]))?;
                    return Ok(Flow::Leaves);
                }
                Flow::MayLeave | Flow::Leaves => self.context = self.in_new_region(),
            }
        }
        Ok(Flow::MayLeave)
    }

    fn statement(&mut self, statement: &'p Statement<'a>) -> Result<Flow, Fault> {
        self.has_seen_code |= is_code(statement);
        match statement {
            Statement::Expression(expression) => self.discard(expression)?,
            Statement::Operand(expression) => drop(self.evaluate(expression)?),
            Statement::Data(expression) => self.unnamed_data(expression)?,
            Statement::Title(title) => self.title(title),
            Statement::If(conditional) => return self.conditional(conditional),
            Statement::Loop(any_loop) => return self.any_loop(any_loop),
            Statement::Block(body) => return self.block(body),
            Statement::Optional(body) => {
                let context = self.in_branch();
                let flow = self.perhaps(context, |walker| walker.block(body))?;
                return Ok(flow.or(Flow::GoesOn));
            }
            Statement::Class(body) => {
                let outer = std::mem::replace(&mut self.frame.scope, FIELDS);
                self.block(body)?;
                self.frame.scope = outer;
            }
            Statement::Function(id) if self.frame.scope != FIELDS => {
                let function = self.functions.get(*id);
                let slot = Slot { scope: self.frame.scope, name: function.name };
                self.variables.set(slot, ProgramValue::Function(*id, slot.scope), function.span);
            }
            Statement::Return(value) => {
                let value = value.as_ref().map(|value| self.evaluate(value)).transpose()?;
                self.frame.returned.push(
                    value.unwrap_or(ProgramValue::scalar(LiteralKind::Nothing, self.frame.span)),
                );
                // A pasted snippet may have a `return` that is in no function.
                return Ok(if self.active.is_empty() { Flow::GoesOn } else { Flow::Leaves });
            }
            Statement::Jump if self.context.loop_depth > 0 => return Ok(Flow::Leaves),
            Statement::Function(_) | Statement::Jump => {}
            Statement::Global(names) => self.frame.outer_names.extend(names),
        }
        Ok(Flow::GoesOn)
    }

    /// Data without a name may be a tree only if no code has come before it.
    fn unnamed_data(&mut self, expression: &'p Expression<'a>) -> Result<(), Fault> {
        let value = self.evaluate(expression)?;
        if !self.has_seen_code {
            self.candidates.extend(Candidate::of(&value, None, expression, self.text));
        }
        Ok(())
    }

    fn title(&mut self, title: &'a str) {
        let Some(stated) = Stated::in_line(self.text, title) else { return };
        let span = self.text.span(title);
        // Of the titles `MAX` and `MIN`, one under the other, the first is the root's.
        let is_under_side = self.settings.last().is_some_and(|last| {
            let between = &self.text.all[last.start..span.start as usize];
            last.stated.root.is_some() && !between.contains(['[', '{', '(', '='])
        });
        if !(is_under_side && stated.root.is_some()) {
            self.settings.push(StatedSetting {
                stated,
                start: span.start as usize,
                scope: self.frame.span,
            });
        }
    }

    fn conditional(&mut self, conditional: &'p Conditional<'a>) -> Result<Flow, Fault> {
        let Conditional { condition, then, otherwise } = conditional;
        let truth = self.evaluate(condition)?.truth();
        self.note_leaf_test(condition, then)?;
        self.note_kept_best(condition, then, truth == Some(false))?;
        if let Some(truth) = truth {
            let (taken, skipped) = if truth { (then, otherwise) } else { (otherwise, then) };
            self.ruled_out(|walker| walker.block(skipped))?;
            return self.block(taken);
        }
        let context = self.in_branch();
        let (then_flow, then_changes) = self.tentatively(context, |walker| walker.block(then))?;
        let context = self.in_branch();
        let (else_flow, else_changes) =
            self.tentatively(context, |walker| walker.block(otherwise))?;
        self.variables.merge(then_changes, else_changes);
        Ok(then_flow.or(else_flow))
    }

    fn any_loop(&mut self, any_loop: &'p Loop<'a>) -> Result<Flow, Fault> {
        let Loop { iteration, body } = any_loop;
        let returns_before = self.frame.returned.len();
        let source = iteration.as_ref().map(|each| self.evaluate(&each.source)).transpose()?;
        let iteration = iteration.as_ref().zip(source);
        let is_done = match &iteration {
            Some((iteration, source)) => self.unroll(iteration, source, body)?,
            None => false,
        };
        if !is_done {
            self.repeatedly(|walker| {
                if let Some((Iteration { target, .. }, source)) = &iteration {
                    walker.bind(target, source.any_item(target.span))?;
                }
                walker.block(body)
            })?;
        }
        Ok(if self.frame.returned.len() > returns_before { Flow::MayLeave } else { Flow::GoesOn })
    }

    /// Walks `round`, which the program may run any number of times. The second time, all that the
    /// first has assigned is unknown.
    pub(super) fn repeatedly<T>(
        &mut self,
        round: impl Fn(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.loop_picks.push(Vec::new());
        let in_loop = Some(self.loop_picks.len() - 1);
        let loop_depth = self.context.loop_depth + 1;
        if loop_depth <= DEEPEST_REPEATED {
            let context = Context { in_loop, loop_depth, ..self.in_new_region() };
            self.perhaps(context, &round)?;
        }
        let context = Context { in_loop, loop_depth, ..self.in_new_region() };
        self.perhaps(context, &round)
    }

    /// Follows a loop over a short list of trees, tests or turns item by item, and says whether it
    /// has come to its end. A loop over the children of a tree is not followed.
    fn unroll(
        &mut self,
        iteration: &'p Iteration<'a>,
        source: &ProgramValue<'a>,
        body: &'p [Statement<'a>],
    ) -> Result<bool, Fault> {
        let Some(items) = self.items_to_unroll(&iteration.source, source)? else {
            return Ok(false);
        };
        let context = Context { loop_depth: self.context.loop_depth + 1, ..self.context };
        for item in items {
            self.bind(&iteration.target, item)?;
            if self.within(context, |walker| walker.block(body))? != Flow::GoesOn {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn items_to_unroll(
        &mut self,
        written: &Expression<'a>,
        source: &ProgramValue<'a>,
    ) -> Result<Option<Vec<ProgramValue<'a>>>, Fault> {
        let ProgramValue::Data(id) = *source else { return Ok(None) };
        let is_short = self.heap.len(id).is_some_and(|len| len <= LONGEST_UNROLLED);
        if !is_short || !self.probes.is_empty() || self.context.loop_depth >= DEEPEST_REPEATED {
            return Ok(None);
        }
        let is_collection =
            written.is_container() || names_collection(self.text.slice(written.span));
        let HeapContent::List(_, items) = self.heap.open(id)? else { return Ok(None) };
        let names_nodes = items.iter().all(|item| item.word().is_some());
        Ok((items.iter().all(is_turn) || (is_collection && !names_nodes)).then(|| items.clone()))
    }
}

impl Flow {
    /// The flow after two branches, either of which may be taken.
    fn or(self, other: Flow) -> Flow {
        if self == other { self } else { Flow::MayLeave }
    }
}

/// Whether `statement` is more than data, a title, or the assignment of a setting or a constant.
fn is_code(statement: &Statement) -> bool {
    match statement {
        Statement::Data(_) | Statement::Title(_) => false,
        Statement::Expression(expression) | Statement::Operand(expression) => {
            match &expression.form {
                ExpressionKind::Assignment(assignment) => {
                    assignment.target.name().is_some()
                        && !matches!(
                            assignment.value.form,
                            ExpressionKind::Scalar(_) | ExpressionKind::Name(_)
                        )
                }
                form => !matches!(form, ExpressionKind::Name(_) | ExpressionKind::Scalar(_)),
            }
        }
        _ => true,
    }
}

fn is_turn(item: &ProgramValue) -> bool {
    matches!(item.kind(), Some(LiteralKind::Bool(_))) || item.word().and_then(turn_word).is_some()
}
