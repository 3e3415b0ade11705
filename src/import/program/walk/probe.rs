//! Looking into a function that may be a search, to see what its first call does.

use super::super::syntax::{Expression, ExpressionKind, FunctionId, Statement};
use super::super::value::{DataId, Link, ProgramValue, Relation};
use super::super::variables::{ScopeId, Slot};
use super::Walker;
use super::call::Invocation;
use crate::base::{Fault, Num, Span};
use crate::import::stated::Fact;
use crate::search::Side;

/// What has been seen within one call of a function.
#[derive(Default)]
pub struct Probe<'a> {
    pub function: FunctionId,
    /// How many calls were open when it began.
    pub outer_calls: usize,
    /// The scopes and the data from these on are the function's own.
    pub first_scope: ScopeId,
    pub first_data: DataId,
    /// The data outside the function that it has named.
    pub reads: Vec<Link>,
    pub picks: Vec<Pick>,
    /// Items that are assigned a computed value, as a search does that marks its nodes.
    pub write_backs: Vec<(Link, Span)>,
    /// Whether a call's result is negated, as in negamax.
    pub negates_result: bool,
    /// The parameters that the recursive calls give `-x` or `not x` for.
    pub negated: Vec<&'a str>,
    /// The parameters that they give `x + 1` or `x - 1` for.
    pub counted: Vec<&'a str>,
    /// Each k by which they multiply a parameter, as in `index * 2 + i`.
    pub multipliers: Vec<usize>,
    /// Whether they are given slices of a list, so that an index into it says nothing of its shape.
    pub is_given_slices: bool,
    /// Whether they are given the items of a list, one after another.
    pub descends_into_items: bool,
    /// The parameters that some recursive call gives anything but `x + 1` or `x - 1` for.
    pub uncounted: Vec<&'a str>,
    pub leaf_tests: Vec<LeafTest<'a>>,
}

/// A test such as `if depth == 3: return values[i]`.
pub struct LeafTest<'a> {
    pub parameter: &'a str,
    /// How far the parameter has to count until the test holds.
    pub plies: usize,
    /// Whether it is the whole condition, so that no leaf lies above that depth.
    pub is_alone: bool,
}

impl Probe<'_> {
    /// The tests on a parameter that counts each ply.
    pub fn depth_tests(&self) -> impl Iterator<Item = &LeafTest<'_>> {
        self.leaf_tests.iter().filter(|test| {
            self.counted.contains(&test.parameter) && !self.uncounted.contains(&test.parameter)
        })
    }
}

/// What a pick chooses among. The number of each variant is how many nested loops it implies.
#[derive(Clone, Copy)]
pub enum Among {
    /// `max(best, value)`.
    Two = 0,
    /// `max(row)`.
    List = 1,
    /// `map(max, tree)` or `tree.max(axis=1)`.
    EachRow = 2,
}

/// A place where the highest or the lowest value is chosen.
#[derive(Clone, Copy)]
pub struct Pick {
    pub side: Side,
    /// How many calls below the probed one it is.
    pub level: usize,
    pub is_ruled_out: bool,
}

impl<'p, 'a> Walker<'p, 'a> {
    /// Notes that the expression at `span` makes the choice of `side`.
    pub(super) fn note_pick(&mut self, side: Side, among: Among, is_ruled_out: bool, span: Span) {
        let is_ruled_out = is_ruled_out || self.context.is_ruled_out;
        if let Some(probe) = self.probes.last_mut() {
            let level = self.active.len() - probe.outer_calls;
            probe.picks.push(Pick { side, level, is_ruled_out });
        } else if !is_ruled_out {
            if let Some(in_loop) = self.context.in_loop {
                self.loop_picks[in_loop].push(side);
            }
            self.note_loose_pick(side, among, span);
        }
    }

    /// Notes a pick outside any search function. If it follows one of the other side in a deeper
    /// loop, the two are a search that is written out, and this is its root so far.
    fn note_loose_pick(&mut self, side: Side, among: Among, span: Span) {
        let loop_depth = self.context.loop_depth + among as usize;
        if self.last_loose_pick.is_some_and(|(last, depth)| last != side && depth > loop_depth) {
            self.written_out_root = Some(Fact::known(side, span));
        }
        self.last_loose_pick = Some((side, loop_depth));
    }

