//! Answers as students type them.

use crate::report::{NodeRecord, Record, Shape};
use crate::syntax::{MINUS, number};
use crate::tree::{Fault, GameTree, Num, Path, Worth, excerpt};
use itertools::Itertools;

/// The nodes of a tree among which a name is looked for.
const LISTED: usize = 20_000;

const NOTHING: [&str; 8] = ["none", "nothing", "nil", "no", "-", "∅", "[]", "{}"];

/// `7`, `v = 7`, `2/3`, `2,5` with a decimal comma, or a payoff such as `(6, 2, 2)`.
pub fn value(text: &str) -> Result<Worth, Fault> {
    let typed = text.trim().trim_end_matches(['.', ',']);
    let typed = match typed.split_once(['=', ':']) {
        Some((name, rest)) if name.chars().all(|c| c.is_alphabetic() || c == ' ') => rest.trim(),
        _ => typed,
    };
    let read = |word: &str| {
        number(word).unwrap_or_else(|| {
            Err(Fault::new(format!("`{}` is not a value", excerpt(text.trim())))
                .hint("write one number, as in 7, -2.5 or 2/3"))
        })
    };
    if let Some(entries) = typed.strip_prefix(['(', '[']).and_then(|t| t.strip_suffix([')', ']'])) {
        let entries: Vec<Num> =
            entries.split([',', ' ']).filter(|word| !word.is_empty()).map(read).try_collect()?;
        return Ok(if let [one] = &entries[..] {
            one.clone().into()
        } else {
            Worth::payoff(entries)
        });
    }
    match typed.split_once(',') {
        Some((whole, part)) if part.len() == 3 && read(whole)? != Num::ZERO => Err(Fault::new(
            format!("the comma in `{}` may mark thousands or decimals", excerpt(typed)),
        )
        .hint("leave it out, or write a point")),
        _ => read(&typed.replace(',', ".")).map(Worth::Score),
    }
}

/// Labels in any case, ranges such as `g-j`, edges, paths, the values of leaves without a label; or `none`.
pub fn nodes(text: &str, tree: &GameTree) -> Result<Vec<Path>, Fault> {
    let names = Names::of(tree)?;
    let text = text.trim().trim_end_matches('.').replace(MINUS, "-").replace('—', "-");
    let text = text.replace("->", "-").replace('→', "-");
    if text.eq_ignore_ascii_case("n/a") {
        return Err(
            Fault::new("`n/a` may mean no cuts or no answer").hint("write none for no cuts")
        );
    }
    let says_nothing = NOTHING.iter().any(|word| text.eq_ignore_ascii_case(word))
        || (text == "0" && names.leaves_worth(&Num::ZERO).is_empty());
    if says_nothing && names.labelled(&text)?.is_none() {
        return Ok(Vec::new());
    }
    let mut found = Vec::new();
    for piece in text.split_inclusive(']') {
        let path = piece.strip_suffix(']').and_then(|piece| piece.rsplit_once('['));
        let path = path.and_then(|(before, steps)| Some((before, path_of(steps)?)));
        let words = path.as_ref().map_or(piece, |(before, _)| before);
        for phrase in words.split([',', ';', '\n', '[', ']']) {
            found.extend(names.phrase(phrase.trim())?.into_iter().map(|id| names.0.path(id)));
        }
        if let Some((_, path)) = path {
            let is_value = |step: &usize| !names.leaves_worth(&(step + 1).into()).is_empty();
            if piece.rsplit('[').next().is_some_and(|steps| steps.contains(','))
                && path.0.iter().all(is_value)
            {
                return Err(Fault::new(format!("{path} may be a path or the values of leaves"))
                    .hint("write a path without commas, and values without square brackets"));
            }
            tree.at(&path)?;
            found.push(path);
        }
    }
    if found.is_empty() {
        return Err(Fault::new("no node is named").hint("name some, or write none"));
    }
    Ok(found)
}

/// A move of the root, counted from 0: its label, its number, or `left`, `middle` or `right`.
pub fn choice(text: &str, tree: &GameTree) -> Result<usize, Fault> {
    let names = Names::of(tree)?;
    let (moves, typed) = (&names.0.nodes[0].children, text.trim().trim_end_matches('.'));
    if let Some(id) = names.among(moves.iter().copied(), typed)? {
        return Ok(names.0.nodes[id].index);
    }
    let lower = typed.to_lowercase();
    let place = match lower.trim_start_matches("move").trim_matches(['[', ']', ' ']) {
        "left" | "leftmost" | "first" => Some(1),
        "middle" | "centre" | "center" if moves.len() == 3 => Some(2),
        "second" => Some(2),
        "third" => Some(3),
        "right" | "rightmost" | "last" => Some(moves.len()),
        "l" if names.labelled("l")?.is_none() => Some(1),
        "r" if names.labelled("r")?.is_none() => Some(moves.len()),
        word => ["st", "nd", "rd", "th"]
            .iter()
            .find_map(|end| word.strip_suffix(end))
            .unwrap_or(word)
            .parse()
            .ok(),
    };
    place.filter(|place| (1..=moves.len()).contains(place)).map(|place| place - 1).ok_or_else(
        || {
            Fault::new(format!("`{}` is not a move of the root", excerpt(typed)))
                .hint(format!("give its label, or its number from 1 to {}", moves.len()))
        },
    )
}

/// `2 3`, counted from 1.
fn path_of(steps: &str) -> Option<Path> {
    let steps = steps.split([',', ' ']).filter(|step| !step.is_empty());
    let steps = steps.map(|step| step.parse::<usize>().ok()?.checked_sub(1));
    steps.collect::<Option<Vec<usize>>>().filter(|steps| !steps.is_empty()).map(Path)
}

