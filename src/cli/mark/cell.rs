//! What a cell could be, going by its text and by the key of its row.

use super::date;
use super::heading::is_listed;
use super::role::AnswerPart;
use crate::lesson::typed;
use crate::report::Report;
use crate::tree::Path;
use itertools::Itertools;

/// `none` in other languages. It is not read as an answer, but it shows that its column may hold
/// the pruned nodes.
const NONE_ABROAD: &str = "keine, keins, aucun, aucune, ninguna, ninguno, nessuna, nessuno, \
    nenhuma, nenhum, geen, brak, žádné, нет";

/// A cell that is not blank.
pub struct FilledCell<'a> {
    pub text: &'a str,
    /// The right answer to the exercise of its row, if the key has that exercise.
    pub solution: Option<&'a Report>,
}

impl FilledCell<'_> {
    pub fn reads_as(&self, part: AnswerPart) -> bool {
        match part {
            AnswerPart::Value => {
                typed::score(self.text).is_ok() || date::is_day_and_month(self.text)
            }
            // `no` and `0` are the answers to many questions.
            AnswerPart::Pruned if self.text == "0" || self.text.eq_ignore_ascii_case("no") => false,
            AnswerPart::Pruned => self.nodes().is_some(),
            // Course platforms write points as `1.0`.
            AnswerPart::Move => !self.text.contains(".0") && self.choice().is_some(),
        }
    }

    /// Whether the cell reads as `part`, or is an attempt at it that cannot be read.
    pub fn could_be(&self, part: AnswerPart) -> bool {
        match part {
            AnswerPart::Value => self.reads_as(part) && !self.is_an_id(),
            AnswerPart::Pruned => {
                self.reads_as(part)
                    || self.is_mostly_leaves()
                    || is_listed(NONE_ABROAD, &self.text.to_lowercase())
            }
            AnswerPart::Move => self.reads_as(part),
        }
    }

    pub fn nodes(&self) -> Option<Vec<Path>> {
        typed::nodes(self.text, &self.solution?.tree).ok()
    }

    pub fn choice(&self) -> Option<usize> {
        typed::choice(self.text, &self.solution?.tree).ok()
    }

    pub fn is_the_right_value(&self) -> bool {
        let given = typed::value(self.text).ok();
        self.solution.is_some_and(|solution| given.as_ref() == Some(&solution.value))
    }

    /// Whether the cell names some nodes, and the search prunes each of them.
    pub fn names_only_pruned_nodes(&self) -> bool {
        let pruned = self.solution.and_then(Report::pruned).unwrap_or_default();
        let nodes = self.nodes().unwrap_or_default();
        !nodes.is_empty() && nodes.iter().all(|node| pruned.iter().any(|cut| cut.covers(node)))
    }

    /// Whether the cell is a list such as `G und H`, or one of values such as `6 15 7`.
    pub fn is_mostly_leaves(&self) -> bool {
        let Some(solution) = self.solution else { return false };
        let words =
            self.text.split([' ', ',', ';', '\n']).filter(|it| !it.is_empty()).collect_vec();
        let leaves = words.iter().filter(|word| is_leaf_or_small_number(word, solution)).count();
        leaves >= 2 && 3 * leaves >= 2 * words.len()
    }

    /// A number with five digits or more is somebody's id, and no value of an exercise.
    fn is_an_id(&self) -> bool {
        self.text.len() >= 5 && self.is_digits()
    }

    pub fn is_digits(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub fn is_one_letter(&self) -> bool {
        self.text.chars().exactly_one().is_ok_and(char::is_alphabetic)
    }
}

fn is_leaf_or_small_number(word: &str, solution: &Report) -> bool {
    word.len() <= 2
        && (word.parse::<u8>().is_ok() || solution.tree.find(&word.to_uppercase()).is_ok())
}
