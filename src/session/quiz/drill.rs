//! The drill: a tree, the student's value and cuts, the marking, and the next tree.

use super::reply;
use crate::lesson::{Attempt, Exercise, Mark, Setter};
use crate::render::lesson::{self, exercise};
use crate::render::style::{Role, Styled, paint};
use crate::session::frontend::{Frontend, Stop};

pub fn run(
    setter: &mut Setter,
    seed: u64,
    count: Option<u16>,
    to: &mut dyn Frontend,
) -> Result<(), Stop> {
    let opening =
        [exercise::task(setter.plan.course), format!("Type q to stop. The seed is {seed}.")];
    to.print(&opening.map(|text| to.page(None).wrap(text)).concat())?;
    let (rounds, mut marked, mut correct) = (count.map_or(usize::MAX, usize::from), 0, 0);
    let outcome = (1..=rounds).try_for_each(|number| {
        let is_correct = round(&setter.set()?, to)?;
        (marked, correct) = (number, correct + usize::from(is_correct));
        // The next tree would push the marking off the screen.
        if !is_correct && to.is_interactive() && number < rounds {
            ask(to, "Press Enter for the next tree. ", |_| Ok(()))?;
        }
        Ok(())
    });
    if marked > 0 && matches!(outcome, Ok(()) | Err(Stop::Quit | Stop::Answered)) {
        to.print(&[Styled::default(), format!("{correct} of {marked} correct.").into()])?;
    }
    outcome
}

/// Whether the student's answer is correct.
fn round(set: &Exercise, to: &mut dyn Frontend) -> Result<bool, Stop> {
    let title = vec![Styled::default(), paint(Role::Strong, format!("Exercise {}", set.number))];
    to.print(&[title, exercise::question(set, to.page(None))?].concat())?;
    let value = Some(ask(to, "Value: ", reply::value)?);
    let pruned = Some(ask(to, "Leaves never read: ", |line| reply::leaves(line, set))?);
    let (mark, page) = (
        Mark::new(set.recorded()?, Attempt { value, pruned, ..Attempt::default() })?,
        to.page(None),
    );
    if !mark.is_correct() {
        to.print(&exercise::solution(set, page)?)?;
    }
    to.print(&lesson::mark(&mark, page)?)?;
    Ok(mark.is_correct())
}

/// Asks until `read` takes the reply.
fn ask<T>(
    to: &mut dyn Frontend,
    prompt: &str,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<T, Stop> {
    loop {
        let line = to.ask(&prompt.into())?.filter(|line| !reply::is_quit(line));
        match read(&line.ok_or(Stop::Quit)?) {
            Ok(reply) => return Ok(reply),
            Err(again) => to.print(&to.page(None).wrap(again))?,
        }
    }
}