    /// Notes the pick in `if value > best: best = value`. `is_false` says that `condition` is known
    /// to be false.
    pub(super) fn note_kept_best(
        &mut self,
        condition: &'p Expression<'a>,
        body: &[Statement<'a>],
        is_false: bool,
    ) -> Result<(), Fault> {
        let ExpressionKind::Binary(operator, operands) = &condition.form else { return Ok(()) };
        let [left, right] = &**operands;
        match *operator {
            "or" => {
                self.note_kept_best(left, body, is_false)?;
                self.note_kept_best(right, body, is_false)
            }
            "and" => {
                let is_false = is_false
                    || self.peek(left)?.truth() == Some(false)
                    || self.peek(right)?.truth() == Some(false);
                self.note_kept_best(left, body, is_false)?;
                self.note_kept_best(right, body, is_false)
            }
            _ => {
                let kept = body.iter().flat_map(assigned_pairs).find_map(|(target, value)| {
                    let side = self.side_that_prefers(condition, value)?;
                    operands.iter().any(|operand| self.are_alike(operand, target)).then_some(side)
                });
                // The first comparison with an infinity is known, but that says nothing of the turn.
                let is_decided = is_false && self.peek(condition)?.truth().is_none();
                if let Some(side) = kept {
                    self.note_pick(side, Among::Two, is_decided, condition.span);
                }
                Ok(())
            }
        }
    }

    /// Notes the pick in `value if value > best else best`.
    pub(super) fn note_chosen_best(&mut self, condition: &Expression<'a>, then: &Expression<'a>) {
        if let Some(side) = self.side_that_prefers(condition, then) {
            self.note_pick(side, Among::Two, false, condition.span);
        }
    }

    /// The side that takes `value` where `comparison` holds, if `value` is one of its operands.
    fn side_that_prefers(
        &self,
        comparison: &Expression<'a>,
        value: &Expression<'a>,
    ) -> Option<Side> {
        let (higher, lower) = match &comparison.form {
            ExpressionKind::Binary(">" | ">=", operands) => (&operands[0], &operands[1]),
            ExpressionKind::Binary("<" | "<=", operands) => (&operands[1], &operands[0]),
            _ => return None,
        };
        let is_higher = self.are_alike(higher, value).then_some(Side::Max);
        is_higher.or(self.are_alike(lower, value).then_some(Side::Min))
    }

    fn are_alike(&self, one: &Expression, other: &Expression) -> bool {
        self.text.slice(one.span) == self.text.slice(other.span)
    }

    /// The value of a small expression that has no effects. Any other is unknown.
    fn peek(&mut self, expression: &'p Expression<'a>) -> Result<ProgramValue<'a>, Fault> {
        if is_simple(expression, 4) {
            return self.evaluate(expression);
        }
        Ok(ProgramValue::unknown(Fault::new("this is not known")))
    }

    /// Notes that the function has named `slot`, at `span`.
    pub(super) fn note_read(&mut self, slot: Slot<'a>, value: &ProgramValue<'a>, span: Span) {
        if let Some(probe) = self.probes.last_mut().filter(|probe| slot.scope < probe.first_scope) {
            let outer = value.links(span).into_iter().filter(|link| link.data < probe.first_data);
            probe.reads.extend(outer);
        }
    }

    /// Notes an assignment to an item of `object` if it is a write-back, and says whether it is.
    pub(super) fn note_write_back(
        &mut self,
        object: &ProgramValue<'a>,
        value: &ProgramValue<'a>,
        span: Span,
    ) -> bool {
        let is_written_out =
            self.text.slice(span).trim_end().ends_with(|c: char| c.is_ascii_digit() || c == ']');
        let is_new_data =
            is_written_out && (value.number().is_some() || matches!(value, ProgramValue::Data(_)));
        let Some(probe) = self.probes.last_mut().filter(|_| !is_new_data) else {
            return false;
        };
        probe.write_backs.extend(object.links(span).into_iter().map(|link| (link, span)));
        true
    }

    pub(super) fn note_negation(&mut self, operator: &str, operand: &Expression) {
        if let Some(probe) = self.probes.last_mut() {
            let own_name = self.functions.get(probe.function).name;
            probe.negates_result |= operator == "-"
                && matches!(&operand.form, ExpressionKind::Call(call) if call.callee.last_name() == Some(own_name));
        }
    }

