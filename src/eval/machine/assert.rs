//! `assert`, which shows both sides of a comparison that fails.

use super::{Environment, evaluate};
use crate::base::Fault;
use crate::eval::expr::{Expr, ExprKind};
use crate::eval::print::{Capacity, brief, print};
use crate::eval::value::Value;

const COMPARISONS: [&str; 5] = ["=", "<", "<=", ">", ">="];

pub fn assert(test: &Expr, message: Option<&Expr>, env: &mut Environment) -> Result<Value, Fault> {
    if evaluate(test, env)?.is_true()? {
        env.scope.count_held_assert();
        return Ok(Value::Passed);
    }
    let fault = match message {
        Some(message) => {
            Fault::new(format!("assertion failed: {}", brief(evaluate(message, env)?)?))
        }
        None => Fault::new("assertion failed"),
    };
    let hint = both_sides(test, env)?.unwrap_or_else(|| "this is false".to_owned());
    Err(fault.hint(hint).at(test.span))
}

/// What the two sides of `test` come to, if it is a comparison.
fn both_sides(test: &Expr, env: &mut Environment) -> Result<Option<String>, Fault> {
    let ExprKind::Call(call) = &test.kind else { return Ok(None) };
    let comparison = call.builtin().filter(|builtin| COMPARISONS.contains(&builtin.name));
    let Some(comparison) = comparison else { return Ok(None) };
    let [left, right] = call.arguments.as_slice() else { return Ok(None) };
    let mut sides = [evaluate(left, env)?, evaluate(right, env)?];
    // A tree is shown as what it was compared as: `=` takes it for a number only beside a number.
    if comparison.name != "=" || sides.iter().any(|side| matches!(side, Value::Num(_))) {
        sides = sides.map(|side| side.number().map_or(side, Value::Num));
    }
    let [left, right] =
        sides.map(|side| print(side, Capacity::BRIEF).map(|(printed, _)| printed.text));
    Ok(Some(format!("the left side is {}, and the right side is {}", left?, right?)))
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::{error, parsed, scope_after};

    fn hint(assertion: &str) -> String {
        let fault = scope_after("").evaluate(&parsed(assertion)).err().unwrap();
        fault.details().hint.clone().unwrap()
    }

    #[test]
    fn a_comparison_shows_its_sides_as_they_were_compared() {
        assert_eq!(hint("(assert (= (max 1 2) 3))"), "the left side is 2, and the right side is 3");
        let trees = "the left side is (max 1 2), and the right side is (max 2 1)";
        assert_eq!(hint("(assert (= (max 1 2) (max 2 1)))"), trees);
        assert_eq!(hint("(assert nil)"), "this is false");
    }

    #[test]
    fn the_message_is_shown() {
        assert_eq!(error("(assert false \"too low\")"), "assertion failed: too low");
    }
}
