//! Dates that a spreadsheet has made of values: it takes 15/2, and in some countries 7.5, for one.

use itertools::Itertools;
use std::ops::RangeInclusive;

/// How the names of the months start, in the languages of common spreadsheets.
const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec \
    mär mrz mai okt dez fév fev avr jui aoû déc ene abr ago dic set out gen mag giu lug ott mrt \
    mei maj sty lut kwi cze lip sie wrz paź lis gru янв фев мар апр май мая июн июл авг сен окт ноя \
    дек 月";

/// The English names that are longer than any short form.
const FULL_MONTHS: &str = "january february march april august september october november december";

/// The numbers under which a spreadsheet keeps the days of the years 2010 to 2059.
const SERIAL_NUMBERS: RangeInclusive<u32> = 40_179..=58_440;

/// Whether `cell` is a date as some spreadsheet shows or keeps it.
pub fn is_date(cell: &str) -> bool {
    is_day_and_month(cell)
        || is_in_digits(cell)
        || cell.parse().is_ok_and(|number| SERIAL_NUMBERS.contains(&number))
}

/// `15-Feb`, `Feb-15`, `07. Mai` or `2月15日`, with or without a year.
pub fn is_day_and_month(cell: &str) -> bool {
    let lower = cell.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let mut words = words.filter(|word| !["年", "日", "de"].contains(word));
    let has_month = words.next().is_some_and(is_month);
    has_month && words.next().is_none() && lower.contains(|c: char| c.is_ascii_digit())
}

fn is_month(word: &str) -> bool {
    let is_short = word.chars().count() <= 4;
    FULL_MONTHS.split(' ').contains(&word)
        || (is_short && MONTHS.split(' ').any(|start| word.starts_with(start)))
}

/// `15/02/2026`, `2026-02-15 00:00:00` or `07.05.26`; also `02/15`, since no fraction starts with 0,
/// and `15.02.`, since no decimal has a second point.
fn is_in_digits(cell: &str) -> bool {
    let day = cell.replace(". ", ".");
    let day = day.split([' ', 'T']).next().unwrap_or_default().trim_end_matches('.');
    let numbers = day.split(['/', '-', '.']).collect_vec();
    let are_numbers = numbers.iter().all(|it| it.len() <= 4 && it.parse::<u16>().is_ok());
    match numbers[..] {
        [first, second] if day.contains('.') => {
            let is_day = first.parse().is_ok_and(|day: u8| (1..=31).contains(&day));
            let is_month = second.parse().is_ok_and(|month: u8| (1..=12).contains(&month));
            is_day && is_month && second.len() == 2 && (cell.ends_with('.') || is_padded(first))
        }
        [first, _] => are_numbers && day.contains('/') && is_padded(first),
        [_, _, _] => are_numbers && day.chars().filter(|c| !c.is_ascii_digit()).all_equal(),
        _ => false,
    }
}

fn is_padded(number: &str) -> bool {
    number.len() == 2 && number.starts_with('0')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_told_from_values() {
        let dates = "15-Feb|Feb-15|15-Feb-26|February 15, 2026|07. Mai|15-févr.|15.lut|2月15日|\
            15/02/2026|2/15/26|2026-02-15|2026-02-15 00:00:00|2026-02-15T00:00|15. 2. 2026|02/15|02.11.|15.02.|02.11|46068";
        for cell in dates.split('|') {
            assert!(is_date(cell), "{cell}");
        }
        for cell in [
            "15/2", "7.5", "2.11", "5.5.", "0.05", "-2.5", "0/2", "2026", "dunno", "may",
            "5 maybe", "-1/2",
        ] {
            assert!(!is_date(cell), "{cell}");
        }
    }
}
