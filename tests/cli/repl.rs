//! The REPL, through a real terminal.

use crate::support::{FIRST, lazymax};
use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};
use std::fs;
use std::path::Path;
use std::process::Command;

/// Starts each prompt: the line editor turns bracketed paste on.
const READY: &str = "\x1b[?2004h";

struct Terminal(PtySession);

impl Terminal {
    fn start(state: &Path, kind: &str) -> Terminal {
        let mut command = lazymax();
        command.env("XDG_STATE_HOME", state).env("TERM", kind).env("NO_COLOR", "1");
        Terminal(spawn_command(command, Some(60_000)).unwrap())
    }

    fn open(state: &Path) -> Terminal {
        let mut terminal = Terminal::start(state, "xterm");
        terminal.until(READY);
        terminal
    }

    /// Runs the command in `folder`, on a terminal of so many `columns`.
    fn run_in(folder: &Path, columns: usize, arguments: &[&str]) -> Terminal {
        let mut command = Command::new("sh");
        let script = format!(r#"stty cols {columns} rows 24; exec "$@""#);
        command.args(["-c", &script, "sh", env!("CARGO_BIN_EXE_lazymax")]).args(arguments);
        command.current_dir(folder).env("XDG_STATE_HOME", folder);
        command.env("TERM", "xterm").env("NO_COLOR", "1");
        Terminal(spawn_command(command, Some(60_000)).unwrap())
    }

    fn keys(&mut self, keys: &str) -> &mut Terminal {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self
    }

    /// What is shown before `text`.
    fn until(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    /// Types `keys` and Enter, and gives the answer.
    fn enter(&mut self, keys: &str) -> String {
        self.keys(keys).keys("\r").until("\x1b[?2004l");
        self.until(READY)
    }
}

#[test]
fn a_newcomer_types_a_tree_over_two_lines_and_leaves() {
    let state = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(state.path());
    let answer = terminal.enter("(max (min 3 12 8)\r(min 2 4 6))");
    assert!(
        answer.contains("value 3, move 1, 7 of 9 nodes") && !answer.contains("\x1b[1m"),
        "{answer}"
    );
    assert!(terminal.enter(":comp\t").contains("The values agree."));
    assert!(terminal.enter("(alpha-b\t it)").contains("alpha-beta: value 3"));
    terminal.keys(":quit\r").0.exp_eof().unwrap();
    assert!(matches!(terminal.0.process().wait().unwrap(), WaitStatus::Exited(_, 0)));
}

#[test]
fn ctrl_c_keeps_the_definitions_and_a_failed_entry_changes_nothing() {
    let state = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(state.path());
    terminal.enter("(def x 41) (def slow (value (uniform 10 40)))");
    assert!(terminal.enter("(def x 0) (nonsense)").contains("no function `nonsense`"));
    for _ in 0..2 {
        terminal.keys("slow\r").until("Ctrl-C stops");
        terminal.keys("\x03").until("interrupted");
        terminal.until(READY);
    }
    terminal.keys("(deepen (connect-four))\r").until("Ctrl-C stops");
    assert!(terminal.keys("\x03").until(READY).contains("stopped early"));
    assert!(terminal.enter("(inc x)").contains("42"));
}

#[test]
fn history_survives_a_crash_and_a_second_repl() {
    let state = tempfile::tempdir().unwrap();
    let mut one = Terminal::open(state.path());
    let mut other = Terminal::open(state.path());
    one.enter("(+ 100\r11)");
    other.enter("(+ 200 22)");
    for mut terminal in [one, other] {
        terminal.0.process_mut().kill(rexpect::process::Signal::SIGKILL).unwrap();
    }
    let mut later = Terminal::open(state.path());
    assert!(later.enter("\x1b[A").contains("222"));
    assert!(later.enter("\x12100").contains("111"));
}

#[test]
fn a_history_that_cannot_be_kept_costs_one_note() {
    let state = tempfile::tempdir().unwrap();
    fs::create_dir_all(state.path().join("lazymax/history")).unwrap();
    let mut terminal = Terminal::start(state.path(), "xterm");
    assert!(terminal.until(READY).contains("history is not kept"));
    let answer = terminal.enter("(+ 40 2)");
    assert!(answer.contains("42") && !answer.contains("history"), "{answer}");
}

#[test]
fn a_dumb_terminal_gets_plain_text() {
    let state = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start(state.path(), "dumb");
    let shown = terminal.keys(&format!("(step\n{FIRST})\n")).until("7 of 9 nodes");
    assert!(shown.contains("fold the root") && !shown.contains('\x1b'), "{shown}");
}

#[test]
fn ctrl_c_drops_the_entry_on_a_dumb_terminal() {
    let state = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start(state.path(), "dumb");
    terminal.until("> ");
    terminal.keys("(def x 41)\n").until("> ");
    terminal.keys("(max 1\n").until("| ");
    terminal.keys("\x03").until("> ");
    assert!(!terminal.keys("(inc x)\n").until("42").contains("error"));
}

#[test]
fn the_next_cutoff_is_one_that_skips_something() {
    let state = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(state.path());
    terminal.keys("(step [[3 12] [8 2] [1 9]])\r").until("step 1 of");
    assert!(!terminal.keys("c").until("skip [3 2]").contains("nothing is skipped"));
}

#[test]
fn the_last_step_fits_a_narrow_terminal() {
    let mut command = Command::new("sh");
    command.args(["-c", r#"stty cols 40 rows 24; exec "$@""#, "sh", env!("CARGO_BIN_EXE_lazymax")]);
    command.args(["-e", &format!("(step {FIRST})")]).env("TERM", "xterm").env("NO_COLOR", "1");
    let mut terminal = Terminal(spawn_command(command, Some(60_000)).unwrap());
    terminal.until("step 1 of");
    terminal.keys("G").until("lazy-negamax: ");
    let summary = terminal.until("1 cutoff");
    assert!(summary.starts_with("value 3, move 1, 7 of 9\x1b["), "{summary}");
}

#[test]
fn a_search_is_stepped_forwards_and_backwards() {
    let state = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(state.path());
    terminal.keys(&format!("(step {FIRST})\r")).until("step 1 of 17");
    terminal.keys("c").until("skip [2 2] and [2 3]");
    terminal.keys("\x1b[D").until("step 13 of 17");
    terminal.until("with 2, (best, ");
    assert!(terminal.keys("q").until(READY).contains("7 of 9 nodes"));
}

#[test]
fn a_pasted_tab_keeps_numbers_and_names_apart() {
    let state = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(state.path());
    assert!(terminal.enter("(max\t3\t12\t8)").contains("value 12, move 2"));
    assert!(terminal.enter("(max 5\t(min\t2\ta\tb))").contains("2 of 4 leaves"));
}

#[test]
fn a_tree_of_several_lines_may_arrive_line_by_line() {
    let state = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(state.path());
    for keys in [
        "R\r\tP\r\t\t6\r\t\t8\r\tQ\r\t\t1\r\t\t9\r",
        "a=6\rR: [P, Q]\rP: [a, 8]\rQ: [1, 9]\r",
        "tree = {'R': ['P', 'Q'],\r'P': ['a', 8], 'Q': [1, 9]}\r\rleaves = {'a': 6}",
        "\x1b[200~R\n  P\n    6\n    8\n  Q\n    1\n    9\x1b[201~",
    ] {
        let answer = terminal.enter(keys);
        assert!(answer.contains("value 6, move 1 (P), 6 of 7 nodes"), "{answer}");
    }
}

#[test]
fn a_line_that_a_dumb_terminal_cuts_short_is_refused() {
    let state = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start(state.path(), "dumb");
    terminal.until("> ");
    terminal.keys(&format!("max {}9\n", "1 ".repeat(2100))).until("4,095 bytes");
    terminal.keys("(+ 40 2)\n").until("42");
}

#[test]
fn an_open_bracket_is_shown_and_swallows_neither_help_nor_quit() {
    let state = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(state.path());
    terminal.keys("(max (min 3").until("2 brackets open; (min ");
    assert!(terminal.enter(" 12)\r:help inc").contains("(inc "));
    terminal.until("(max (min 3 12)\r\n       ");
    assert!(terminal.enter("1)").contains("value 3, move 1"));
    terminal.keys("(max 1\rquit\r").0.exp_eof().unwrap();
    assert!(matches!(terminal.0.process().wait().unwrap(), WaitStatus::Exited(_, 0)));
}

#[test]
fn alt_enter_starts_a_line_in_a_balanced_entry() {
    let state = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::open(state.path());
    let answer = terminal.enter("(+ 100 11)\x1b\r(+ 200 22)");
    assert!(answer.contains("111\r\n222"), "{answer}");
}

#[test]
fn the_prompt_follows_a_failed_script_and_asks_before_it_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.lmx");
    let script = "(def x 41) (assert (= x 41)) (assert (= x 0))";
    fs::write(&file, script).unwrap();
    let mut terminal = Terminal::run_in(folder.path(), 80, &["-i", "a.lmx"]);
    assert!(terminal.until("1 assert held before").contains("assertion failed"));
    terminal.until(READY);
    assert!(terminal.enter("(inc x)").contains("42"));
    terminal.keys(":save a.lmx\r").until("[y/N]");
    terminal.keys("\r").until("nothing is saved");
    assert_eq!(fs::read_to_string(&file).unwrap(), script);
    terminal.until(READY);
    terminal.keys(":save a.lmx\r").until("[y/N]");
    terminal.keys("y\r").until("wrote a.lmx");
    assert_eq!(fs::read_to_string(&file).unwrap(), "(def x 41)\n");
}

#[test]
fn a_watched_script_runs_afresh_when_a_file_that_it_loads_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.lmx"), ":load b.lmx\n(assert (= x 1))").unwrap();
    fs::write(folder.path().join("b.lmx"), "(def x 1)").unwrap();
    let mut terminal = Terminal::run_in(folder.path(), 80, &["--watch", "a.lmx"]);
    assert!(terminal.until("waiting for a change").contains("1 assert held"));
    fs::write(folder.path().join("draft"), "(def y 1)").unwrap();
    fs::rename(folder.path().join("draft"), folder.path().join("b.lmx")).unwrap();
    assert!(terminal.until("waiting for a change").contains("`x` has no value"));
    terminal.keys("\x03").0.exp_eof().unwrap();
    assert!(matches!(terminal.0.process().wait().unwrap(), WaitStatus::Exited(_, 130)));
}

#[test]
fn no_line_is_left_for_a_narrow_terminal_to_break() {
    let folder = tempfile::tempdir().unwrap();
    let mistake = "(alpha-beta (max 1000000 2000000 3000000 4000000) :cut :nonsense :depth 1000000 :fail :hard)";
    let script = format!(":help\n:help mark\n{FIRST}\n:compare\n(range 1000 1050)\n{mistake}");
    let shown = Terminal::run_in(folder.path(), 60, &["-e", &script]).0.exp_eof().unwrap();
    assert!(shown.contains("1049]") && shown.contains("error"), "{shown}");
    // The terminal's reader gives each byte as a character, and these bytes start no character.
    let widths = shown
        .lines()
        .map(|line| line.chars().filter(|c| !('\u{80}'..'\u{c0}').contains(c)).count());
    assert!(widths.max().unwrap() <= 60, "{shown}");
}

#[test]
fn a_change_cancels_a_watched_run_that_never_ends() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.lmx");
    fs::write(&file, "(+ 100 11) (count (for [x (range)] x))").unwrap();
    let mut terminal = Terminal::run_in(folder.path(), 80, &["--watch", "a.lmx"]);
    terminal.until("111");
    fs::write(&file, "(+ 200 22) (count (for [x (range)] (inc x)))").unwrap();
    terminal.until("a.lmx has changed");
    terminal.until("222");
    terminal.keys("\x03").0.exp_eof().unwrap();
    assert!(matches!(terminal.0.process().wait().unwrap(), WaitStatus::Exited(_, 130)));
}

#[test]
fn a_list_of_completions_erases_the_hint_below_the_entry() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::run_in(folder.path(), 80, &[]);
    terminal.until(READY);
    terminal.keys(":set cut \t\t").until("\x1b[Jequal");
}

#[test]
fn a_command_within_brackets_runs_and_gives_the_entry_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::run_in(folder.path(), 80, &[]);
    terminal.until(READY);
    terminal.enter("(def a 1)");
    terminal.keys("(max 1\r").until("Ctrl-C discards");
    assert!(terminal.enter(":save z.lmx").contains("wrote z.lmx"));
    assert!(terminal.enter("2)").contains("value 2, move 2"));
}
