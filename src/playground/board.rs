//! A game on the board. The page keeps the moves so far, and they are played again for each request.

use super::{list, spans, text};
use crate::base::{Cause, Fault, Num};
use crate::games::Ludo;
use crate::render::mcts::mean;
use crate::render::words::{counted, grouped, saved};
use crate::report::{self, Algorithm, Budget, Options, Report, Surveyed};
use crate::search::Side;
use crate::session::play::{Decision, GAMES, Move, Seat, Setup, Sitting};
use crate::tree::{GameTree, Position, Worth};
use itertools::Itertools;
use serde_json::{Value, json};

/// The most nodes that a search without pruning is given, to see what pruning has saved.
const UNPRUNED: u64 = 2_000_000;

/// The game after the moves that are legal, and each of them in words.
fn replayed(request: &Value) -> Result<(Sitting, Vec<Value>), Fault> {
    let rules = GAMES.iter().find(|rules| request["game"] == rules.name);
    let rules = rules.ok_or_else(|| Fault::new("there is no such game"))?;
    let depth = serde_json::from_value(request["depth"].clone()).unwrap_or(rules.depth);
    let (seats, seed) =
        (vec![Seat::Ai; rules.players.len()], request["seed"].as_u64().unwrap_or(0));
    let setup = Setup::new(rules, seats, depth.clamp(1, rules.max_depth), seed);
    let mut sitting = Sitting { setup, played: Vec::new() };
    let play = |label: &Value| {
        let turn = sitting.next_turn().ok()??;
        let chosen = turn.find(text(label))?;
        sitting.make(&turn, chosen, None);
        Some(
            json!({ "mover": turn.mover, "asked": !turn.is_pass(), "told": spans(&turn.told(chosen)) }),
        )
    };
    let log = list(&request["moves"]).iter().map_while(play).collect();
    Ok((sitting, log))
}

pub fn board(request: &Value) -> Result<Value, Fault> {
    let (sitting, log) = replayed(request)?;
    let (position, rules) = (sitting.board()?.position, sitting.setup.rules);
    let position = position.ok_or_else(|| Fault::new("there is no such game"))?;
    let player = |cell: Option<Side>| cell.map(|side| usize::from(side == Side::Min));
    let (cells, tokens) = match position {
        Position::TicTacToe(game) => (game.cells().map(player).to_vec(), Vec::new()),
        Position::ConnectFour(game) => (game.cells().map(player).to_vec(), Vec::new()),
        Position::Ludo(game) => (Vec::new(), tokens(&game)),
        Position::Uniform(_) => Default::default(),
    };
    let turn = sitting.next_turn()?.map(|turn| {
        let legal = |legal: &Move| json!({ "label": legal.label, "told": legal.told(&turn.board).to_string() });
        json!({ "mover": turn.mover, "roll": turn.roll, "moves": turn.moves.iter().map(legal).collect_vec() })
    });
    let entries = (0..3).map(|player| Ludo::tile(player, 0)).collect_vec();
    Ok(json!({
        "players": rules.players, "cells": cells, "tokens": tokens, "entries": entries,
        "turn": turn, "winner": position.winner(), "log": log,
    }))
}

fn tokens(game: &Ludo) -> Vec<Value> {
    let token = |(player, progress)| json!({ "player": player, "progress": progress, "tile": Ludo::tile(player, progress) });
    (0..3)
        .flat_map(|player| game.tokens()[player].map(|progress| (player, progress)))
        .map(token)
        .collect()
}

