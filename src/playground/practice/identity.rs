//! The key under which the page saves a student's work on an exercise.
//!
//! It depends on the tree as it is drawn, and on the conventions that bear on the answer. It does
//! not depend on how the text spells them. Browsers have stored these keys, so they must not change.

use crate::report::{Algorithm, Drawing, Fail, NodeShape, Options, Property, Setting};
use crate::search::Cut;
use crate::tree::Sum;

/// The key of the blank `drawing`, to be searched by `algorithm`.
pub fn key(drawing: &Drawing, algorithm: Algorithm) -> String {
    let mut words = conventions(algorithm, &drawing.options);
    describe(drawing, 0, &mut words);
    format!("{:016x}", fnv_1a(&words.join(" ")))
}

/// The search, and those of its options that are not at their defaults.
fn conventions(algorithm: Algorithm, options: &Options) -> Vec<String> {
    // The fold and the loop give the same answer.
    let search = if algorithm.is(Property::Plain) { "alpha-beta" } else { algorithm.name };
    let fail = match options.fail {
        Fail::Soft => None,
        Fail::Hard => Some("hard".to_owned()),
        Fail::Clamped => Some("clamped".to_owned()),
    };
    let sum = options.sum.as_ref().map(|sum| match sum {
        Sum::AtMost(most) => format!("sum {most}"),
        Sum::Within(low, high) => format!("sum {low} {high}"),
    });
    let chosen = [
        (Setting::Cut, (options.cut == Cut::Strict).then(|| "strict".to_owned())),
        (Setting::Fail, fail),
        (Setting::From, options.from_right.then(|| "right".to_owned())),
        (Setting::Window, options.window.as_ref().map(|(a, b)| format!("window {a} {b}"))),
        (Setting::Bounds, options.bounds.as_ref().map(|(a, b)| format!("bounds {a} {b}"))),
        (Setting::Sum, sum),
    ];
    let taken = chosen.into_iter().filter(|(setting, _)| algorithm.takes(*setting));
    let mut words = vec![search.to_owned()];
    words.extend(taken.filter_map(|(_, word)| word));
    words
}

/// Adds words for the node `id` and all below it. Labels change no answer, so they are left out.
fn describe(drawing: &Drawing, id: usize, words: &mut Vec<String>) {
    let node = &drawing.record.nodes[id];
    words.extend(node.tag.weight.as_ref().map(|weight| format!("weight {weight}")));
    words.extend(drawing.statics.get(&id).map(|worth| format!("static {worth}")));
    words.push(match &node.shape {
        NodeShape::Inner(turn) => format!("{turn} of {}", node.children.len()),
        NodeShape::Leaf(worth) | NodeShape::Static(worth) => worth.to_string(),
        NodeShape::Unknown(_) | NodeShape::Unseen => "?".to_owned(),
    });
    for &child in &node.children {
        describe(drawing, child, words);
    }
}

/// The 64-bit FNV-1a hash. That of the standard library may differ from release to release.
fn fnv_1a(text: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xCBF2_9CE4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01B3;
    text.bytes().fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}
