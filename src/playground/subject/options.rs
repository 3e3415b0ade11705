//! The options of a search that are not at their defaults, as the arguments of `:set`.

use crate::base::Num;
use crate::playground::protocol::OptionInForce;
use crate::report::{Fail, Options, Setting};
use crate::search::Cut;
use itertools::Itertools;

/// Those of `options` that a watched search can take, and that are not at their defaults.
pub fn changed(options: &Options) -> Vec<OptionInForce> {
    let fail = match options.fail {
        Fail::Soft => None,
        Fail::Hard => Some(":hard".to_owned()),
        Fail::Clamped => Some(":clamped".to_owned()),
    };
    let values = [
        (Setting::Depth, options.depth.map(|plies| plies.to_string())),
        (Setting::Window, options.window.as_ref().map(interval)),
        (Setting::Cut, (options.cut == Cut::Strict).then(|| ":strict".to_owned())),
        (Setting::Fail, fail),
        (Setting::From, options.from_right.then(|| ":right".to_owned())),
        (Setting::Bounds, options.bounds.as_ref().map(interval)),
        (Setting::Sum, options.sum.as_ref().map(ToString::to_string)),
        (Setting::View, options.as_mover.then(|| ":mover".to_owned())),
    ];
    values.into_iter().filter_map(|(setting, value)| Some(option(setting, value?))).collect()
}

pub fn option(setting: Setting, value: String) -> OptionInForce {
    OptionInForce { name: setting.row().name, value, is_from_text: false }
}

fn interval((low, high): &(Num, Num)) -> String {
    format!("[{low} {high}]")
}

/// A line that sets these options, or nothing if there are none.
pub fn set_line<'a>(options: impl Iterator<Item = &'a OptionInForce>) -> String {
    let arguments = options.map(|option| format!(" :{} {}", option.name, option.value)).join("");
    if arguments.is_empty() { arguments } else { format!(":set{arguments}\n") }
}
