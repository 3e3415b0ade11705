//! The options that a built-in takes, and their values. They come from the table of options, and
//! from the built-in's usage.

use crate::builtins::PLOT_USAGE;
use crate::eval::builtin::Builtin;
use crate::report::{Accepts, Algorithm, SETTINGS, Seat, Setting, SettingRow};
use itertools::Itertools;

/// An option, and the values that can be listed for it.
pub struct OptionWords {
    pub name: &'static str,
    /// As they are written in a call: a keyword has its colon.
    pub values: Vec<String>,
}

/// The options of `builtin`. `with` is the search that its call has named, if any.
pub fn options_of(builtin: &Builtin, with: Option<Algorithm>) -> Vec<OptionWords> {
    let rows = SETTINGS.iter().filter(|row| takes(builtin, row.setting, with));
    let shared = rows.map(|row| OptionWords { name: row.name, values: values_of(row) });
    let of_plot = if builtin.name == "figure" { plot_options() } else { Vec::new() };
    shared.chain(in_usage(builtin.usage)).chain(of_plot).unique_by(|option| option.name).collect()
}

/// The options of `figure` for a table.
pub fn plot_options() -> Vec<OptionWords> {
    in_usage(PLOT_USAGE)
}

/// The values of an option that can be listed.
pub fn values_of(row: &SettingRow) -> Vec<String> {
    if matches!(row.accepts, Accepts::Search) {
        let watchable = Algorithm::ALL.iter().filter(|search| !search.watchable().is_engine());
        return watchable.flat_map(|search| search.names()).map(|(name, _)| name.into()).collect();
    }
    row.alternatives().iter().map(|one| format!(":{}", one.word)).collect()
}

fn takes(builtin: &Builtin, setting: Setting, with: Option<Algorithm>) -> bool {
    if let Some(search) = Algorithm::named(builtin.name) {
        return search.takes(setting);
    }
    if !builtin.usage.contains("OPTION…") {
        return false;
    }
    let watches_one_search = builtin.usage.contains(":with ");
    match setting {
        Setting::With | Setting::View => watches_one_search,
        _ if builtin.usage.contains("SEARCH…") => true,
        _ => with.map_or(setting.is_watchable(), |search| search.watchable().takes(setting)),
    }
}

/// The options that `usage` names, as `:goal` in `(mcts T :goal :score|:win)`. The words of a
/// choice that follows no option, as in `(order T :best|:worst)`, count as options.
fn in_usage(usage: &'static str) -> Vec<OptionWords> {
    let mut options = Vec::new();
    let mut words =
        usage.split([' ', ')']).filter(|word| !(word.starts_with(':') && word.ends_with(']')));
    while let Some(word) = words.find(|word| word.starts_with(':')) {
        if word.contains('|') {
            let names = word.split('|').map(|name| name.trim_start_matches(':'));
            options.extend(names.map(|name| OptionWords { name, values: Vec::new() }));
            continue;
        }
        let name = &word[1..];
        let values = match words.next() {
            _ if name == "players" => Seat::ALL.map(|seat| format!(":{}", seat.name())).into(),
            _ if name == "log" => ["true", "false", ":x", ":y", ":both"].map(String::from).into(),
            Some("true" | "false") => vec!["true".into(), "false".into()],
            Some(choice) if choice.starts_with(':') => choice.split('|').map_into().collect(),
            _ => Vec::new(),
        };
        options.push(OptionWords { name, values });
    }
    options
}