/// The nodes of a tree, to be found by what a student calls them.
struct Names(Record);

impl Names {
    fn of(tree: &GameTree) -> Result<Names, Fault> {
        Record::unsearched(tree, None, LISTED).map(Names)
    }

    /// A node's label, or the name of an unknown.
    fn label(&self, id: usize) -> Option<&str> {
        let NodeRecord { tag, shape, .. } = &self.0.nodes[id];
        tag.label.as_deref().or(if let Shape::Unknown(name) = shape {
            name.as_deref()
        } else {
            None
        })
    }

    fn labelled(&self, word: &str) -> Result<Option<usize>, Fault> {
        self.among(0..self.0.nodes.len(), word)
    }

    /// The one of `ids` with this label. Its case matters only where it tells two apart.
    fn among(&self, ids: impl Iterator<Item = usize>, word: &str) -> Result<Option<usize>, Fault> {
        let lower = word.to_lowercase();
        let alike = ids.filter(|&id| self.label(id).is_some_and(|own| own.to_lowercase() == lower));
        let best = alike.max_set_by_key(|&id| self.label(id) == Some(word));
        self.at_most_one(&best, || format!("more than one node has the label `{}`", excerpt(word)))
    }

    fn at_most_one(
        &self,
        ids: &[usize],
        clash: impl Fn() -> String,
    ) -> Result<Option<usize>, Fault> {
        let [first, second, ..] = *ids else { return Ok(ids.first().copied()) };
        let (first, second) = (self.0.path(first), self.0.path(second));
        Err(Fault::new(clash()).hint(format!("name one by its path, such as {first} or {second}")))
    }

    fn leaves_worth(&self, value: &Num) -> Vec<usize> {
        let leaf = Shape::Leaf(value.clone().into());
        self.0
            .nodes
            .iter()
            .positions(|node| node.tag.label.is_none() && node.shape == leaf)
            .collect()
    }

    /// What stands between two commas.
    fn phrase(&self, phrase: &str) -> Result<Vec<usize>, Fault> {
        if let Some(id) = self.labelled(phrase)? {
            return Ok(vec![id]);
        }
        let is_dash = |word: &str| ["to", "through", "-", ".."].contains(&&*word.to_lowercase());
        let words = phrase.split([' ', '\t', '\u{a0}', '&', '/', '(', ')', '{', '}', '"']);
        let words = words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("and"));
        let words =
            words.map(|word| if is_dash(word) { "-".to_owned() } else { word.replace("..", "-") });
        let words = words.coalesce(|left, right| {
            let is_dash = right.starts_with('-') && number(&right).is_none();
            if is_dash || left.ends_with('-') { Ok(left + &right) } else { Err((left, right)) }
        });
        words.map(|word| self.word(&word)).flatten_ok().collect()
    }

    fn word(&self, word: &str) -> Result<Vec<usize>, Fault> {
        if let Some(id) = self.labelled(word)? {
            return Ok(vec![id]);
        }
        let missing = |word: &str| {
            Fault::new(format!("no node is called `{}`", excerpt(word)))
                .hint("give labels, a range such as e-h, paths such as [2 3], or none")
        };
        if let Some(value) = number(word).transpose()? {
            let clash = || format!("more than one leaf is worth {value}");
            let leaf = self.at_most_one(&self.leaves_worth(&value), clash)?;
            return leaf.map(|id| vec![id]).ok_or_else(|| missing(word));
        }
        let find = |word: &str| self.labelled(word)?.ok_or_else(|| missing(word));
        if let Some((first, last)) = word.split_once('-').filter(|ends| !ends.0.is_empty()) {
            let (first, last) = (find(first)?, find(last)?);
            return Ok(if self.0.nodes[last].parent == Some(first) {
                vec![last]
            } else {
                self.range(first, last)
            });
        }
        // `def` is three labels where each label is one letter, and no letter comes twice.
        let mut labels = (0..self.0.nodes.len()).filter_map(|id| self.label(id));
        let is_run = labels.all(|label| label.chars().count() == 1)
            && word.chars().tuple_windows().all(|(left, right)| left < right);
        let letters = word.chars().map(|letter| find(&letter.to_string()).ok());
        match letters
            .collect::<Option<Vec<usize>>>()
            .filter(|_| is_run)
            .ok_or_else(|| missing(word))?
        {
            ids if matches!(ids[..], [first, last] if self.0.nodes[last].parent == Some(first)) => {
                Err(Fault::new(format!("`{}` may be an edge or two nodes", excerpt(word)))
                    .hint("put a hyphen in an edge, and a space between nodes"))
            }
            ids => Ok(ids),
        }
    }

    /// The nodes whose labels lie between those of two, in the order A…Z, AA… or L9, L10.
    fn range(&self, first: usize, last: usize) -> Vec<usize> {
        let rank = |id: usize| {
            let label = self.label(id)?;
            let letters = label.trim_end_matches(|c: char| c.is_ascii_digit());
            Some((letters.len(), letters, label.len(), label))
        };
        let (low, high) = (rank(first).min(rank(last)), rank(first).max(rank(last)));
        // A range of leaves passes over any inner node that is lettered between them.
        let is_leaf = |id: usize| self.0.nodes[id].turn().is_none();
        let fits = |&id: &usize| is_leaf(id) || !is_leaf(first) || !is_leaf(last);
        (0..self.0.nodes.len())
            .filter(|&id| (low..=high).contains(&rank(id)))
            .filter(fits)
            .collect()
    }
}
