//! Writing records as a script.

use super::select::{Repeat, Selection};
use super::{FormRecord, Journal, LoadedFile, RecordKind, TreeSource};
use crate::base::{Fault, Span, excerpt};
use crate::render::words::harmless;
use crate::session::files::{Files, TreeFile};
use crate::session::run::dialect_of;
use crate::session::set::dialect_word;
use crate::syntax::Dialect;
use crate::tree::GameTree;
use crate::tree::notation::{self, quote};
use itertools::Itertools;
use std::path::{Path, PathBuf};

/// The most nodes of a tree that is written out.
const MAX_WRITTEN_NODES: usize = 1_000_000;

pub struct ScriptText {
    pub text: String,
    /// A sentence for each reason why the script may give other values than the session has.
    pub gaps: Vec<String>,
}

impl Journal {
    /// The script for the file at `path` that restores all definitions and settings. It ends in
    /// `dialect`.
    pub fn script(
        &self,
        files: &Files,
        path: &Path,
        dialect: Dialect,
    ) -> Result<ScriptText, Fault> {
        script_of(&self.select_all(false), files, path, dialect)
    }

    /// The same for a front end that goes on with the session later, so `it` is restored too.
    #[cfg(feature = "playground")]
    pub fn script_to_resume(&self, files: &Files, dialect: Dialect) -> Result<ScriptText, Fault> {
        script_of(&self.select_all(true), files, Path::new(""), dialect)
    }

    /// The script that restores `names` and ends in `dialect`, unless it takes more than `max_bytes`
    /// or would give other values. It does not restore atoms or random draws.
    pub fn script_for(
        &self,
        names: &[&str],
        files: &Files,
        dialect: Dialect,
        max_bytes: usize,
    ) -> Option<String> {
        let selection = self.select_for(names);
        let lengths = selection.iter().map(|(record, _)| record.span.end - record.span.start);
        if lengths.map(|length| length as usize).sum::<usize>() > max_bytes {
            return None;
        }
        let mut writer = ScriptWriter::new(files, Path::new(""));
        writer.max_nodes = max_bytes;
        let script = writer.write(&selection, dialect).ok()?;
        script.gaps.is_empty().then_some(script.text)
    }
}

fn script_of(
    selection: &Selection,
    files: &Files,
    path: &Path,
    dialect: Dialect,
) -> Result<ScriptText, Fault> {
    let mut writer = ScriptWriter::new(files, path);
    writer.changed_files = files.changed_tree_files(path);
    writer.write(selection, dialect)
}

struct ScriptWriter<'a> {
    files: &'a Files,
    /// The folder of the script.
    folder: &'a Path,
    /// The dialect at the end of the text so far.
    dialect: Dialect,
    max_nodes: usize,
    /// The files in which the script will not find what the session has read.
    changed_files: Vec<TreeFile>,
    script: ScriptText,
}

