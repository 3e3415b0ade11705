//! Reading a value as the type that a built-in needs.

use crate::base::{Fault, excerpt};
use crate::eval::seq::SeqCursor;
use crate::eval::value::Value;
use crate::tree::{GameTree, Path};
use itertools::Itertools;
use std::fmt::Display;

/// The most items that [`items`] reads.
const MAX_ITEMS: usize = 1_000_000;

/// A whole number from `least` to `most`. `what` names it in the error.
pub fn whole<T>(value: &Value, what: &str, (least, most): (T, T)) -> Result<T, Fault>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let number = value.number()?;
    number.whole().filter(|whole| least <= *whole && *whole <= most).ok_or_else(|| {
        Fault::new(format!("{what} cannot be {}", excerpt(&number.to_string())))
            .hint(format!("give a whole number from {least} to {most}"))
    })
}

/// The items of a finite sequence or a vector, each read with `read`.
pub fn items<R>(
    value: Value,
    mut read: impl FnMut(Value) -> Result<R, Fault>,
) -> Result<Vec<R>, Fault> {
    let mut cursor = SeqCursor::new(value)?;
    let mut all = Vec::new();
    while let Some(item) = cursor.next()? {
        if all.len() == MAX_ITEMS {
            return Err(Fault::new("this has more items than the limit of 1,000,000")
                .hint("if it is endless, keep some with (take N …)"));
        }
        all.push(read(item.into_value()?)?);
    }
    Ok(all)
}

/// A label, which may be written as a string or as a bare name.
pub fn label(value: &Value) -> Option<&str> {
    match value {
        Value::Text(label) => Some(label),
        other => other.unknown_name(),
    }
}

/// The path of the node of `tree` that `value` names, by child numbers or by a label.
pub fn path(value: Value, tree: &GameTree) -> Result<Path, Fault> {
    if let Some(label) = label(&value) {
        return tree.find(label);
    }
    if !matches!(value, Value::Vector(_) | Value::Seq(_)) {
        return Err(value.is_not("a path").hint("name a node as [2 3], or by its label as \"B\""));
    }
    let path = Path(items(value, |step| child_index(&step))?);
    tree.at(&path).map(|_| path)
}

/// One step of a path. It is written from 1, and kept from 0.
fn child_index(step: &Value) -> Result<usize, Fault> {
    match whole(step, "a step of a path", (1, usize::MAX)) {
        Ok(number) => Ok(number - 1),
        Err(fault) => {
            Err(fault
                .hint("a path is child numbers counted from 1, as in [2 1], or else one label"))
        }
    }
}

/// What the keyword `value` stands for among `choices`.
pub fn choice<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Result<T, Fault> {
    if let Value::Keyword(name) = value
        && let Some((_, meaning)) =
            choices.iter().find(|(choice, _)| name.eq_ignore_ascii_case(choice))
    {
        return Ok(*meaning);
    }
    let found = match value.unknown_name() {
        Some(name) => format!("`{}`", excerpt(name)),
        None => value.description(),
    };
    let names = choices.iter().map(|(name, _)| format!(":{name}")).join(" or ");
    Err(Fault::new(format!("{found} is no choice here")).hint(format!("write {names}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::testing::value;

    #[test]
    fn a_whole_number_must_lie_in_its_range() {
        assert_eq!(whole(&value("6/2"), "a roll", (1, 6)).unwrap(), 3);
        let fault = whole(&value("7"), "a roll", (1, 6)).unwrap_err();
        assert_eq!(fault.details().message, "a roll cannot be 7");
    }

    #[test]
    fn a_label_may_be_any_name_that_the_user_has_not_defined() {
        for name in ["B", "first", "second", "when"] {
            assert_eq!(label(&value(name)), Some(name));
        }
        assert_eq!(label(&value("(defn B [] 1) B")), None);
    }

    #[test]
    fn a_choice_is_a_keyword_in_any_case() {
        let sides = [("left", 0), ("right", 1)];
        assert_eq!(choice(&value(":RIGHT"), &sides).unwrap(), 1);
        let fault = choice(&value("right"), &sides).unwrap_err();
        assert_eq!(fault.details().hint.as_deref(), Some("write :left or :right"));
    }
}
