//! The drill: a tree, the student's value and cuts, the marking, and the next tree.

use super::reply;
use crate::lesson::{Attempt, Exercise, Mark, Setter};
use crate::render::lesson::{self, exercise};
use crate::render::style::{Role, Styled, paint};
use crate::session::frontend::{Frontend, Stop};

/// The rounds that the student has answered so far.
#[derive(Default)]
struct DrillScore {
    marked: usize,
    correct: usize,
}

/// Without a `count`, the drill goes on until the student ends it.
pub fn run(
    setter: &mut Setter,
    seed: u64,
    count: Option<u16>,
    to: &mut dyn Frontend,
) -> Result<(), Stop> {
    let opening =
        [exercise::task(setter.plan.course), format!("Type q to stop. The seed is {seed}.")];
    to.print(&opening.map(|text| to.page(None).wrap(text)).concat())?;
    let rounds = count.map_or(usize::MAX, usize::from);
    let mut score = DrillScore::default();
    let outcome = play_rounds(setter, rounds, &mut score, to);
    let DrillScore { marked, correct } = score;
    if marked > 0 && matches!(outcome, Ok(()) | Err(Stop::Quit | Stop::Answered)) {
        to.print(&[Styled::default(), format!("{correct} of {marked} correct.").into()])?;
    }
    outcome
}

fn play_rounds(
    setter: &mut Setter,
    rounds: usize,
    score: &mut DrillScore,
    to: &mut dyn Frontend,
) -> Result<(), Stop> {
    while score.marked < rounds {
        let mark = play_round(&setter.set()?, to)?;
        score.marked += 1;
        if mark.is_correct() {
            score.correct += 1;
        } else if to.is_interactive() && score.marked < rounds {
            // The next tree would push the explanation off the screen.
            ask(to, "Press Enter for the next tree. ", |_| Ok(()))?;
        }
    }
    Ok(())
}

fn play_round(problem: &Exercise, to: &mut dyn Frontend) -> Result<Mark, Stop> {
    let title = paint(Role::Strong, format!("Exercise {}", problem.number));
    let question = exercise::question(problem, to.page(None))?;
    to.print(&[vec![Styled::default(), title], question].concat())?;
    let value = Some(ask(to, "Value: ", reply::value)?);
    let pruned = Some(ask(to, "Leaves never read: ", |line| reply::leaves(line, problem))?);
    let mark = Mark::new(problem.recorded()?, Attempt { value, pruned, ..Attempt::default() })?;
    let page = to.page(None);
    if !mark.is_correct() {
        to.print(&exercise::solution(problem, page)?)?;
    }
    to.print(&lesson::mark(&mark, page)?)?;
    Ok(mark)
}

/// Asks until `read` accepts the reply.
fn ask<T>(
    to: &mut dyn Frontend,
    prompt: &str,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<T, Stop> {
    loop {
        let line = to.ask(&prompt.into())?.filter(|line| !reply::is_quit(line));
        match read(&line.ok_or(Stop::Quit)?) {
            Ok(reply) => return Ok(reply),
            Err(advice) => to.print(&to.page(None).wrap(advice))?,
        }
    }
}
