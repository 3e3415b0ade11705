//! What the words of a heading say about its column.

use super::role::{Part, Role};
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
    branch, exam, paper, assignment, sitting, round, batch, period, seed, expected, \
    classroom, room, seat, row, table, desk, page, pages, version, tutor, ta, teacher, marker, grader, \
    attempt, attempts, try, tries, state, status, present, absent, attendance, \
    score, points, mark, marks, grade, total, bonus, penalty, credit, credits, weight, rank, \
    correct, incorrect, mistake, sentence, checked, confidence, confident, difficulty, rating";

/// Words for free text.
const REMARKS: &str = "comment, comments, note, notes, remark, remarks, feedback";

/// Words for an answer that do not say to what.
const ANSWERS: &str = "q, question, answer, answers, ans, response, solution, part, task";

/// A heading's words, in lower case and without punctuation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading(String);

impl Heading {
    pub fn new(cell: &str) -> Heading {
        let words = cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Heading(words.format(" ").to_string().to_lowercase())
    }

    /// How directly the heading names `role`: 0 for its very name, and more for other names.
    pub fn distance_from(&self, role: Role) -> Option<usize> {
        names_of(role).iter().position(|name| *name == self.0)
    }

    pub fn role(&self) -> Option<Role> {
        Role::ALL.into_iter().find(|role| self.distance_from(*role).is_some())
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
    fn mentions(&self, part: Part) -> bool {
        match part {
            Part::Value => self.has_any("value, values, val, v, minimax, utility, root"),
            Part::Pruned => {
                self.0.contains("prun")
                    || self.has_any("cut, cuts, cutoff, cutoffs, read, unread, skipped, leaves")
            }
            Part::Move => {
                self.has_any("move, moves, action, choice, choose, chosen, play, branch, child")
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

    /// `pruned 2` or `Pruned, continued`.
    pub fn continues(&self, part: Part) -> bool {
        let is_numbered = self.0.ends_with(|c: char| c.is_ascii_digit());
        self.mentions(part) && (is_numbered || self.has_any("more, cont, continued"))
    }

    /// In a heading this long, one word says little about the column.
    fn is_a_sentence(&self) -> bool {
        self.0.split(' ').count() > 3
    }

    /// Whether a word of the heading, less any number at its end, is in `list`.
    fn has_any(&self, list: &str) -> bool {
        let mut words = self.0.split(' ').map(|word| word.trim_end_matches(char::is_numeric));
        words.any(|word| list.split(", ").contains(&word))
    }
}

/// What a heading sounds like, to someone who is looking for one part.
pub enum Sound {
    /// `Best move for MAX`, if the part is the move.
    ThePart,
    /// `Q4`.
    AnyAnswer,
    /// `Student answer`, which has a word for an answer and one for bookkeeping.
    Mixed,
    /// `Which group are you in?`, a sentence with a word for bookkeeping in it.
    PerhapsBookkeeping,
    /// `Email`, or `Points - Best move`.
    NoAnswer,
    Unknown,
}

impl Sound {
    pub fn of(title: &str, part: Part) -> Sound {
        let heading = Heading::new(title);
        // A blank heading is that of row numbers, since any other has been refused. `[Score]` is
        // how Google Forms marks the points for a question.
        if ["", "#"].contains(&title) || title.ends_with("[Score]") || heading.is_about_an_answer()
        {
            return Sound::NoAnswer;
        }
        let is_named = heading.mentions(part) || (part == Part::Value && heading.has_any("score"));
        match heading.is_bookkeeping() {
            false if is_named => Sound::ThePart,
            false if heading.is_a_question() => Sound::AnyAnswer,
            false => Sound::Unknown,
            true if is_named || heading.is_a_question() => Sound::Mixed,
            true if heading.is_a_sentence() && !heading.is_for_remarks() => {
                Sound::PerhapsBookkeeping
            }
            true => Sound::NoAnswer,
        }
    }
}

/// The headings that name `role`, the best first.
fn names_of(role: Role) -> &'static [&'static str] {
    match role {
        Role::Student => &["student", "student name", "student id", "name", "full name"],
        Role::Exercise => &["exercise", "exercise number", "exercise no", "variant"],
        Role::Answer(Part::Value) => &["value", "root value", "value of the root", "minimax value"],
        Role::Answer(Part::Pruned) => &[
            "pruned",
            "pruned leaves",
            "pruned nodes",
            "leaves pruned",
            "nodes pruned",
            "leaves never read",
            "never read",
            "cuts",
        ],
        Role::Answer(Part::Move) => &["move", "best move"],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_punctuation_do_not_matter() {
        assert_eq!(Heading::new(" Leaves_never-READ: ").role(), Some(Role::Answer(Part::Pruned)));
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
        assert!(Heading::new("Which leaves are never read?").mentions(Part::Pruned));
        assert!(!Heading::new("Already executed").mentions(Part::Pruned));
        assert!(!Heading::new("Removed").mentions(Part::Move));
    }
}
