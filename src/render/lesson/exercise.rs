//! An exercise as a question, as a key, as a script and as a link.

use crate::base::Fault;
use crate::lesson::{Course, Exercise};
use crate::render::page::{Lines, Page};
use crate::render::picture::Picture;
use crate::render::words::{listed, worth};
use crate::report::{Algorithm, Fate, Record};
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
    let mut given = String::new();
    let mut search = "alpha-beta";
    if course.has_chance {
        given = format!(
            "Every leaf lies between 0 and {}, and the outcomes of chance are equally likely. ",
            Course::CEILING
        );
        search = "Star1 (alpha-beta that also cuts at chance nodes)";
    }
    format!(
        "{first}{given}Search the tree with {search} from {way}, and {rule}. \
         What is its value, and which leaves are never read?"
    )
}

/// The whole tree, with nothing of the answer.
pub fn question(exercise: &Exercise, page: Page) -> Result<Lines, Fault> {
    let mut record = Record::unsearched(&exercise.report.tree, None, usize::MAX)?;
    // A node that no search has entered would be drawn faint.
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

/// An option in which a course differs from the defaults.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Convention {
    Star1,
    BoundedLeaves,
    FromRight,
    StrictCut,
}

impl Convention {
    fn all_of(course: Course) -> Vec<Convention> {
        let mut all = Vec::new();
        if course.has_chance {
            all.extend([Convention::Star1, Convention::BoundedLeaves]);
        }
        if course.from_right {
            all.push(Convention::FromRight);
        }
        if course.cut == Cut::Strict {
            all.push(Convention::StrictCut);
        }
        all
    }

    /// The name and the value of the option, as they follow `:set` or a colon in a call.
    fn setting(self) -> String {
        match self {
            Convention::Star1 => format!("with {}", Algorithm::STAR1.name),
            Convention::BoundedLeaves => format!("bounds [0 {}]", Course::CEILING),
            Convention::FromRight => "from :right".to_owned(),
            Convention::StrictCut => "cut :strict".to_owned(),
        }
    }

    /// The option as a call ends with it, with a space before it.
    fn in_call(self) -> String {
        format!(" :{}", self.setting())
    }

    /// The option as a parameter of a link to the playground.
    fn in_link(self) -> String {
        match self {
            Convention::Star1 => parameter("search", Algorithm::STAR1.name),
            Convention::BoundedLeaves => parameter("options", &format!(":{}", self.setting())),
            Convention::FromRight => parameter("from", "right"),
            Convention::StrictCut => parameter("cut", "strict"),
        }
    }
}

fn parameter(name: &str, value: &str) -> String {
    format!("{name}={}", utf8_percent_encode(value, NON_ALPHANUMERIC))
}

/// A script that defines the tree, asserts the answer and shows the search. The assertion names
/// every convention, so that it holds under any `:set`, and `lazymax mark` takes them from there.
pub fn script(exercise: &Exercise) -> String {
    let Exercise { number, seed, notation, report, course, .. } = exercise;
    let value = &report.value;
    let unread = exercise.unread().join(" ");
    let conventions = Convention::all_of(*course);
    let settings = conventions.iter().map(|it| format!(":set {}\n", it.setting())).join("");
    format!(
        "; Exercise {number} of seed {seed}.\n\
         {settings}(def exercise {notation})\n\n\
         ; Its value, and the leaves that are never read.\n\
         (assert (:correct (mark exercise :value {value} :pruned [{unread}]\n  \
         :with {search}{bounds} :from :{from} :cut :{cut} :window [-inf inf])))\n\n\
         exercise\n",
        search = course.algorithm().name,
        bounds =
            if course.has_chance { Convention::BoundedLeaves.in_call() } else { String::new() },
        from = if course.from_right { "right" } else { "left" },
        cut = if course.cut == Cut::Strict { "strict" } else { "equal" },
    )
}

/// A script that tells the answer and traces the search.
pub fn traced(exercise: &Exercise) -> String {
    let options = Convention::all_of(exercise.course).into_iter().map(Convention::in_call).join("");
    format!("; {}\n(trace {}{options})\n", answer(exercise), exercise.notation)
}

/// The question on the Practise tab of the playground at `address`. It holds nothing of the answer,
/// and no seed from which to make it.
pub fn link(exercise: &Exercise, address: &str) -> String {
    // The characters to percent-encode. The others are safe in HTML and in TeX, once `%`, `#` and
    // `&` are escaped.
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
    let mut parameters = vec![parameter("code", &exercise.notation), parameter("tab", "practise")];
    parameters.extend(Convention::all_of(exercise.course).into_iter().map(Convention::in_link));
    let page = address.split_once('#').map_or(address, |(page, _)| page);
    format!("{}#{}", utf8_percent_encode(page, IN_ADDRESS), parameters.join("&"))
}

/// A page that is as long as the tree needs.
fn whole(page: Page) -> Page {
    Page { lines: usize::MAX, ..page }
}
