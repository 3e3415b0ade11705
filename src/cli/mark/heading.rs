//! What the words of a heading say about its column.

use super::role::{AnswerPart, ColumnRole};
use itertools::Itertools;

const GIVEN_NAMES: [&str; 4] = ["first name", "firstname", "given name", "forename"];
const FAMILY_NAMES: [&str; 4] = ["last name", "lastname", "family name", "surname"];

/// A heading that starts or ends so is about an answer and does not hold one, whatever else it
/// says: `Points - Best move`, `Best move [Feedback]`, `Response ID`, `Right answer 1`.
const ABOUT_AN_ANSWER: &str = "id, points, feedback, marks, grade, right answer, \
    correct answer, model answer, question text";

/// Words for what a course keeps track of.
const BOOKKEEPING: &str = "id, ids, sis, no, nr, num, number, index, name, surname, student, \
    user, username, login, account, email, mail, phone, matriculation, candidate, \
    time, timestamp, date, started, completed, submitted, modified, duration, minutes, seconds, \
    hours, days, late, extension, year, semester, term, week, day, age, gender, \
    group, section, class, course, cohort, team, lab, tutorial, seminar, session, slot, stream, \
    programme, program, degree, major, department, institution, campus, level, \
    exam, paper, assignment, sitting, round, batch, period, seed, expected, \
    classroom, room, seat, row, table, desk, page, pages, version, tutor, ta, teacher, marker, grader, \
    attempt, attempts, try, tries, state, status, present, absent, attendance, \
    score, points, mark, marks, grade, total, bonus, penalty, credit, credits, weight, rank, \
    correct, incorrect, mistake, sentence, checked, confidence, confident, difficulty, rating";

/// Words that may stand beside those, as in `Time taken`.
const BESIDE_BOOKKEEPING: &str = "first, last, full, address, start, completion, taken, on, at, n, s, \
    unnamed, sex, initials";

/// Words for free text.
const REMARKS: &str = "comment, comments, note, notes, remark, remarks, feedback";

/// Words for an answer that do not say to what.
const ANSWERS: &str = "q, question, answer, answers, ans, response, solution, part, task";

/// Words that may ask for a move, and may well mean something else.
const NEAR_A_MOVE: &str = "option, branch, subtree, edge, direction, side, way, step, pick, \
    decision, zug, coup, jugada, mossa, jogada, ruch, ход";

/// Words for bookkeeping under which a value may be asked for too.
const NEAR_A_VALUE: &str = "score, expected";

/// Words that head a column whose cells are never a single letter.
const NEVER_LETTERS: &str = "id, ids, no, nr, num, number, email, mail, phone, matriculation, \
    time, timestamp, date, age, year, points, score, total";

/// Words that head a column whose cells may be a single letter, even in a heading like `Group ID`.
const OFTEN_LETTERS: &str = "group, section, class, team, lab, tutorial, room, seat, table, grade";

/// A heading's words, in lower case and without punctuation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading(String);

impl Heading {
    pub fn new(cell: &str) -> Heading {
        let words = cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Heading(words.format(" ").to_string().to_lowercase())
    }

    /// How directly the heading names `role`: 0 for its very name, and more for other names.
    pub fn distance_from(&self, role: ColumnRole) -> Option<usize> {
        names_of(role).iter().position(|name| *name == self.0)
    }

    pub fn role(&self) -> Option<ColumnRole> {
        ColumnRole::ALL.into_iter().find(|role| self.distance_from(*role).is_some())
    }