impl<'a> ScriptWriter<'a> {
    fn new(files: &'a Files, path: &'a Path) -> ScriptWriter<'a> {
        ScriptWriter {
            files,
            folder: path.parent().unwrap_or(path),
            dialect: dialect_of(path),
            max_nodes: MAX_WRITTEN_NODES,
            changed_files: Vec::new(),
            script: ScriptText { text: String::new(), gaps: Vec::new() },
        }
    }

    fn write(mut self, selection: &Selection, dialect: Dialect) -> Result<ScriptText, Fault> {
        for (record, repeat) in selection {
            self.note_changed_files(record);
            match (repeat, &record.kind) {
                (Repeat::Impossible, _) => self.impossible(record),
                (Repeat::TreeOnly, RecordKind::Answered { it: Some(source), .. }) => {
                    self.define_it(record, source)?;
                }
                (_, RecordKind::Setting) => {
                    let setting = self.moved_text(record, record.span);
                    self.line(&format!(":set {setting}"));
                }
                _ => {
                    self.use_dialect(record.dialect);
                    let form = self.moved_text(record, record.span);
                    if matches!(record.kind, RecordKind::Value(..)) && form.contains(":time ") {
                        self.gap(record, "has a time limit, so it may search to another depth.");
                    }
                    self.line(&form);
                }
            }
        }
        self.use_dialect(dialect);
        Ok(self.script)
    }

    fn line(&mut self, text: &str) {
        self.script.text.extend([text.trim_end(), "\n"]);
    }

    fn use_dialect(&mut self, dialect: Dialect) {
        if dialect != self.dialect {
            self.dialect = dialect;
            self.line(&format!(":set dialect {}", dialect_word(dialect)));
        }
    }

    /// Notes that `record` is not saved as it ran, both for the user and in the script.
    fn gap(&mut self, record: &FormRecord, why: &str) {
        let written = self.files.written_at(record.span).split_whitespace().join(" ");
        let gap = format!("`{}` {why}", harmless(&excerpt(&written)));
        if !self.script.gaps.contains(&gap) {
            self.line(&format!("; {gap}"));
            self.script.gaps.push(gap);
        }
    }

    fn note_changed_files(&mut self, record: &FormRecord) {
        let read = self.changed_files.iter().filter(|file| has_read(record, file));
        let names = read.map(|file| harmless(&file.path.to_string_lossy())).unique().collect_vec();
        for name in names {
            self.gap(record, &format!("has read `{name}`, and that file has changed since."));
        }
    }

    fn impossible(&mut self, record: &FormRecord) {
        let reason = match record.kind {
            RecordKind::Failed { .. } => "its entry failed",
            _ => "it writes a file or waits for keys",
        };
        let effect = if record.effects.changes_state {
            "it changed an atom or drew a random number"
        } else if record.effects.is_empty() {
            "its tree was used as `it`"
        } else {
            "it computed a lazy value from something that has changed since"
        };
        self.gap(record, &format!("is not saved, because {reason}. But {effect}."));
    }

    fn define_it(&mut self, record: &FormRecord, source: &TreeSource) -> Result<(), Fault> {
        let tree = match source {
            TreeSource::Form => format!("(tree {})", self.moved_text(record, record.span)),
            TreeSource::Expression(span) => format!("(tree {})", self.moved_text(record, *span)),
            TreeSource::Passage(number) => {
                let which = number.map(|number| format!(" :which {number}")).unwrap_or_default();
                format!("(read-tree {}{which})", quote(&self.passage(record.span)))
            }
            TreeSource::Tree(tree) => return self.write_out(record, tree),
        };
        self.use_dialect(record.dialect);
        self.line(&format!("(def it {tree})"));
        Ok(())
    }

    /// The text at `span`, with the indentation of its first line.
    fn passage(&self, span: Span) -> String {
        let text = self.files.text_at(span);
        let start = text[..span.start as usize].trim_end_matches([' ', '\t']).len();
        text[start..span.end as usize].to_owned()
    }

    fn write_out(&mut self, record: &FormRecord, tree: &GameTree) -> Result<(), Fault> {
        let written = notation::write(tree, self.max_nodes)?;
        if tree.provenance().is_some_and(|from| from.rules.is_some()) {
            self.gap(
                record,
                "is saved without the search and the cutoff rule that its file states.",
            );
        }
        if written.is_whole {
            self.use_dialect(Dialect::Lazymax);
            self.line(&format!("(def it {})", written.text));
        } else {
            self.gap(record, "is not saved, because its tree is too large to write.");
        }
        Ok(())
    }

    /// The part of `record` at `span`, with the names of its files as the script must give them.
    fn moved_text(&mut self, record: &FormRecord, span: Span) -> String {
        let mut text = self.files.written_at(span);
        if record.files.is_empty() {
            return text;
        }
        let old_folder = self.absolute(&self.files.folder_at(span));
        if old_folder == self.absolute(self.folder) {
            return text;
        }
        for file in record.files.iter().rev() {
            match file {
                LoadedFile::Named(name, _) if Path::new(&**name).starts_with("~") => {}
                LoadedFile::Named(name, at) if span.start <= at.start && at.end <= span.end => {
                    let bytes = (at.start - span.start) as usize..(at.end - span.start) as usize;
                    text.replace_range(bytes, &quote(&old_folder.join(&**name).to_string_lossy()));
                }
                LoadedFile::Named(..) => {}
                LoadedFile::Computed => {
                    self.gap(record, "now looks for its file in the folder of the saved script.");
                }
            }
        }
        text
    }

    fn absolute(&self, folder: &Path) -> PathBuf {
        let is_current = folder.as_os_str().is_empty();
        self.files.host.canonical(if is_current { Path::new(".") } else { folder })
    }
}

/// Whether `file` may have been read by a call that is written in `record`.
fn has_read(record: &FormRecord, file: &TreeFile) -> bool {
    let Some(call) = file.call else { return !record.files.is_empty() };
    let form = record.span;
    call.source == form.source && form.start <= call.start && call.end <= form.end
}
