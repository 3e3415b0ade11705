//! Flags that stand for options of a search, such as `--cut strict`. They are made from the table of
//! options.

use crate::report::{Options, Setting};
use clap::{Arg, ArgMatches, Args, Command, Error, FromArgMatches};
use std::marker::PhantomData;

/// A command that has flags for some options. Each of those must accept a word.
pub trait HasSettings {
    const SETTINGS: &[Setting];
}

/// The flags of the command `C`. Flatten this into its arguments.
pub struct SettingFlags<C> {
    pub options: Options,
    command: PhantomData<C>,
}

fn flag(setting: Setting) -> Arg {
    let row = setting.row();
    let words = row.alternatives().iter().map(|one| one.word);
    let meanings = row.alternatives().iter().map(|one| one.caption).collect::<Vec<_>>();
    Arg::new(row.name)
        .long(row.name)
        .value_name("WORD")
        .help(format!("{} {}", row.menu.unwrap_or(row.name), meanings.join(", or ")))
        .default_values(words.clone().take(1))
        .value_parser(words.collect::<Vec<_>>())
        .ignore_case(true)
}

impl<C: HasSettings> Args for SettingFlags<C> {
    fn augment_args(command: Command) -> Command {
        command.args(C::SETTINGS.iter().copied().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<C: HasSettings> FromArgMatches for SettingFlags<C> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut flags = SettingFlags { options: Options::default(), command: PhantomData };
        flags.update_from_arg_matches(matches)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        for row in C::SETTINGS.iter().map(|setting| setting.row()) {
            let Some(word) = matches.get_one::<String>(row.name) else { continue };
            let chosen = row.alternatives().iter().find(|one| one.word.eq_ignore_ascii_case(word));
            if let Some(chosen) = chosen {
                (chosen.store)(&mut self.options);
            }
        }
        Ok(())
    }
}
