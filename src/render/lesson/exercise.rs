//! An exercise as a question, as a key, as a script and as a link.

use crate::base::Fault;
use crate::lesson::{Course, Exercise};
use crate::render::page::{Lines, Page};
use crate::render::picture::Picture;
use crate::render::words::{listed, worth};
use crate::report::{Fate, Record};
use crate::search::{Cut, Side};
use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// What the student is to do.
pub fn task(course: Course) -> String {
    let way = if course.from_right { "right to left" } else { "left to right" };
    let first = if course.root == Side::Min { "MIN moves first. " } else { "" };
    let rule = match (course.has_chance, course.cut) {
        (false, Cut::Equal) => "cut as soon as α ≥ β",
        (false, Cut::Strict) => "cut only once α > β",
        (true, Cut::Equal) => "cut as soon as a node can at best equal a choice that is at hand",
        (true, Cut::Strict) => "cut only once a node must be worse than a choice that is at hand",
    };
    let (given, search) = match course.has_chance {
        true => (
            format!(
                "Every leaf lies between 0 and {}, and the outcomes of chance are equally likely. ",
                Course::CEILING
            ),
            "Star1 (alpha-beta that also cuts at chance nodes)",
        ),
        false => (String::new(), "alpha-beta"),
    };
    format!(
        "{first}{given}Search the tree with {search} from {way}, and {rule}. \
         What is its value, and which leaves are never read?"
    )
}

/// The tree with nothing of the answer, and none of it left out.
pub fn question(exercise: &Exercise, page: Page) -> Result<Lines, Fault> {
    let mut record = Record::unsearched(&exercise.report.tree, None, usize::MAX)?;
    // Nodes that wait for a search are drawn faint.
    for node in &mut record.nodes {
        node.fate = Fate::Entered;
    }
    Ok(Picture::fit(&record, whole(page), false).draw(&record, None))
}

/// The tree as the search leaves it, and the answer.
pub fn solution(exercise: &Exercise, page: Page) -> Result<Lines, Fault> {
    let record = exercise.recorded()?.record().map(|record| record.fill(usize::MAX)).transpose()?;
    let picture =
        record.map(|record| Picture::fit(&record, whole(page), false).draw(&record, None));
    Ok([picture.unwrap_or_default(), page.wrap(answer(exercise))].concat())
}

/// `The value is 7, and D and G are never read.`
pub fn answer(exercise: &Exercise) -> String {
    let unread = match exercise.unread().map(str::to_owned).collect_vec().as_slice() {
        [] => "every leaf is read".to_owned(),
        [one] => format!("{one} is never read"),
        many => format!("{} are never read", listed(many)),
    };
    format!("The value is {}, and {unread}.", worth(&exercise.report.value))
}

/// The options in which a course differs from the defaults, by name and as the language writes them.
fn conventions(course: Course) -> impl Iterator<Item = (&'static str, String)> {
    let all = [
        (course.has_chance, "with", course.algorithm().name.to_owned()),
        (course.has_chance, "bounds", format!("[0 {}]", Course::CEILING)),
        (course.from_right, "from", ":right".to_owned()),
        (course.cut == Cut::Strict, "cut", ":strict".to_owned()),
    ];
    all.into_iter().filter(|(differs, ..)| *differs).map(|(_, name, value)| (name, value))
}

/// A script that defines the tree, asserts the answer and shows the search. The assertion names
/// every convention, so that it holds under any `:set`, and `lazymax mark` takes them from there.
pub fn script(exercise: &Exercise) -> String {
    let Exercise { number, seed, notation, report, course, .. } = exercise;
    let (value, unread) = (&report.value, exercise.unread().join(" "));
    let settings = conventions(*course).map(|(name, value)| format!(":set {name} {value}\n"));
    format!(
        "; Exercise {number} of seed {seed}.\n\
         {settings}(def exercise {notation})\n\n\
         ; Its value, and the leaves that are never read.\n\
         (assert (:correct (mark exercise :value {value} :pruned [{unread}]\n  \
         :with {search}{bounds} :from :{from} :cut :{cut} :window [-inf inf])))\n\n\
         exercise\n",
        settings = settings.collect::<String>(),
        search = course.algorithm().name,
        bounds = spelled(conventions(*course).filter(|(name, _)| *name == "bounds")),
        from = if course.from_right { "right" } else { "left" },
        cut = if course.cut == Cut::Strict { "strict" } else { "equal" },
    )
}

/// A script that tells the answer and traces the search.
pub fn traced(exercise: &Exercise) -> String {
    let options = spelled(conventions(exercise.course));
    format!("; {}\n(trace {}{options})\n", answer(exercise), exercise.notation)
}

fn spelled(options: impl Iterator<Item = (&'static str, String)>) -> String {
    options.map(|(name, value)| format!(" :{name} {value}")).join("")
}

/// The question on the Practise tab of the playground at `address`. It holds nothing of the answer,
/// and no seed from which to make it.
pub fn link(exercise: &Exercise, address: &str) -> String {
    // What is left of an address is safe in HTML and in TeX, once `%`, `#` and `&` are escaped.
    const IN_ADDRESS: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b':')
        .remove(b'/')
        .remove(b'.')
        .remove(b'-')
        .remove(b'_')
        .remove(b'~')
        .remove(b'?')
        .remove(b'=')
        .remove(b'&')
        .remove(b'%')
        .remove(b'+')
        .remove(b'@')
        .remove(b'[')
        .remove(b']');
    let parts = conventions(exercise.course).map(|(name, value)| match name {
        "with" => ("search", value),
        "bounds" => ("options", format!(":bounds {value}")),
        _ => (name, value.replace(':', "")),
    });
    let parts = [("code", exercise.notation.clone()), ("tab", "practise".to_owned())]
        .into_iter()
        .chain(parts)
        .map(|(name, value)| format!("{name}={}", utf8_percent_encode(&value, NON_ALPHANUMERIC)));
    let page = address.split_once('#').map_or(address, |(page, _)| page);
    format!("{}#{}", utf8_percent_encode(page, IN_ADDRESS), parts.format("&"))
}

fn whole(page: Page) -> Page {
    Page { lines: usize::MAX, ..page }
}
