//! The folder that `quiz --out` wrote.

use super::rows::Submission;
use crate::base::Fault;
use crate::cli::files;
use crate::report::Report;
use crate::session::files::{decoded, unreadable};
use crate::session::quiz::key::{self, AnswerKey};
use crate::session::quiz::written::ExamFile;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

/// The files of an exam, none of which is read yet.
pub struct KeyFolder {
    folder: PathBuf,
    /// The name of each exercise's script, by its number.
    scripts: BTreeMap<usize, String>,
    /// The names of the documents that hold all the keys.
    documents: Vec<String>,
}

/// The keys to the exercises that the sheet has answers to, by their numbers.
pub struct Keys(BTreeMap<usize, SolvedKey>);

pub struct SolvedKey {
    pub key: AnswerKey,
    /// The search of the tree, without its steps.
    pub solution: Report,
}

impl SolvedKey {
    fn read(script: &str) -> Result<SolvedKey, Fault> {
        let key = key::read(script)?;
        let solution = key.search()?.without_record();
        Ok(SolvedKey { key, solution })
    }
}

impl Keys {
    pub fn of(&self, submission: &Submission) -> Option<&AnswerKey> {
        self.0.get(&submission.exercise?).map(|solved| &solved.key)
    }

    pub fn solution(&self, submission: &Submission) -> Option<&Report> {
        self.0.get(&submission.exercise?).map(|solved| &solved.solution)
    }
}

impl KeyFolder {
    pub fn open(folder: &Path) -> Result<KeyFolder, Fault> {
        let shown = format!("`{}`", folder.display());
        let how = "give the folder that `lazymax quiz --out` wrote";
        let folder = files::expanded(folder);
        let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let entries = entries.map_err(|error| unreadable(&shown, &error).hint(how))?;
        let mut scripts = BTreeMap::new();
        let mut documents = Vec::new();
        for name in entries.iter().filter_map(|it| it.file_name().into_string().ok()).sorted() {
            match ExamFile::named(&name) {
                Some(ExamFile::Script(number)) if scripts.contains_key(&number) => {
                    let message = format!("{shown} has two scripts for exercise {number}");
                    return Err(from_two_runs(message));
                }
                Some(ExamFile::Script(number)) => {
                    scripts.insert(number, name);
                }
                Some(ExamFile::AllKeys) => documents.push(name),
                _ => {}
            }
        }
        if scripts.is_empty() {
            return Err(Fault::new(format!("{shown} has no script like exercise-01.lmx")).hint(how));
        }
        Ok(KeyFolder { folder, scripts, documents })
    }

    /// The exercise that a cell names, if the folder has it.
    pub fn find(&self, cell: &str) -> Option<usize> {
        exercise_number(cell).filter(|number| self.scripts.contains_key(number))
    }

    /// Reads the keys that `submissions` need. A fault in one ends the run, since no student is to
    /// blame for it.
    pub fn load(&self, submissions: &[Submission]) -> Result<Keys, Fault> {
        let mut keys = BTreeMap::new();
        let mut seeds = Vec::new();
        for number in submissions.iter().filter_map(|it| it.exercise).sorted().dedup() {
            let name = &self.scripts[&number];
            let script = self.text(name)?;
            seeds.extend(ExamFile::Script(number).seed(&script).map(|seed| (name, seed)));
            keys.insert(
                number,
                SolvedKey::read(&script).map_err(|fault| self.no_key(name, fault))?,
            );
        }
        for name in &self.documents {
            // Marking does not need the documents, so one that cannot be read does no harm.
            let seed = self.text(name).ok().and_then(|text| ExamFile::AllKeys.seed(&text));
            seeds.extend(seed.map(|seed| (name, seed)));
        }
        match seeds.iter().tuple_windows().find(|(one, other)| one.1 != other.1) {
            Some(((one, seed), (other, other_seed))) => Err(from_two_runs(format!(
                "`{}` holds two exams: `{one}` is of seed {seed}, and `{other}` is of seed {other_seed}",
                self.folder.display()
            ))),
            None => Ok(Keys(keys)),
        }
    }

    fn text(&self, name: &str) -> Result<String, Fault> {
        let path = self.folder.join(name);
        let title = format!("`{}`", path.display());
        let script = decoded(&title, File::open(&path).and_then(files::read), encoding_rs::UTF_8)?;
        script.into_valid().map_err(|fault| super::within(&title, fault))
    }

    fn no_key(&self, name: &str, fault: Fault) -> Fault {
        if fault.is_final() {
            return fault;
        }
        let path = self.folder.join(name);
        Fault::new(format!("`{}` is not a key: {}", path.display(), fault.details().message))
            .hint("write it again with `lazymax quiz --out`, by the same seed and flags")
    }
}

fn from_two_runs(message: String) -> Fault {
    Fault::new(message).hint(
        "they come from two runs of quiz: write the exam that was handed out into a new folder, by \
         the same seed and flags",
    )
}

/// `3`, `03`, `3.0`, `#3`, `Exercise 3`, or the name of one of its files.
pub fn exercise_number(cell: &str) -> Option<usize> {
    let cell = cell.to_lowercase();
    let named = ["exercise", "variant", "ex", "no"].iter().find_map(|word| cell.strip_prefix(word));
    let start = named.map_or(&*cell, |rest| rest.trim_start_matches(['-', '_', '.']));
    let start = start.trim_start_matches(|c: char| c.is_whitespace() || "#'".contains(c));
    let rest = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_whole = matches!(rest.trim_end_matches('0'), "" | "." | "," | ".lmx")
        || rest.starts_with("-question");
    start.strip_suffix(rest).filter(|_| is_whole)?.parse().ok()
}
