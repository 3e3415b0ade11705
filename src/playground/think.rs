//! The engine's move in a game on the page, with its opinion of every other move.

use super::board::replay;
use super::protocol::{EngineThoughts, GameRequest, MoveOpinion, Opponent};
use crate::base::{Cause, Fault, Num};
use crate::render::mcts::mean;
use crate::render::words::{counted, grouped, saved};
use crate::report::{self, Algorithm, Budget, Options, Report, Surveyed};
use crate::search::Side;
use crate::session::play::{GameSetup, GameTurn, LegalMove};
use crate::tree::{GameTree, Worth};
use itertools::Itertools;

/// The most nodes of the search without pruning, which is run to show what pruning has saved.
const MAX_UNPRUNED_NODES: u64 = 2_000_000;

const ESTIMATES: &str = "Each opinion is for the player who moves. “Wins”, “draws” and “loses” are \
    certain. A number is a guess at the depth limit, from −1, nearly lost, to +1, nearly won.";

const POINTS: &str = "Each number is the points that the player who moves can expect at the depth \
    limit, on average over the dice.";

const MEANS: &str = "A move that looks better gets more visits. Its mean is the average result of \
    the random games after it, for the player who moves: higher is better.";

pub fn think(game: &GameRequest) -> Result<EngineThoughts, Fault> {
    let state = replay(game)?.state;
    let GameSetup { rules, depth, .. } = state.setup;
    let turn = state.next_turn()?.ok_or_else(|| Fault::new("the game is over"))?;
    match game.opponent {
        Opponent::Ai => by_search(&turn, rules.engine, depth),
        Opponent::Mcts => by_sampling(&turn, rules.playouts),
    }
}

fn by_search(turn: &GameTurn, engine: Algorithm, depth: u32) -> Result<EngineThoughts, Fault> {
    let report = turn.search(engine, depth)?;
    let best = turn.chosen_in(&report)?.label.clone();
    let moves = opinions(turn, |legal| {
        let after = search(&legal.after.tree, engine, depth - 1, None)?;
        let is_proven = after.deepening.is_some_and(|deepening| deepening.is_proven);
        Ok(opinion(turn, &after.value, is_proven))
    })?;
    let work = work_saved(turn, &report, engine, depth)?;
    let scale = if engine.is_for_players() { POINTS } else { ESTIMATES };
    Ok(EngineThoughts { mover: turn.mover, best, moves, scale, work })
}

/// The engine's work in `report`, against that of a search without pruning to the same depth.
fn work_saved(
    turn: &GameTurn,
    report: &Report,
    engine: Algorithm,
    depth: u32,
) -> Result<String, Fault> {
    let plain = if engine.is_for_players() { Algorithm::MAX_N } else { Algorithm::MINIMAX };
    let reached = report.deepening.as_ref().and_then(|deepening| deepening.depth).unwrap_or(depth);
    let nodes = report.counts.nodes;
    let unpruned = search(&turn.board.tree, plain, reached, Some(MAX_UNPRUNED_NODES));
    let plain_nodes = match unpruned.map(|report| report.counts.nodes) {
        Ok(all) if all > nodes => format!("{}, so {} are saved", grouped(all), saved(nodes, all)),
        Ok(all) if all < nodes && report.deepening.is_some() => format!(
            "only {}. The engine searches to depth 1, 2, 3 and so on, and counts every pass. That \
             pays in a large search, and costs in one this small",
            grouped(all)
        ),
        Ok(all) => grouped(all),
        Err(fault) if fault.is(Cause::Spent) => {
            format!("more than {}", grouped(MAX_UNPRUNED_NODES))
        }
        Err(fault) => return Err(fault),
    };
    Ok(format!(
        "To depth {reached}, the engine entered {} and made {}. Plain {} enters {plain_nodes}.",
        counted(nodes, "node", "nodes"),
        counted(report.counts.cutoffs, "cutoff", "cutoffs"),
        plain.name
    ))
}

/// The move of Monte Carlo search, and its visits and mean for every move.
fn by_sampling(turn: &GameTurn, playouts: u64) -> Result<EngineThoughts, Fault> {
    let (chosen, survey) = turn.sample(playouts)?;
    let moves = opinions(turn, |legal| {
        // Ludo tokens on the same tile make one legal move, but the search has a move for each.
        let alike = survey.moves.iter().filter(|each| each.label.as_deref() == Some(&legal.label));
        let most_visited = alike.max_by_key(|each| each.visits);
        Ok(most_visited.map(|surveyed| sampled_opinion(turn, surveyed)).unwrap_or_default())
    })?;
    let proof = if survey.proven.is_some() { ", and proved the result" } else { "" };
    let made = counted(survey.playouts, "playout", "playouts");
    let work = format!("Monte Carlo search made {made}{proof}.");
    Ok(EngineThoughts { mover: turn.mover, best: chosen.label.clone(), moves, scale: MEANS, work })
}

fn sampled_opinion(turn: &GameTurn, surveyed: &Surveyed) -> String {
    let visits = counted(surveyed.visits, "visit", "visits");
    match (&surveyed.proven, &surveyed.mean) {
        (Some(worth), _) => format!("{visits}, {}", opinion(turn, worth, true)),
        (None, Some(worth)) => format!("{visits}, mean {}", mean(&for_mover(turn, worth).into())),
        (None, None) => visits,
    }
}

/// Every move of `turn`, in the order of the labels, with the engine's opinion of it.
fn opinions(
    turn: &GameTurn,
    opinion_of: impl Fn(&LegalMove) -> Result<String, Fault>,
) -> Result<Vec<MoveOpinion>, Fault> {
    let sorted = turn.moves.iter().sorted_by_key(|legal| (legal.label.len(), &legal.label));
    let rows = sorted.map(|legal| {
        Ok(MoveOpinion {
            label: legal.label.clone(),
            name: turn.board.move_name(&legal.label),
            opinion: opinion_of(legal)?,
        })
    });
    rows.collect()
}

fn search(
    tree: &GameTree,
    algorithm: Algorithm,
    depth: u32,
    max_nodes: Option<u64>,
) -> Result<Report, Fault> {
    let options = Options { depth: Some(depth), ..Options::default() };
    let budget = Budget { recorded: 0, nodes: max_nodes, ..Budget::default() };
    report::run(tree, algorithm, &options, budget)
}

/// What the player to move gets of `worth`.
fn for_mover(turn: &GameTurn, worth: &Worth) -> Num {
    match worth {
        Worth::Payoff(entries) => entries.0[turn.mover].clone(),
        Worth::Score(score) => [Side::Max, Side::Min][turn.mover].view(score.clone()),
    }
}

/// What the position after a move is worth to the player who makes it, in words.
fn opinion(turn: &GameTurn, worth: &Worth, is_proven: bool) -> String {
    match for_mover(turn, worth) {
        own if worth.score().is_none() => format!("{:.1} points", own.to_f64()),
        own if own >= Num::ONE => "wins".to_owned(),
        own if own <= Num::Int(-1) => "loses".to_owned(),
        _ if is_proven => "draws".to_owned(),
        own => format!("{:+.2}", own.to_f64()),
    }
}
