//! How the Python harness runs a file, as it reports after its probes.

use crate::lesson::{Family, Mistake, ProgramFacts, Verdict};
use serde_json::Value;

/// What may be held against a program. It depends on how sure the way of running it is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trust {
    Everything,
    WrongAnswers,
    NamedMistakes,
}

pub struct Plan {
    pub call: String,
    /// How the program gets the tree, in words that follow its call. It may be empty.
    pub method: String,
    /// Where its result has the value and the move, as a sentence.
    pub reading: String,
    /// The trees that it can take.
    pub family: Family,
    pub facts: ProgramFacts,
    trust: Trust,
    /// The names of the mistakes that a wrong guess of the harness could bring about.
    unsure_of: Vec<String>,
    /// The names of the mistakes that its code does not have, however it behaves.
    ruled_out: Vec<String>,
    /// Whether the search ran on unknown values, in place of a game.
    pub is_without_game: bool,
    /// The parts of the program that this way of running it cannot see.
    pub unseen: Vec<String>,
    pub notes: Vec<String>,
    pub hint_on_waste: Option<String>,
    /// In how many positions of its real game it was searched with the window forced open too.
    pub real_positions: u64,
    pub finding: Option<Finding>,
}

/// A fault that no test tree can show. It is seen on the real game, or read from the code.
pub struct Finding {
    /// Where the fault lies, in words that follow "gives a wrong result".
    pub place: String,
    /// What is wrong, as a sentence without its full stop.
    pub text: String,
    pub advice: String,
    pub mistake: Option<Mistake>,
    /// Whether a run or Python's rules show it. Otherwise it only stands in the way of a pass.
    pub is_certain: bool,
}

impl Finding {
    fn read(message: &Value) -> Option<Finding> {
        Some(Finding {
            place: text(&message["place"])?,
            text: text(&message["text"])?,
            advice: text(&message["advice"])?,
            mistake: (message["is_table_at_fault"] == true).then_some(Mistake::BoundCachedAsExact),
            is_certain: message["is_certain"].as_bool()?,
        })
    }
}

impl Plan {
    /// Reads the harness's message. It may have narrowed the family that was `asked` for.
    pub fn read(message: &Value, asked: Family) -> Option<Plan> {
        Some(Plan {
            call: text(&message["call"])?,
            method: text(&message["method"])?,
            reading: text(&message["reading"])?,
            family: family(&message["family"], asked)?,
            facts: ProgramFacts {
                tells_reads: false,
                is_negamax: message["is_negamax"].as_bool(),
                has_depth_limit: message["tries_depth_limit"].as_bool()?,
            },
            trust: match message["trust"].as_str()? {
                "everything" => Trust::Everything,
                "answers" => Trust::WrongAnswers,
                _ => Trust::NamedMistakes,
            },
            unsure_of: texts(&message["unsure_of"])?,
            ruled_out: texts(&message["ruled_out"])?,
            is_without_game: message["is_without_game"].as_bool()?,
            unseen: texts(&message["unseen"])?,
            notes: texts(&message["notes"])?,
            hint_on_waste: text(&message["hint_on_waste"]),
            real_positions: message["real_positions"].as_u64()?,
            finding: Finding::read(&message["finding"]),
        })
    }

    /// Whether the user has said how the tree is passed to the search.
    pub fn is_users_call(&self) -> bool {
        self.trust == Trust::Everything
    }

    /// Whether a program that behaves as with `mistake` has that mistake.
    pub fn can_show(&self, mistake: Mistake) -> bool {
        !self.unsure_of.iter().any(|name| name == mistake.name())
    }

    pub fn rules_out(&self, mistake: Mistake) -> bool {
        self.ruled_out.iter().any(|name| name == mistake.name())
    }

    /// Whether the verdict is the program's doing, and cannot be that of the way it was run.
    pub fn supports(&self, verdict: &Verdict) -> bool {
        verdict.is_correct
            || match self.trust {
                Trust::Everything => true,
                Trust::WrongAnswers => verdict.failure().is_none(),
                Trust::NamedMistakes => verdict.mistake.is_some_and(|it| self.can_show(it)),
            }
    }
}

fn family(message: &Value, asked: Family) -> Option<Family> {
    let leaf = |index: usize| i32::try_from(message["leaves"][index].as_i64()?).ok();
    let count = |name: &str| usize::try_from(message[name].as_u64()?).ok();
    Some(Family {
        leaves: (leaf(0)?, leaf(1)?),
        branching: count("branching"),
        max_width: count("max_width")?,
        depth: count("depth"),
        max_depth: count("max_depth")?,
        is_level: message["is_level"].as_bool()?,
        ..asked
    })
}

pub fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}

fn texts(list: &Value) -> Option<Vec<String>> {
    list.as_array()?.iter().map(text).collect()
}
