//! What the words in other people's files mean: the keys of objects, and the names of turns.

use crate::search::Side;
use crate::tree::Turn;

/// What a key of an object says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Children,
    /// One child, such as `left`.
    Child,
    Value,
    Name,
    Id,
    Parent,
    Turn,
    /// True where this side moves.
    Is(Side),
    Weight,
    Weights,
    Root,
    /// A whole tree, or a part of one, in an object that only wraps it.
    Part,
    Other,
}

/// `word` in lower case and without what separates its parts, if it is short.
pub fn folded<'b>(word: &str, buffer: &'b mut [u8; 24]) -> &'b [u8] {
    let letters = word.bytes().filter(|byte| !b"_- ".contains(byte));
    let count = buffer
        .iter_mut()
        .zip(letters)
        .map(|(slot, byte)| *slot = byte.to_ascii_lowercase())
        .count();
    &buffer[..count]
}

pub fn key(word: &str) -> Key {
    match folded(word, &mut [0; 24]) {
        b"children" | b"child" | b"childs" | b"childnodes" | b"kids" | b"successors"
        | b"branches" | b"outcomes" | b"subtrees" => Key::Children,
        b"left" | b"right" | b"middle" | b"mid" | b"center" | b"centre" | b"leftchild"
        | b"rightchild" | b"middlechild" => Key::Child,
        b"value" | b"val" | b"score" | b"utility" | b"payoff" | b"eval" | b"evaluation"
        | b"heuristic" | b"static" | b"staticvalue" | b"leafvalue" | b"reward" => Key::Value,
        b"name" | b"label" | b"nodename" => Key::Name,
        b"id" | b"nodeid" => Key::Id,
        b"parent" | b"parentid" => Key::Parent,
        b"type" | b"nodetype" | b"kind" | b"turn" | b"player" | b"role" | b"agent"
        | b"rootplayer" | b"roottype" | b"firstplayer" | b"startingplayer" | b"currentplayer"
        | b"tomove" => Key::Turn,
        b"ismax"
        | b"ismaxnode"
        | b"ismaxplayer"
        | b"ismaximizing"
        | b"ismaximizer"
        | b"ismaximizingplayer"
        | b"maximizing"
        | b"maximising"
        | b"maximizingplayer"
        | b"maxplayer"
        | b"maxnode" => Key::Is(Side::Max),
        b"ismin" | b"isminnode" | b"isminimizing" | b"minimizing" => Key::Is(Side::Min),
        b"prob" | b"probability" | b"weight" => Key::Weight,
        b"probs" | b"probabilities" | b"weights" => Key::Weights,
        b"root" | b"rootid" | b"rootnode" | b"start" | b"initial" => Key::Root,
        b"tree" | b"trees" | b"gametree" | b"nodes" | b"graph" | b"leaves" | b"values"
        | b"leafvalues" | b"utilities" | b"scores" => Key::Part,
        _ => Key::Other,
    }
}

/// The turn that a word such as `MAX`, `minimizer` or `NodeType.CHANCE` names.
pub fn turn_word(word: &str) -> Option<Turn> {
    let mut buffer = [0; 24];
    let word = folded(word.rsplit('.').next()?, &mut buffer);
    match word.strip_suffix(b"node").or(word.strip_suffix(b"player")).unwrap_or(word) {
        b"max" | b"maxi" | b"maximizer" | b"maximiser" | b"maximizing" | b"maximising"
        | b"maximize" => Some(Turn::Side(Side::Max)),
        b"min" | b"mini" | b"minimizer" | b"minimiser" | b"minimizing" | b"minimising"
        | b"minimize" => Some(Turn::Side(Side::Min)),
        b"chance" | b"random" | b"exp" | b"expect" | b"expectation" | b"avg" | b"average" => {
            Some(Turn::Chance)
        }
        _ => None,
    }
}

/// The turn that a node's name such as `Min1` gives it.
pub fn named_turn(name: &str) -> Option<Turn> {
    turn_word(name.trim_end_matches(char::is_numeric))
        .filter(|turn| *turn != Turn::Chance || name.starts_with(['c', 'C']))
}

/// Whether `name` is one such as `A` or `n12`.
pub fn is_short(name: &str) -> bool {
    name.matches(char::is_alphabetic).count() <= 1
}

/// Whether `name`, which has nothing under it but `child`, is the title of a tree and not its root.
pub fn is_heading(name: &str, child: &str) -> bool {
    let is_word = name.matches(char::is_alphabetic).count() > 3
        && named_turn(name).is_none()
        && (key(name) != Key::Root || name == "root");
    let is_telling = ["tree", "game"].iter().any(|word| name.to_lowercase().contains(word));
    is_word && (is_telling || is_short(child) || key(child) == Key::Root)
}

/// The side that a word such as `MAX` or `minimizer` names.
pub fn side_word(word: &str) -> Option<Side> {
    if let Some(Turn::Side(side)) = turn_word(word) { Some(side) } else { None }
}

/// The words of a name such as `isMaxPlayer` or `max_turn`, in lower case.
pub fn parts(name: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    let mut previous = ' ';
    for c in name.chars().take(200) {
        let starts_part =
            !previous.is_alphanumeric() || (previous.is_lowercase() && c.is_uppercase());
        match parts.last_mut() {
            _ if !c.is_alphanumeric() => {}
            Some(last) if !starts_part => last.extend(c.to_lowercase()),
            _ => parts.push(c.to_lowercase().collect()),
        }
        previous = c;
    }
    parts
}

/// The side that moves where a flag of this name, such as `is_max_turn`, is true.
pub fn flag_side(name: &str) -> Option<Side> {
    if let Key::Is(side) = key(name) {
        return Some(side);
    }
    let fillers =
        ["is", "player", "turn", "node", "first", "root", "moves", "starts", "level", "s"];
    let mut telling = parts(name).into_iter().filter(|part| !fillers.contains(&part.as_str()));
    let side = side_word(&telling.next()?)?;
    telling.next().is_none().then_some(side)
}

/// Whether a parameter of this name holds the player who is to move.
pub fn names_player(name: &str) -> bool {
    let nouns = ["player", "turn", "color", "colour", "sign", "side"];
    key(name) == Key::Turn || parts(name).last().is_some_and(|last| nouns.contains(&last.as_str()))
}