    pub fn has_words(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn is_given_name(&self) -> bool {
        GIVEN_NAMES.contains(&self.0.as_str())
    }

    pub fn is_family_name(&self) -> bool {
        FAMILY_NAMES.contains(&self.0.as_str())
    }

    /// Whether a word of the heading speaks of `part`, as in `Best move for MAX`.
    pub fn mentions(&self, part: AnswerPart) -> bool {
        match part {
            AnswerPart::Value => self.has_any("value, values, val, v, minimax, utility, root"),
            AnswerPart::Pruned => {
                self.0.contains("prun")
                    || self.has_any("cut, cuts, cutoff, cutoffs, read, unread, skipped, leaves")
            }
            AnswerPart::Move => {
                self.has_any("move, moves, action, choice, choose, chosen, play, child")
            }
        }
    }

    pub fn is_about_an_answer(&self) -> bool {
        ABOUT_AN_ANSWER.split(", ").any(|phrase| self.starts_with(phrase) || self.ends_with(phrase))
    }

    fn starts_with(&self, phrase: &str) -> bool {
        self.0.strip_prefix(phrase).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
    }

    /// A phrase after a number does not count, since `Best move (2 points)` is a question.
    fn ends_with(&self, phrase: &str) -> bool {
        let before = self.0.strip_suffix(phrase).and_then(|rest| rest.strip_suffix(' '));
        let word_before = before.and_then(|rest| rest.rsplit(' ').next());
        word_before.is_some_and(|word| word.contains(char::is_alphabetic))
    }

    fn is_bookkeeping(&self) -> bool {
        self.has_any(BOOKKEEPING) || self.is_for_remarks()
    }

    pub fn is_for_remarks(&self) -> bool {
        self.has_any(REMARKS)
    }

    /// `Q2`, `Response 3` or `Your answer`.
    fn is_a_question(&self) -> bool {
        self.has_any(ANSWERS) && !self.is_for_remarks()
    }

    /// `Unnamed: 4` or `Column1`, which programs write in place of a blank heading.
    pub fn is_a_placeholder(&self) -> bool {
        self.has_any("unnamed, column")
    }

    /// `pruned 2`, `Pruned, continued` or `more`.
    pub fn continues(&self, part: AnswerPart) -> bool {
        let is_numbered = self.0.ends_with(|c: char| c.is_ascii_digit());
        let says_more = self.has_any("more, cont, continued");
        let is_one_word = !self.0.contains(' ');
        (self.mentions(part) && (is_numbered || says_more)) || (says_more && is_one_word)
    }

    /// Whether a single letter would be out of place in the column: true for `Email`, and false for
    /// `Group`.
    pub fn is_never_a_letter(&self) -> bool {
        (self.has_any(NEVER_LETTERS) && !self.has_any(OFTEN_LETTERS)) || self.is_for_comments()
    }

    /// A column of remarks. `Note` does not count, since it is a grade in German and in French.
    pub fn is_for_comments(&self) -> bool {
        self.is_for_remarks() && self.0 != "note"
    }

    /// `Key` or `Expected cuts`, where the teacher keeps the right answer.
    pub fn is_for_the_key(&self) -> bool {
        self.is_about_an_answer() && self.has_any("answer")
            || self.has_any("key, expected, correct, solution")
    }

    /// Whether every word is one for bookkeeping, as in `Student ID` but not in `Leaf IDs`.
    fn is_only_bookkeeping(&self) -> bool {
        let words = self.0.split(' ').map(|word| word.trim_end_matches(char::is_numeric));
        words
            .filter(|word| !word.is_empty())
            .all(|word| is_listed(BOOKKEEPING, word) || is_listed(BESIDE_BOOKKEEPING, word))
    }

    /// The heading without what its question is worth, as in `Best option (1 mark)`.
    fn without_worth(&self) -> Heading {
        let words = self.0.split(' ').collect_vec();
        match words[..] {
            [ref question @ .., amount, "mark" | "marks" | "point" | "points" | "pt" | "pts"]
                if !question.is_empty() && amount.parse::<u32>().is_ok() =>
            {
                Heading(question.join(" "))
            }
            _ => self.clone(),
        }
    }

    /// In a heading this long, one word says little about the column.
    pub fn is_a_sentence(&self) -> bool {
        self.0.split(' ').count() > 3
    }

    /// Whether a word of the heading, less any number at its end, is in `list`.
    pub fn has_any(&self, list: &str) -> bool {
        let mut words = self.0.split(' ').map(|word| word.trim_end_matches(char::is_numeric));
        words.any(|word| is_listed(list, word))
    }
}

/// Whether `word` is in a `list` with commas.
pub fn is_listed(list: &str, word: &str) -> bool {
    list.split(", ").contains(&word)
}

/// What a heading suggests to someone who is looking for one part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suggestion {
    /// `Best move for MAX`, if the part is the move.
    ThePart,
    /// `Q4`.
    AnyAnswer,
    /// `Student answer` or `Child ID`, which may be an answer and may be bookkeeping.
    Mixed,
    /// `Comments`, or `Name of your tutor`: a heading with a word for bookkeeping among others.
    PerhapsBookkeeping,
    /// `Email`, or `Points - Best move`.
    Bookkeeping,
    Nothing,
}

