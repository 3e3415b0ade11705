//! The session as a library, and what its host decides.

use crate::support::{Desk, FIRST, error, json, run, text, within_a_minute};
use itertools::Itertools;
use lazymax::session::{Host, Limits, Session};
use serde_json::Value;
use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

fn objects(session: &mut Session, text: &str) -> Vec<Value> {
    session.run(text).iter().map(|output| serde_json::from_str(output.json()).unwrap()).collect()
}

#[test]
fn an_output_is_the_line_that_the_command_prints() {
    let script = "(def t 1/3) [t 1e30 \"\\u001b\"] (why [[3 12] [2 4]] [2 2])\n:help max";
    let lines =
        Session::new().run(script).iter().map(|output| format!("{}\n", output.json())).join("");
    assert_eq!(lines, run(&["--json"], script).out);
    assert_eq!(text(FIRST), run(&[], FIRST).out);
}

#[test]
fn definitions_last_and_a_text_that_fails_changes_nothing() {
    let mut session = Session::new();
    assert!(session.run("(def x 1)").is_empty());
    let outputs = objects(&mut session, "(def x 2) x\n (+ x nil) x");
    assert_eq!(outputs.iter().map(|output| &output["type"]).collect_vec(), ["value", "error"]);
    assert_eq!(outputs[1]["line"], 2);
    assert_eq!(objects(&mut session, "x")[0]["value"], 1);
}

#[test]
fn sessions_do_not_disturb_each_other() {
    let mut one = Session::new();
    let mut other = Session::new();
    one.run("(def t (max 1 later))");
    other.run("(def later 5) later");
    assert_eq!(objects(&mut one, "t")[0]["type"], "error");
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for _ in 0..200 {
                Session::with_host(Desk::impatient(Duration::ZERO)).run("(count (range))");
            }
        });
        assert_eq!(objects(&mut one, "(count (range 300000))")[0]["value"], 300_000);
    });
}

#[test]
fn all_work_notices_an_interrupt() {
    let endless = [
        "(minimax (uniform 10 40))",
        "(solve (connect-four) :threads 2)",
        "(count (range))",
        "(solve (unfold 0 :moves (fn [n] [n]) :turn #(count (repeat %))))",
        "(minimax (apply max (range)))",
        "(order (uniform 10 40) :best)",
        "(= (uniform 10 40) (map-leaves (uniform 10 40) abs))",
        "(compare (uniform 10 40) value)",
    ];
    for script in endless {
        let outputs = within_a_minute(move || {
            let host = Desk::impatient(Duration::from_millis(100));
            objects(&mut Session::with_host(host), &format!("{script} 1"))
        });
        assert_eq!(outputs.iter().map(|output| &output["message"]).collect_vec(), ["interrupted"]);
    }
}

#[test]
fn the_time_limit_holds_within_a_users_function() {
    let game = "(unfold 0 :moves (fn [n] [(inc n)]) :score #(if (> % 2) (count (range)) %))";
    let deepened = within_a_minute(move || json(&format!("(deepen {game} :time 0.5)")));
    assert_eq!((&deepened["depth"], &deepened["stopped"]), (&2.into(), &true.into()));
    let solved = within_a_minute(move || error(&format!("(solve {game} :depth 9 :time 0.1)")));
    assert!(solved.contains("the time ran out"), "{solved}");
}

#[test]
fn files_are_the_hosts() {
    assert!(error(":load t.lmx").contains("no files"));
    let desk = Desk::default();
    let script = format!("(figure {FIRST} \"t.lmx\")\n:load t.lmx");
    assert_eq!(objects(&mut Session::with_host(desk.clone()), &script)[1]["value"], 3);
    assert_eq!(desk.files.borrow().values().collect_vec(), [&format!("{FIRST}\n").into_bytes()]);
}

#[test]
fn the_clock_the_progress_and_the_limits_are_the_hosts() {
    struct Small(Rc<Cell<u64>>);
    impl Host for Small {
        fn now(&self) -> Duration {
            Duration::ZERO
        }
        fn progress(&self, nodes: u64, _: &str) {
            self.0.set(self.0.get().max(nodes));
        }
        fn limits(&self) -> Limits {
            let mut limits = Limits::default();
            limits.depth = 50;
            limits.calls = 200;
            limits
        }
    }
    let nodes = Rc::new(Cell::new(0));
    let mut session = Session::with_host(Small(nodes.clone()));
    assert_eq!(objects(&mut session, "(minimax (uniform 10 5))")[0]["seconds"], 0);
    assert!(nodes.get() > 50_000);
    for (script, limit) in
        [("(uniform 1 60)", "of 50 plies"), ("(defn f [] (inc (f))) (f)", "of 200")]
    {
        assert!(session.run(script)[0].json().contains(limit), "{script}");
    }
}

#[test]
fn a_chain_of_definitions_is_no_recursion() {
    let script = format!("(def n 0)\n{}n", "(def n (inc n))\n".repeat(60_000));
    assert_eq!(json(&script)["value"], 60_000);
    assert!(error("(defn f [] (inc (f))) (def a (f)) (def b (inc a)) b").contains("runaway"));
}

#[test]
fn a_long_loop_piles_up_no_work() {
    let script =
        "(defn next [n] (inc n)) (defn up [n sum] (if (zero? n) sum (up (dec n) (next sum))))";
    assert_eq!(json(&format!("{script} (up 300000 0)"))["value"], 300_000);
}
