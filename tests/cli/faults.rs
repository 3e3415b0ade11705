//! What the program does when a file or a pipe fails, or when it is interrupted.

use crate::support::{feed, lazymax};
use std::fs;
use std::io::Read;
use std::process::Stdio;

#[test]
fn a_file_that_is_no_script_is_named_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("folder")).unwrap();
    fs::write(folder.path().join("picture"), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").unwrap();
    fs::write(folder.path().join("one"), ":load other").unwrap();
    fs::write(folder.path().join("other"), ":load ./one").unwrap();
    let cases = [
        ("missing", "no such file"),
        // Windows tells only that access to a folder is denied, in the user's language.
        ("folder", if cfg!(windows) { "cannot read" } else { "is a folder" }),
        ("picture", "binary data"),
        ("one", "loads itself"),
    ];
    for (name, reason) in cases {
        let run = feed(lazymax().args(["--json", name]).current_dir(&folder), "");
        let message = run.objects()[0]["message"].to_string();
        assert!(run.status == 1 && message.contains(name) && message.contains(reason), "{run:?}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for flags in [&["--lines", "1000000"][..], &["--json"]] {
        let mut command = lazymax();
        command.args(flags).args(["-e", "(trace (uniform 4 7))"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for argument in ["--eval=(max 1 2)", "--help", "--version", "man"] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let output = lazymax().arg(argument).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{argument}");
        assert!(String::from_utf8(output.stderr).unwrap().contains("the disk is full"));
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_a_script_with_status_130() {
    use std::io::{BufRead, BufReader};
    let mut command = lazymax();
    command.args(["-e", "0", "-e", "(count (range))", "-e", "1"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    crate::support::interrupt(&child);
    let output = child.wait_with_output().unwrap();
    // The watchdog would end the process without this word.
    assert_eq!(String::from_utf8(output.stderr).unwrap(), "interrupted\n");
    assert_eq!((output.status.code(), output.stdout), (Some(130), vec![]));
}

/// Runs a line of the shell in `folder`, with the binary as `$0`.
#[cfg(unix)]
fn shell(folder: &tempfile::TempDir, line: &str) -> crate::support::Run {
    let mut command = std::process::Command::new("sh");
    command.args(["-c", line, env!("CARGO_BIN_EXE_lazymax")]).env("HOME", folder.path());
    feed(command.current_dir(folder), "")
}

#[test]
#[cfg(unix)]
fn a_script_is_not_overwritten_under_any_of_its_names() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("lec.lmx", folder.path().join("link.lmx")).unwrap();
    for name in ["lec.lmx", "./lec.lmx", "~/lec.lmx", "link.lmx"] {
        let script = format!("(figure (max 1 2) \"{name}\")");
        fs::write(folder.path().join("lec.lmx"), &script).unwrap();
        for line in ["\"$0\" lec.lmx", "\"$0\" -e ':load lec.lmx'"] {
            assert!(shell(&folder, line).err.contains("a script that has been loaded"), "{name}");
            assert_eq!(fs::read_to_string(folder.path().join("lec.lmx")).unwrap(), script);
        }
    }
}

#[test]
#[cfg(unix)]
fn every_command_reads_a_path_alike() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"(figure (max 1 2) "~/my tree.lmx") (load-tree "~/my tree.lmx")
        :load my\ tree.lmx
        :load ~/my tree.lmx
        (figure it "out\tree.svg")"#;
    fs::write(folder.path().join("script"), script).unwrap();
    let run = shell(&folder, "\"$0\" script");
    assert_eq!(run.out.matches("value 2").count(), 3, "{run:?}");
    assert!(run.err.contains("control character"), "{run:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn little_address_space_is_enough() {
    let folder = tempfile::tempdir().unwrap();
    let run = shell(&folder, "ulimit -v 200000; \"$0\" -e '(max 1 2) (defn f [] (inc (f))) (f)'");
    assert!(run.out.contains("value 2") && run.err.contains("runaway recursion"), "{run:?}");
}

#[test]
#[cfg(unix)]
fn an_ignored_interrupt_stays_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let line = "trap '' INT; (sleep 1; echo 7) | \"$0\" & sleep 0.3; kill -INT $!; wait $!";
    let run = shell(&folder, line);
    assert_eq!((run.status, run.out.as_str()), (0, "7\n"));
}

fn count_files(folder: &tempfile::TempDir, out: &str) -> usize {
    fs::read_dir(folder.path().join(out)).unwrap().count()
}

#[test]
#[cfg(target_os = "linux")]
fn a_quiz_that_fails_or_is_ended_leaves_no_stray_file() {
    let folder = tempfile::tempdir().unwrap();
    // The first question fits the limit on a file's size, and its key does not.
    let run = shell(&folder, "trap '' XFSZ; ulimit -f 24; \"$0\" quiz --out big --format html");
    assert!(run.status == 1 && count_files(&folder, "big") == 0, "{run:?}");
    let line = "\"$0\" quiz --count 200 --out ended --format txt & \
        until [ -n \"$(ls -A ended)\" ]; do :; done; kill $!; wait";
    shell(&folder, line);
    assert_eq!(count_files(&folder, "ended"), 600);
}