impl Suggestion {
    pub fn of(title: &str, part: AnswerPart) -> Suggestion {
        let heading = Heading::new(title).without_worth();
        // These are how Google Forms and Microsoft Forms head the points for a question.
        let is_points = title.ends_with("[Score]") || title.starts_with("Points - ");
        let is_named = heading.mentions(part);
        let is_near = match part {
            AnswerPart::Value => heading.has_any(NEAR_A_VALUE) && !heading.has_any("total"),
            AnswerPart::Pruned => false,
            AnswerPart::Move => heading.has_any(NEAR_A_MOVE),
        };
        if is_points || (heading.is_only_bookkeeping() && !is_near) {
            Suggestion::Bookkeeping
        } else if heading.is_about_an_answer() {
            let names_by_id = (is_named || is_near) && heading.ends_with("id");
            if names_by_id { Suggestion::Mixed } else { Suggestion::PerhapsBookkeeping }
        } else if !heading.is_bookkeeping() && is_named {
            Suggestion::ThePart
        } else if !heading.is_bookkeeping() && heading.is_a_question() {
            Suggestion::AnyAnswer
        } else if is_named || is_near || heading.is_a_question() {
            Suggestion::Mixed
        } else if heading.is_bookkeeping() {
            Suggestion::PerhapsBookkeeping
        } else {
            Suggestion::Nothing
        }
    }
}

/// The headings that name `role`, the best first.
fn names_of(role: ColumnRole) -> &'static [&'static str] {
    match role {
        ColumnRole::Student => &["student", "student name", "student id", "name", "full name"],
        ColumnRole::Exercise => &["exercise", "exercise number", "exercise no", "variant"],
        ColumnRole::Answer(AnswerPart::Value) => {
            &["value", "root value", "value of the root", "minimax value"]
        }
        ColumnRole::Answer(AnswerPart::Pruned) => &[
            "pruned",
            "pruned leaves",
            "pruned nodes",
            "leaves pruned",
            "nodes pruned",
            "leaves never read",
            "never read",
            "cuts",
        ],
        ColumnRole::Answer(AnswerPart::Move) => &["move", "best move"],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_punctuation_do_not_matter() {
        assert_eq!(
            Heading::new(" Leaves_never-READ: ").role(),
            Some(ColumnRole::Answer(AnswerPart::Pruned))
        );
        assert_eq!(Heading::new("Points - value").role(), None);
    }

    #[test]
    fn a_question_may_say_what_it_is_worth() {
        assert!(Heading::new("Points - Best move").is_about_an_answer());
        assert!(Heading::new("Right answer 2").is_about_an_answer());
        assert!(!Heading::new("Best move (2 points)").is_about_an_answer());
        assert!(!Heading::new("Best move [points: 2]").is_about_an_answer());
    }

    #[test]
    fn a_part_is_mentioned_by_whole_words() {
        assert!(Heading::new("Which leaves are never read?").mentions(AnswerPart::Pruned));
        assert!(!Heading::new("Already executed").mentions(AnswerPart::Pruned));
        assert!(!Heading::new("Removed").mentions(AnswerPart::Move));
    }
}