/// The engine's move, its opinion of every move, and what its pruning has saved.
pub fn think(request: &Value) -> Result<Value, Fault> {
    let (sitting, _) = replayed(request)?;
    let Setup { rules, depth, .. } = sitting.setup;
    let turn = sitting.next_turn()?.ok_or_else(|| Fault::new("the game is over"))?;
    if request["opponent"] == Seat::Mcts.name() {
        return sample(&turn, rules.playouts);
    }
    let report = turn.search(rules.engine, depth)?;
    let chosen = turn.chosen_in(&report)?;
    let moves = opinions(&turn, |legal| {
        let after = search(&legal.after.tree, rules.engine, depth - 1, None)?;
        let is_proven = after.deepening.is_some_and(|deepening| deepening.is_proven);
        Ok(opinion(&turn, &after.value, is_proven))
    })?;
    let plain = if rules.engine.is_for_players() { Algorithm::MAX_N } else { Algorithm::MINIMAX };
    let reached = report.deepening.as_ref().and_then(|deepening| deepening.depth).unwrap_or(depth);
    let nodes = report.counts.nodes;
    let rival = match search(&turn.board.tree, plain, reached, Some(UNPRUNED)) {
        Ok(all) if all.counts.nodes > nodes => format!(
            "{}, so {} are saved",
            grouped(all.counts.nodes),
            saved(nodes, all.counts.nodes)
        ),
        Ok(all) => grouped(all.counts.nodes),
        Err(fault) if fault.is(Cause::Spent) => format!("more than {}", grouped(UNPRUNED)),
        Err(fault) => return Err(fault),
    };
    let work = format!(
        "To depth {reached}, the engine entered {} and made {}. Plain {} enters {rival}.",
        counted(nodes, "node", "nodes"),
        counted(report.counts.cutoffs, "cutoff", "cutoffs"),
        plain.name
    );
    Ok(json!({ "mover": turn.mover, "best": chosen.label, "moves": moves, "work": work }))
}

/// The move of Monte Carlo search, and its visits and mean for every move.
fn sample(turn: &Decision, playouts: u64) -> Result<Value, Fault> {
    let (chosen, survey) = turn.sample(playouts)?;
    let told = |each: &Surveyed| {
        let visits = counted(each.visits, "visit", "visits");
        match (&each.proven, &each.mean) {
            (Some(worth), _) => format!("{visits}, {}", opinion(turn, worth, true)),
            (None, Some(worth)) => format!("{visits}, mean {}", mean(&own(turn, worth).into())),
            (None, None) => visits,
        }
    };
    let moves = opinions(turn, |legal| {
        // Tokens of Ludo that stand together make one move, which the search has as several.
        let alike = survey.moves.iter().filter(|each| each.label.as_deref() == Some(&legal.label));
        Ok(alike.max_by_key(|each| each.visits).map(told).unwrap_or_default())
    })?;
    let proof = if survey.proven.is_some() { ", and proved the result" } else { "" };
    let made = counted(survey.playouts, "playout", "playouts");
    let work = format!("Monte Carlo search made {made}{proof}.");
    Ok(json!({ "mover": turn.mover, "best": chosen.label, "moves": moves, "work": work }))
}

/// Every move, in the order of the labels, with what is thought `of` it.
fn opinions(
    turn: &Decision,
    of: impl Fn(&Move) -> Result<String, Fault>,
) -> Result<Vec<Value>, Fault> {
    let row = |legal: &Move| {
        let name = turn.board.move_name(&legal.label);
        Ok(json!({ "label": legal.label, "name": name, "opinion": of(legal)? }))
    };
    turn.moves.iter().sorted_by_key(|legal| (legal.label.len(), &legal.label)).map(row).collect()
}

fn search(
    tree: &GameTree,
    algorithm: Algorithm,
    depth: u32,
    nodes: Option<u64>,
) -> Result<Report, Fault> {
    let options = Options { depth: Some(depth), ..Options::default() };
    let budget = Budget { recorded: 0, nodes, ..Budget::default() };
    report::run(tree, algorithm, &options, budget)
}

/// What the player to move gets of `worth`.
fn own(turn: &Decision, worth: &Worth) -> Num {
    match worth {
        Worth::Payoff(entries) => entries.0[turn.mover].clone(),
        Worth::Score(score) => [Side::Max, Side::Min][turn.mover].view(score.clone()),
    }
}

/// What the position after a move is worth to the player who makes it.
fn opinion(turn: &Decision, worth: &Worth, is_proven: bool) -> String {
    match own(turn, worth) {
        own if worth.score().is_none() => format!("{:.1} points", own.to_f64()),
        own if own >= Num::ONE => "wins".to_owned(),
        own if own <= Num::Int(-1) => "loses".to_owned(),
        _ if is_proven => "draws".to_owned(),
        own => format!("{:+.2}", own.to_f64()),
    }
}