    /// Notes a test such as `if depth == 3: return values[index]` in the probed call itself.
    pub(super) fn note_leaf_test(
        &mut self,
        condition: &'p Expression<'a>,
        then: &[Statement<'a>],
    ) -> Result<(), Fault> {
        let is_at_start = self.probes.last().is_some_and(|probe| {
            self.active.len() == probe.outer_calls + 1 && probe.counted.is_empty()
        });
        let returns = then.iter().any(|statement| matches!(statement, Statement::Return(Some(_))));
        if is_at_start && returns && !self.context.is_ruled_out {
            self.note_depth_test(condition, true)?;
        }
        Ok(())
    }

    fn note_depth_test(&mut self, test: &'p Expression<'a>, is_alone: bool) -> Result<(), Fault> {
        let operands = match &test.form {
            ExpressionKind::Binary("or", tests) => {
                return tests.iter().try_for_each(|test| self.note_depth_test(test, false));
            }
            ExpressionKind::Binary("==" | ">=" | "<=", operands) => operands,
            _ => return Ok(()),
        };
        let left = self.peek(&operands[0])?;
        let right = self.peek(&operands[1])?;
        let distance = left
            .number()
            .zip(right.number())
            .and_then(|(left, right)| left.sub(right).ok()?.whole::<isize>());
        if let (Some(plies @ 1..), Some(probe)) =
            (distance.map(isize::unsigned_abs), self.probes.last_mut())
        {
            let names = operands.iter().filter_map(Expression::name);
            probe.leaf_tests.extend(names.map(|parameter| LeafTest { parameter, plies, is_alone }));
        }
        Ok(())
    }

    /// Notes how the arguments of a call of `callee` follow from the parameters, if the call is part
    /// of the recursion that is being probed. Says whether it is.
    pub(super) fn note_recursive_call(
        &mut self,
        callee: FunctionId,
        invocation: &Invocation<'p, 'a>,
    ) -> Result<bool, Fault> {
        let Some(probed) = self.probes.last().map(|probe| probe.function) else { return Ok(false) };
        if callee != probed && !self.functions.leads_to(callee, probed)? {
            return Ok(false);
        }
        let parameters = &self.functions.get(callee).parameters;
        for (place, given) in invocation.arguments.iter().enumerate() {
            let Some(name) =
                given.keyword.or(parameters.get(place).map(|parameter| parameter.name))
            else {
                continue;
            };
            let multiplier = self.multiplier(given.written, name)?;
            let is_item = given.value.varies()
                && given
                    .value
                    .links(invocation.span)
                    .iter()
                    .any(|link| link.relation == Relation::Part);
            let Some(probe) = self.probes.last_mut() else { break };
            probe.multipliers.extend(multiplier);
            probe.is_given_slices |= matches!(given.written.form, ExpressionKind::Slice(_));
            probe.descends_into_items |= is_item && place == 0;
            match &given.written.form {
                ExpressionKind::Unary("-" | "not", operand) if operand.name() == Some(name) => {
                    probe.negated.push(name);
                }
                ExpressionKind::Binary("+" | "-", operands)
                    if operands[0].name() == Some(name)
                        && self.text.slice(operands[1].span) == "1" =>
                {
                    probe.counted.push(name);
                }
                _ => probe.uncounted.push(name),
            }
        }
        Ok(true)
    }

    /// The k in an `argument` such as `name * k + i`, if it is the same in every call.
    fn multiplier(
        &mut self,
        argument: &'p Expression<'a>,
        name: &str,
    ) -> Result<Option<usize>, Fault> {
        let ExpressionKind::Binary(operator, operands) = &argument.form else { return Ok(None) };
        let factor = match (*operator, &**operands) {
            ("+" | "|", [left, right]) => {
                return Ok(self.multiplier(left, name)?.or(self.multiplier(right, name)?));
            }
            ("*" | "<<", [index, factor]) | ("*", [factor, index])
                if index.name() == Some(name) =>
            {
                factor
            }
            _ => return Ok(None),
        };
        let factor = self.peek(factor)?.number().and_then(Num::whole::<u32>);
        let factor = if *operator == "<<" {
            factor.and_then(|shift| 1_u32.checked_shl(shift))
        } else {
            factor
        };
        Ok(factor.filter(|factor| *factor > 1).map(|factor| factor as usize))
    }
}

/// The targets and the values of an assignment, one by one.
fn assigned_pairs<'s, 'a>(
    statement: &'s Statement<'a>,
) -> Vec<(&'s Expression<'a>, &'s Expression<'a>)> {
    let (Statement::Expression(expression) | Statement::Operand(expression)) = statement else {
        return Vec::new();
    };
    let ExpressionKind::Assignment(assignment) = &expression.form else { return Vec::new() };
    match (&assignment.target.form, &assignment.value.form) {
        (ExpressionKind::List(_, targets), ExpressionKind::List(_, values)) => {
            targets.iter().zip(values).collect()
        }
        _ => vec![(&assignment.target, &assignment.value)],
    }
}

/// Whether `expression` is no more than `depth` levels of names, constants and operators.
fn is_simple(expression: &Expression, depth: usize) -> bool {
    match &expression.form {
        ExpressionKind::Scalar(_) | ExpressionKind::Name(_) => true,
        ExpressionKind::Unary(_, operand) | ExpressionKind::Member(operand, _) => {
            depth > 0 && is_simple(operand, depth - 1)
        }
        ExpressionKind::Binary(_, operands) => {
            depth > 0 && operands.iter().all(|operand| is_simple(operand, depth - 1))
        }
        _ => false,
    }
}
