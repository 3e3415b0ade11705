//! The range of an axis, and its ticks at round numbers.

use crate::report::AxisScale;
use itertools::Itertools;

/// The most steps between the ticks of an axis.
const MAX_STEPS: f64 = 10.0;

/// Numbers that differ by less than this share of their size are drawn as equal.
const RESOLUTION: f64 = 1e-9;

pub struct Axis {
    scale: AxisScale,
    /// The two ends, which on a logarithmic axis are powers of ten.
    low: f64,
    high: f64,
    pub ticks: Vec<Tick>,
}

pub struct Tick {
    pub value: f64,
    pub label: String,
}

impl Axis {
    /// An axis that holds all `values`, and starts and ends at a tick. There must be a value.
    pub fn new(values: &[f64], scale: AxisScale) -> Axis {
        let least = values.iter().copied().fold(f64::INFINITY, f64::min);
        let most = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let ticks = match scale {
            AxisScale::Linear => {
                let are_whole = values.iter().all(|value| value.fract() == 0.0);
                linear_ticks(least, most, are_whole)
            }
            AxisScale::Logarithmic => logarithmic_ticks(least, most),
        };
        let low = ticks.first().map_or(least, |tick| tick.value);
        let high = ticks.last().map_or(most, |tick| tick.value);
        Axis { scale, low, high, ticks }
    }

    /// How far along the axis `value` lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        match self.scale {
            AxisScale::Linear => (value - self.low) / (self.high - self.low),
            AxisScale::Logarithmic => {
                (value.log10() - self.low.log10()) / (self.high.log10() - self.low.log10())
            }
        }
    }
}

fn linear_ticks(least: f64, most: f64, are_whole: bool) -> Vec<Tick> {
    let size = least.abs().max(most.abs());
    if most - least <= size * RESOLUTION {
        // A single value stands in the middle of its axis.
        let margin = if size == 0.0 { 1.0 } else { size / 2.0 };
        return linear_ticks(least - margin, most + margin, are_whole);
    }
    let step = round_step(most - least);
    let step = if are_whole { step.max(1.0) } else { step };
    let values = multiples(step, least, most);
    values.into_iter().map(|value| Tick { value, label: label(value, step, size) }).collect()
}

fn logarithmic_ticks(least: f64, most: f64) -> Vec<Tick> {
    let lowest = (least.log10() + RESOLUTION).floor();
    let highest = (most.log10() - RESOLUTION).ceil().max(lowest + 1.0);
    let step = round_step(highest - lowest).max(1.0);
    let size = 10_f64.powf(highest.max(-lowest));
    let values = multiples(step, lowest, highest).into_iter().map(|power| 10_f64.powf(power));
    values.map(|value| Tick { value, label: label(value, value, size) }).collect()
}

/// The least of 1, 2 or 5 times a power of ten that covers `span` in [`MAX_STEPS`].
fn round_step(span: f64) -> f64 {
    let least = span / MAX_STEPS;
    let power = 10_f64.powf(least.log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power);
    steps.find(|step| *step >= least * (1.0 - RESOLUTION)).unwrap_or(10.0 * power)
}

/// The multiples of `step`, from the last at or below `least` to the first at or above `most`.
fn multiples(step: f64, least: f64, most: f64) -> Vec<f64> {
    let start = (least / step + RESOLUTION).floor();
    let end = (most / step - RESOLUTION).ceil();
    let factors = (0..u8::MAX).map(|index| start + f64::from(index));
    factors.take_while(|factor| *factor <= end).map(|factor| factor * step).collect()
}

/// `value`, with the digits that tell it from a neighbour one `step` away. If the `size` of the
/// axis would make labels long, they have exponents.
fn label(value: f64, step: f64, size: f64) -> String {
    if value == 0.0 {
        return "0".to_owned();
    }
    let sign = if value < 0.0 { "−" } else { "" };
    let value = value.abs();
    let digits = if (1e-4..2e9).contains(&size) {
        with_commas(&format!("{value:.*}", decimals(step)))
    } else {
        let power = 10_f64.powf((value.log10() + RESOLUTION).floor());
        format!("{value:.*e}", decimals(step / power)).replace('-', "−")
    };
    format!("{sign}{digits}")
}

/// The decimals of a round `step`: 2 for 0.05.
fn decimals(step: f64) -> usize {
    (0..20).take_while(|places| step * 10_f64.powi(*places) < 1.0 - RESOLUTION).count()
}

fn with_commas(digits: &str) -> String {
    let (whole, decimals) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",") + decimals
}

#[cfg(test)]
mod tests {
    use super::*;
    use AxisScale::{Linear, Logarithmic};

    fn labels(values: &[f64], scale: AxisScale) -> String {
        Axis::new(values, scale).ticks.iter().map(|tick| &tick.label).join(" ")
    }

    #[test]
    fn ticks_are_round_numbers_around_the_values() {
        assert_eq!(labels(&[1.0, 3.0], Linear), "1 2 3");
        assert_eq!(labels(&[-0.1, 0.12], Linear), "−0.10 −0.05 0 0.05 0.10 0.15");
        assert_eq!(labels(&[0.0, 2.1e12], Linear), "0 5e11 1.0e12 1.5e12 2.0e12 2.5e12");
        assert_eq!(labels(&[0.5, 1000.0], Logarithmic), "0.1 1 10 100 1,000");
    }

    #[test]
    fn every_value_lies_on_its_axis() {
        let ranges = [[7.0, 7.0], [1.0, 1.0], [1e-150, 1e150], [1e15, 1e15 + 1.0], [1e-9, 3e-9]];
        for (values, scale) in itertools::iproduct!(ranges, [Linear, Logarithmic]) {
            let axis = Axis::new(&values, scale);
            assert!(axis.ticks.iter().map(|tick| &tick.label).all_unique(), "{values:?}");
            for value in values {
                assert!((-0.001..=1.001).contains(&axis.share(value)), "{values:?} {scale:?}");
            }
        }
    }
}
