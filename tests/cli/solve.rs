//! `lazymax solve`.

use crate::support::{Run, feed, lazymax, run};
use itertools::Itertools;
use serde_json::json;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

/// A game that ends with a full board and no four.
const DRAWN: &str = "111111222222333333544444455555666666777777";

/// A position that takes some thousands of nodes.
const MIDDLE: &str = "1111112222223333335444";

fn solve(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    feed(lazymax().args(["solve", "connect-four"]).args(arguments), input)
}

/// The first so many fields of each answer.
fn answers(run: &Run, fields: usize) -> Vec<String> {
    run.out.lines().map(|line| line.split(' ').take(fields).join(" ")).collect()
}

fn spawn() -> Child {
    let mut command = lazymax();
    command.args(["solve", "connect-four"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn the_score_is_for_the_side_to_move() {
    let run = solve(&[], format!("4455 -3\n44553\n121212\n1212121\n{DRAWN}"));
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    let drawn = format!("{DRAWN} 0");
    assert_eq!(answers(&run, 2), ["4455 18", "44553 -18", "121212 18", "1212121 -18", &drawn]);
    assert!(run.out.lines().all(|line| line.split(' ').count() == 4));
    assert_eq!(answers(&solve(&["-"], &run.out), 3), answers(&run, 3));
}

#[test]
fn a_count_does_not_depend_on_the_lines_before() {
    let alone = answers(&solve(&[], MIDDLE), 3).remove(0);
    assert!(alone.rsplit(' ').next().unwrap().parse::<u64>().unwrap() > 100, "{alone}");
    let together = answers(&solve(&[], format!("{MIDDLE}4\n{MIDDLE}\n{MIDDLE}\n")), 3);
    assert_eq!(together[1..], [alone.clone(), alone]);
}

#[test]
fn threads_and_table_sizes_change_no_score() {
    let input = format!("{MIDDLE}\n{MIDDLE}4\n4455\n");
    let expected = answers(&solve(&[], &input), 2);
    assert_eq!(expected.len(), 3);
    for options in [["--threads", "3"], ["--table-mb", "1"], ["--table-mb", "0"]] {
        assert_eq!(answers(&solve(&options, &input), 2), expected);
    }
}

#[test]
fn files_are_read_as_people_save_them() {
    let text = "\u{feff}4455\t18\r\n\r\n  44553 −18 \r121212";
    let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect_vec();
    for bytes in [text.as_bytes(), &little, &big] {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(bytes).unwrap();
        let run = solve(&[file.path().to_str().unwrap()], "");
        assert_eq!(answers(&run, 2), ["4455 18", "44553 -18", "121212 18"], "{run:?}");
    }
}

#[test]
fn a_bad_line_is_told_with_its_place_and_the_rest_are_solved() {
    let long = "12".repeat(100_000);
    let input =
        format!("4é\r\n\r\n 1111111\r\n12121212\r\n4 4 5\r\n4455 win\r\n{long}\r\n4455\r\n");
    let run = solve(&["--json"], &input);
    let objects = run.objects();
    let (last, errors) = objects.split_last().unwrap();
    let places = errors.iter().map(|error| format!("{}:{}", error["line"], error["column"]));
    assert_eq!(places.collect_vec(), ["1:2", "3:8", "4:8", "5:1", "6:6", "7:8"]);
    assert!(errors[1]["message"].as_str().unwrap().ends_with("column 1, which is full"));
    assert_eq!([&last["type"], &last["moves"]], ["solution", "4455"]);
    assert_eq!((run.status, &last["score"]), (1, &json!(18)));
    assert!(last["nodes"].is_u64() && last["microseconds"].is_u64());
    let run = solve(&[], &input);
    assert_eq!((run.status, answers(&run, 2)), (1, vec!["4455 18".to_owned()]));
    assert!(run.err.contains("<stdin>:3:8"), "{}", run.err);
}

#[test]
fn what_cannot_be_read_or_had_is_an_error() {
    for (arguments, input, status, message) in [
        (&["no-such-file"][..], "", 1, "cannot read `no-such-file`"),
        (&["4455"], "", 1, "echo 4455 |"),
        (&[], "4\x004\0", 1, "binary data"),
        (&["--table-mb", "18446744073709551615"], "", 1, "give a smaller --table-mb"),
        (&["--threads", "0"], "", 2, "invalid value '0'"),
    ] {
        let run = solve(arguments, input);
        assert!(run.status == status && run.err.contains(message), "{run:?}");
    }
    assert_eq!(run(&["solve", "ludo"], "").status, 2);
}

#[test]
fn each_line_is_answered_as_it_comes_until_nobody_listens() {
    let mut child = spawn();
    let mut input = child.stdin.take().unwrap();
    let mut output = child.stdout.take().unwrap();
    for _ in 0..2 {
        writeln!(input, "4455").unwrap();
        assert!(
            BufReader::new(&mut output).lines().next().unwrap().unwrap().starts_with("4455 18")
        );
    }
    drop(output);
    // Other tests may hold the pipe for a moment, between a fork and its exec.
    while writeln!(input, "4455").is_ok() {}
    let end = child.wait_with_output().unwrap();
    assert_eq!((end.status.code(), end.stderr), (Some(0), Vec::new()));
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_progress_and_ctrl_c_stops() {
    let mut command = lazymax();
    command.args(["solve", "connect-four"]).env("TERM", "xterm");
    let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    terminal.send_line("4455\n1").unwrap();
    terminal.exp_string("4455 18").unwrap();
    terminal.exp_regex("line 2, [0-9,]+ nodes").unwrap();
    terminal.send_control('c').unwrap();
    terminal.exp_eof().unwrap();
    let status = terminal.process().wait().unwrap();
    assert!(matches!(status, rexpect::process::WaitStatus::Exited(_, 130)), "{status:?}");
}
