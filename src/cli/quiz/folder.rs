//! The folder of an exam. It holds one exam, which is written or replaced whole.

use crate::base::{Fault, guard};
use crate::cli::console::warn;
use crate::cli::{files, interrupt};
use crate::render::words::counted;
use crate::session::files::{reason, unreadable, unwritable};
use crate::session::quiz::own_files::{self, FoundFile, FoundFiles};
use crate::session::quiz::sheets::Sheet;
use crate::session::quiz::written::ExamFile;
use itertools::Itertools;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// The extensions of what other programs make from a document or a figure.
const PRINT_EXTENSIONS: [&str; 4] = ["pdf", "png", "ps", "dvi"];

/// No document that `quiz` writes is larger.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// The contents of the new files, by their names.
type NewFiles = BTreeMap<String, String>;

/// The files that an earlier `quiz` wrote into a folder, by their names.
type OldExam = BTreeMap<String, ExamFile>;

/// Writes `sheets` into `folder`, in place of the exam that is there if `replaces` allows it. After
/// a failure all files are as they were.
pub fn write(folder: &Path, sheets: &[Sheet], replaces: bool) -> Result<(), Fault> {
    let folder = &files::expanded(folder);
    let old = old_exam(folder)?;
    check_nothing_is_in_the_way(folder, sheets, &old)?;
    check_may_replace(folder, &old, replaces)?;
    let mut new = NewFiles::new();
    for sheet in sheets {
        guard::poll_now()?;
        new.insert(sheet.name.clone(), (sheet.contents)()?);
    }
    if !keeps_every_exercise(folder, &old, &new) {
        check_nothing_is_printed(folder, &old)?;
    }
    fs::create_dir_all(folder).map_err(|error| {
        let why = if folder.is_file() { "it is a file".to_owned() } else { reason(&error) };
        Fault::new(format!("cannot make the folder `{}`: {why}", folder.display()))
    })?;
    interrupt::undisturbed(|| swap(folder, &old, drafts(folder, &new)?))?;
    let removed = old.keys().filter(|name| !new.contains_key(*name)).count();
    if removed > 0 {
        let files = counted(removed as u64, "file", "files");
        warn(&format!("note: removed {files} of the earlier exam that this one does not have"));
    }
    Ok(())
}

fn refusal(path: &Path, why: &str) -> Fault {
    Fault::new(format!("`{}` {why}, so nothing is written", path.display()))
}

/// Fails if a file looks like part of an exam, but `quiz` may not have written it.
fn old_exam(folder: &Path) -> Result<OldExam, Fault> {
    let candidates = candidates_in(folder)?;
    let own = own_files::names(&candidates)?;
    let scripts: HashSet<usize> =
        candidates.values().filter_map(|candidate| script_number(&candidate.kind)).collect();
    // An edited script makes its figures doubtful too, so the scripts are looked at first.
    let in_order = candidates.iter().sorted_by_key(|(_, it)| script_number(&it.kind).is_none());
    for (name, candidate) in in_order {
        let path = folder.join(name);
        let why = match candidate.kind {
            _ if path.is_symlink() => "is a link to part of another exam",
            ExamFile::Question(number) | ExamFile::Key(number) if !scripts.contains(&number) => {
                "may be part of another exam, but has no script from quiz beside it"
            }
            _ if !own.contains(name) => "looks like part of an exam, but quiz did not write it so",
            _ => continue,
        };
        return Err(refusal(&path, why).hint("move it away, or give another --out"));
    }
    Ok(candidates.into_iter().map(|(name, candidate)| (name, candidate.kind)).collect())
}

fn candidates_in(folder: &Path) -> Result<FoundFiles, Fault> {
    let mut candidates = FoundFiles::new();
    for name in names_in(folder)? {
        guard::poll_now()?;
        if let Some(kind) = ExamFile::named(&name)
            && let Some(text) = text_at(&folder.join(&name))
            && kind.is_like(&text)
        {
            candidates.insert(name, FoundFile { kind, text });
        }
    }
    Ok(candidates)
}

fn script_number(file: &ExamFile) -> Option<usize> {
    if let ExamFile::Script(number) = file { Some(*number) } else { None }
}

/// The names of the files in `folder`. There are none if the folder does not exist yet.
fn names_in(folder: &Path) -> Result<Vec<String>, Fault> {
    let entries = folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
    match entries {
        Ok(all) => Ok(all.iter().filter_map(|it| it.file_name().into_string().ok()).collect()),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Vec::new())
        }
        Err(error) => Err(unreadable(&format!("`{}`", folder.display()), &error)),
    }
}

