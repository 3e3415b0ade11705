//! The web page: its recorded steps, and the page at work in a browser.

use super::{BOOK, DICE, Desk, HOSTILE, SAMPLES, THREE, hostile_tree, replay, texts};
use crate::support;
use itertools::Itertools;
use serde_json::{Value, json};

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text.split_once(start).unwrap_or_else(|| panic!("no {start} in {text}"));
    rest.split_once(end).unwrap().0
}

/// The sentence of each step, and the line of pseudocode that is lit for it.
fn steps(page: &str) -> Vec<(String, String)> {
    let record = replay(page);
    let lines = &record["listing"];
    let frames = record["frames"].as_array().unwrap();
    // The first frame comes before the search, and the last one after it.
    let steps = frames[1..frames.len() - 1].iter().map(|frame| {
        let line = frame["line"].as_u64().unwrap_or_else(|| panic!("no line for {frame}"));
        let line = lines[usize::try_from(line).unwrap()].as_str().unwrap().trim();
        (frame["sentence"].as_str().unwrap().to_owned(), line.to_owned())
    });
    steps.collect()
}

#[test]
fn every_search_is_told_as_its_trace_tells_it_with_a_line_for_each_step() {
    let desk = Desk::new();
    let two =
        ["lazy-negamax", "alpha-beta", "minimax", "take-while-negamax", "pvs", "mtdf", "star1"];
    let two = two.into_iter().cartesian_product([BOOK, DICE]).cartesian_product(["max", "mover"]);
    let two = two.map(|((with, tree), view)| {
        (tree, format!(":with {with} :view :{view} :bounds [0 20] :window [2 6]"))
    });
    let ludo = "(ludo :green [46 10 -1] :turn :green :roll 6)";
    let many = ["max-n", "pruned-max-n", "naive-max-n"].into_iter().flat_map(|with| {
        [(THREE, format!(":with {with} :sum 10")), (ludo, format!(":with {with} :depth 2"))]
    });
    for (tree, options) in two.chain(many) {
        let steps = steps(&desk.figure(tree, "t.html", &options));
        // A figure tells the fold in the textbook's words, which are those of the loop.
        let trace = support::json(&format!(
            "(trace {tree} {})",
            options.replace("lazy-negamax", "alpha-beta")
        ));
        let told = trace["steps"].as_array().unwrap();
        assert_eq!(steps.len(), told.len(), "{options}");
        for (step, told) in steps.iter().zip(told) {
            // Only a trace says that a generated node is forced.
            let told = told["text"].as_str().unwrap();
            assert!(
                step.0 == told || (tree == ludo && told.starts_with("force ")),
                "{options}: {told}"
            );
        }
    }
}

/// The line of pseudocode at the first step that says `sentence`.
fn pseudocode_line(options: &str, sentence: &str) -> String {
    let steps = steps(&Desk::new().figure(BOOK, "t.html", options));
    steps.into_iter().find(|step| step.0.contains(sentence)).unwrap().1
}

#[test]
fn the_pseudocode_follows_the_options() {
    assert_eq!(
        pseudocode_line(":with alpha-beta", "β falls to 3"),
        "best ← min(best, v); β ← min(β, v)"
    );
    assert_eq!(
        pseudocode_line(":with alpha-beta :view :mover", "α rises to -3"),
        "best ← max(best, v); α ← max(α, v)"
    );
    assert_eq!(pseudocode_line("", "cutoff"), "if α ≥ β: break with best");
    assert_eq!(
        pseudocode_line(":with alpha-beta :cut :strict", "cutoff"),
        "if α > β: skip the rest"
    );
}

fn html_page(tree: &str, options: &str) -> String {
    Desk::new().figure(tree, "t.html", options)
}

#[test]
fn the_page_says_what_the_terminal_says() {
    assert!(html_page("(min 2 3)", ":view :mover").contains("finds the value 2,"));
    assert!(html_page(BOOK, ":with take-while-negamax").contains("flawed on purpose"));
    assert!(html_page(BOOK, "").contains("MAX already has 3 from [1]"));
    let weighed = Desk::new().figure("(chance 0.5: 1 0.3: 2 0.2: 3)", "t.svg", "");
    assert_eq!(texts(&weighed, Some("weight")), ["0.5", "0.3", "0.2"]);
}

#[test]
fn a_null_window_is_not_told_as_a_cutoff() {
    for with in ["pvs", "mtdf"] {
        let steps = steps(&Desk::new().figure(BOOK, "t.html", &format!(":with {with}")));
        assert!(steps.iter().any(|(sentence, _)| sentence.ends_with("still open")));
        for ((sentence, _), (_, next_line)) in steps.iter().tuple_windows() {
            let closes = sentence.contains("≥ β") || sentence.ends_with("settles it");
            assert_eq!(closes, next_line.ends_with("skip the rest"), "{sentence}");
        }
    }
}

#[test]
fn the_page_needs_no_other_file() {
    let page = Desk::new().figure(BOOK, "t.html", "");
    let page = page.replace("http://www.w3.org/2000/svg", "").replace("href=\"data:,\"", "");
    for reference in ["http", "src=", "href=", "url(", "import ", "import("] {
        assert!(!page.contains(reference), "{reference}");
    }
}

