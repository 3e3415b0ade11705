//! How each search for several players is run: on Ludo in its own type, and else on payoffs.

use crate::base::{Fault, Num};
use crate::report::Report;
use crate::report::job::SearchJob;
use crate::search::{self, watched::naive_max_n};

pub fn max_n(job: &SearchJob) -> Result<Report, Fault> {
    job.on_ludo(search::max_n)
        .unwrap_or_else(|| job.on_payoffs(|root, recorder| search::max_n(root, recorder)))
}

/// Ludo knows its own ceilings. Any other tree can be pruned only by `:sum`.
pub fn pruned(job: &SearchJob) -> Result<Report, Fault> {
    job.on_ludo(search::guided_max_n).unwrap_or_else(|| {
        let reading = job.options.reading();
        job.on_payoffs(|root, recorder| match job.options.sum {
            Some(_) => {
                search::pruned_max_n_by(root, &|some, all| reading.most_for(some, all), recorder)
            }
            None => search::max_n(root, recorder),
        })
    })
}

pub fn naive(job: &SearchJob) -> Result<Report, Fault> {
    job.on_ludo(|root, recorder| naive_max_n(root, &i64::MIN, recorder)).unwrap_or_else(|| {
        job.on_payoffs(|root, recorder| naive_max_n(root, &Num::NegInfinity, recorder))
    })
}