/// The text of an ordinary file, with line ends as `quiz` writes them. Git may have changed those.
fn text_at(path: &Path) -> Option<String> {
    path.metadata().ok().filter(|file| file.is_file() && file.len() <= MAX_FILE_BYTES)?;
    let bytes = fs::read(path).ok()?;
    Some(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
}

fn check_nothing_is_in_the_way(folder: &Path, new: &[Sheet], old: &OldExam) -> Result<(), Fault> {
    let fresh = new.iter().filter(|sheet| !old.contains_key(&sheet.name));
    match fresh.map(|sheet| folder.join(&sheet.name)).find(|path| path.symlink_metadata().is_ok()) {
        Some(path) => Err(refusal(&path, "exists, and quiz did not write it")
            .hint("move it away, or give another --out; --force replaces only what quiz wrote")),
        None => Ok(()),
    }
}

fn check_may_replace(folder: &Path, old: &OldExam, replaces: bool) -> Result<(), Fault> {
    for path in old.keys().map(|name| folder.join(name)) {
        if !replaces {
            return Err(refusal(&path, "exists")
                .hint("give another --out, or --force to replace the exam that is there"));
        }
        if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
            return Err(refusal(&path, "is read-only").hint("give another --out"));
        }
    }
    Ok(())
}

/// Whether each script of the old exam is in the new one too, so that old pages stay right.
fn keeps_every_exercise(folder: &Path, old: &OldExam, new: &NewFiles) -> bool {
    let scripts = old.iter().filter(|(_, file)| script_number(file).is_some());
    scripts.map(|(name, _)| name).all(|name| text_at(&folder.join(name)).as_ref() == new.get(name))
}

/// Fails if the folder has a file such as `exam.pdf`, made from the old exam. `quiz` must not
/// remove that file, and it would not match the new key.
fn check_nothing_is_printed(folder: &Path, old: &OldExam) -> Result<(), Fault> {
    let printed = old.keys().cartesian_product(PRINT_EXTENSIONS);
    let mut printed = printed.map(|(name, format)| folder.join(name).with_extension(format));
    match printed.find(|path| path.exists()) {
        Some(path) => Err(refusal(&path, "shows the earlier exam, and quiz did not write it")
            .hint("remove what was made from the earlier exam, or give another --out")),
        None => Ok(()),
    }
}

/// Each new file under a temporary name, and the path that it is to have.
fn drafts(folder: &Path, new: &NewFiles) -> Result<Vec<(TempPath, PathBuf)>, Fault> {
    let mut drafts = Vec::new();
    for (name, text) in new {
        guard::poll_now()?;
        let path = folder.join(name);
        let draft = files::draft(&path, text.as_bytes())
            .map_err(|error| unwritable(&path, &error).hint("nothing is written"))?;
        drafts.push((draft, path));
    }
    Ok(drafts)
}

/// Moves the old files aside and the drafts into place, and undoes every move if one fails.
fn swap(folder: &Path, old: &OldExam, drafts: Vec<(TempPath, PathBuf)>) -> Result<(), Fault> {
    let aside = tempfile::Builder::new().prefix(".lazymax").tempdir_in(folder);
    let aside = aside.map_err(|error| unwritable(folder, &error.kind().into()))?;
    let out =
        old.keys().map(|name| Rename { from: folder.join(name), to: aside.path().join(name) });
    let into = drafts.iter().map(|(draft, path)| Rename { from: draft.into(), to: path.clone() });
    let moves = out.chain(into).collect_vec();
    let Some((done, error)) = first_failure(&moves) else {
        // The temporary names are gone, so there is nothing to remove under them.
        for (draft, _) in drafts {
            draft.keep().ok();
        }
        return Ok(());
    };
    let fault =
        unwritable(if done < old.len() { &moves[done].from } else { &moves[done].to }, &error);
    let undoing = moves[..done].iter().rev().map(Rename::reversed).collect_vec();
    Err(match first_failure(&undoing) {
        None => fault.hint("nothing is written"),
        Some(_) => {
            fault.hint(format!("the earlier exam's files are in `{}`", aside.keep().display()))
        }
    })
}

/// The renaming of one file.
struct Rename {
    from: PathBuf,
    to: PathBuf,
}

impl Rename {
    fn reversed(&self) -> Rename {
        Rename { from: self.to.clone(), to: self.from.clone() }
    }
}

/// Makes `moves` until one fails, and gives the place of that one and its error.
fn first_failure(moves: &[Rename]) -> Option<(usize, io::Error)> {
    let errors = moves.iter().map(|one| fs::rename(&one.from, &one.to).err());
    errors.enumerate().find_map(|(place, error)| Some((place, error?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_swap_that_fails_half_way_puts_the_old_exam_back() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        fs::write(folder.join("exam.tex"), "old").unwrap();
        let old = OldExam::from([("exam.tex".to_owned(), ExamFile::AllQuestions)]);
        let new = ["exam.tex", "key.tex"].map(|name| (name.to_owned(), "new".to_owned()));
        let drafts = drafts(folder, &NewFiles::from(new)).unwrap();
        // No file can take the place of a folder.
        fs::create_dir(folder.join("key.tex")).unwrap();
        assert!(swap(folder, &old, drafts).is_err());
        assert_eq!(fs::read_to_string(folder.join("exam.tex")).unwrap(), "old");
        assert_eq!(names_in(folder).unwrap().len(), 2);
    }
}