fn sorted(texts: &Value) -> Vec<String> {
    texts.as_array().unwrap().iter().map(ToString::to_string).sorted().collect()
}

/// What the asynchronous `script` returns on the page of a figure, which is a phone's width.
fn browse(tree: &str, options: &str, script: &str) -> Value {
    let desk = Desk::new();
    desk.figure(tree, "t.html", options);
    let driver = include_str!("driver.js").replace("SCRIPT", script);
    let page = desk
        .read("t.html")
        .replace("</body>", &format!("<script type=\"module\">{driver}</script></body>"));
    desk.write("t.html", &page);
    desk.write("phone.html", include_str!("phone.html"));
    let profile = format!("--user-data-dir={}", desk.path("profile").display());
    let address = format!("file://{}", desk.path("phone.html").display());
    let mut arguments = vec![
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--virtual-time-budget=200000",
        "--dump-dom",
        &profile,
        &address,
    ];
    if desk.tool("id", &["-u"]).out.trim() == "0" {
        arguments.insert(0, "--no-sandbox");
    }
    let shown = desk.tool("chromium", &arguments).out;
    serde_json::from_str(between(&shown, "<output>", "</output>")).unwrap()
}

#[test]
#[ignore = "needs Chromium"]
fn buttons_keys_and_the_slider_move_through_the_search() {
    let seen = browse(
        BOOK,
        "",
        "const counts = [];
         const note = (...acts) => acts.forEach((act) => { act(); counts.push(step()); });
         note(...['back', 'step', 'step', 'back', 'end', 'step', 'start'].map((id) => () => click(id)));
         note(...['ArrowRight', 'End', 'ArrowLeft', 'Home'].map((key) => () => press(key)));
         slide(14);
         const cut = [text('.place'), text('.sentence'), text('.lit'), text('.current .bound')];
         const struck = [shown('.strike').length];
         click('back');
         struck.push(shown('.strike').length);
         click('play');
         await wait(3000);
         const playing = [text('.play'), step()];
         press(' ');
         await wait(5000);
         const paused = [text('.play'), step()];
         press(' ');
         await wait(60000);
         return { counts, cut, struck, playing, paused, ended: [text('.play'), step()] };",
    );
    let cut = "α cutoff: skip [2 2] and [2 3]";
    let expected = json!({
        "counts": [0, 1, 2, 1, 28, 28, 0, 1, 28, 27, 0],
        "cut": ["At [2], with α = 3 and β = 2", cut, "if α ≥ β: break with best", "α = 3"],
        "struck": [4, 0],
        "playing": ["Pause", 16],
        "paused": ["Play", 16],
        "ended": ["Play", 28],
    });
    assert_eq!(seen, expected);
}

#[test]
#[ignore = "needs Chromium"]
fn a_replay_starts_blank_ends_as_the_figure_and_fits_a_phone() {
    let again = [(BOOK, ":with mtdf"), ("(uniform 3 3 :seed 2)", ":with pvs :view :mover")];
    for (tree, options) in SAMPLES[1..5].iter().chain(&again) {
        let seen = browse(
            tree,
            options,
            "const look = () => [shown('svg text').map((mark) => mark.textContent), shown('.strike').length];
             const [start, faults] = [look(), []];
             for (let n = 0; n <= 20; n++) {
               slide(Math.round(one('.slider').max * n / 20));
               faults.push(...overlaps());
               if (one('.current') && !within(one('.current .outline'), one('.view'))) faults.push(n);
             }
             const root = document.documentElement;
             return { start, end: look(), faults, spills: root.scrollWidth > root.clientWidth };",
        );
        let desk = Desk::new();
        let svg = desk.figure(tree, "t.svg", options);
        let blank = desk.figure(tree, "t.svg", ":blank true");
        assert_eq!(sorted(&seen["start"][0]), sorted(&json!(texts(&blank, None))), "{tree}");
        assert_eq!(seen["start"][1], 0);
        assert_eq!(seen["end"], json!([texts(&svg, None), svg.matches("\"strike\"").count()]));
        assert_eq!((&seen["faults"], &seen["spills"]), (&json!([]), &json!(false)), "{tree}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn labels_stay_text_in_a_browser() {
    let seen = browse(
        &hostile_tree(),
        "",
        "const told = [];
         while (step() < Number(one('.slider').max)) {
           click('step');
           told.push(text('.sentence'));
         }
         const labels = shown('.label').map((label) => label.textContent);
         return { labels, told: told.join(), scripts: document.scripts.length, ran: 'broken' in window };",
    );
    assert_eq!((&seen["scripts"], &seen["ran"]), (&json!(3), &json!(false)));
    for (_, shown) in HOSTILE {
        assert!(seen["labels"].as_array().unwrap().contains(&json!(shown)), "{shown}");
        assert!(
            seen["told"].as_str().unwrap().contains(&format!("enter {shown} (min)")),
            "{shown}"
        );
    }
}
