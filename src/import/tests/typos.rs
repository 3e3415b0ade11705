//! A typo is refused, and located.

use super::values;
use crate::base::guard;

const DICT: &str = "\
tree = {
    'A': ['B', 'C'],
    'B': ['D', 'E'],
    'C': ['F', 'G'],
    'D': [3, 5],
    'E': [6, 9],
    'F': [1, 2],
    'G': [0, 7]
}
print(minimax(tree))
";

/// Each text that lacks one mark of `text`, or has another in its place, with the line of the typo.
fn typos(text: &str) -> Vec<(String, usize)> {
    let marks =
        text[..text.find("print").unwrap()].match_indices(['\'', ':', ',', '[', ']', '{', '}']);
    let mut typos = Vec::new();
    for (at, mark) in marks {
        let slips: &[&str] = match mark {
            ":" => &["", "=", ";"],
            "," => &["", ";", ",,"],
            "[" => &["", "(", "[["],
            "]" => &["", ")", "}", "]]"],
            _ => &[""],
        };
        let line = text[..at].matches('\n').count() + 1;
        typos.extend(
            slips.iter().map(|slip| (format!("{}{slip}{}", &text[..at], &text[at + 1..]), line)),
        );
    }
    typos
}

#[test]
fn each_single_typo_in_a_dict_is_found_within_a_line_of_its_place() {
    let with_values = "tree = {\n    'A': ['B', 'C'],\n    'B': ['D', 'E'],\n    'C': ['F']\n}\n\
                       values = {\n    'D': 3,\n    'E': 6,\n    'F': 1\n}\nprint(minimax(tree, values))\n";
    let mut failures = Vec::new();
    for (file, clean, value) in
        [("a.py", DICT, "5"), ("a.txt", DICT, "5"), ("a.py", with_values, "3")]
    {
        for (text, line) in typos(clean) {
            let found = guard::with_stack(|| values(file, &text)).map_err(|fault| {
                let before = &text[..fault.details().span.start as usize];
                (before.matches('\n').count() + 1, fault.details().message.clone())
            });
            // A list of numbers may do without its commas.
            let holds = match &found {
                Ok(found) => found == value,
                Err((at, message)) => {
                    (line..=line + 1).contains(at) && !message.contains("no notation")
                }
            };
            if !holds {
                failures.push(format!(
                    "{file} line {line}: {}: {found:?}",
                    text.lines().nth(line - 1).unwrap_or("")
                ));
            }
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}
