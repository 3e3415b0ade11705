//! Files and pipes that let the program down.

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
        ("folder", "is a folder"),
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
fn ctrl_c_ends_any_work_with_status_130() {
    use std::io::{BufRead, BufReader};
    let endless = [
        "(minimax (uniform 10 40))",
        "(solve (connect-four) :threads 2)",
        "(count (range))",
        "(minimax (apply max (range)))",
        "(order (uniform 10 40) :best)",
        "(= (uniform 10 40) (map-leaves (uniform 10 40) abs))",
        "(compare (uniform 10 40) value)",
    ];
    for script in endless {
        let mut command = lazymax();
        command.args(["-e", "0", "-e", script, "-e", "1"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(100));
        crate::support::interrupt(&child);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stdout), (Some(130), vec![]), "{script}");
    }
}
