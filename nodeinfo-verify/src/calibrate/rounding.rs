//! From real numbers to the whole numbers and fractions that a formula can say.

use super::problem::{Coefficient, Problem, Unknown};
use super::sample::{Price, Rate};
use super::solver::{SINGULAR, Solver};
use super::statistics::DEVIATIONS;

/// A rate is given to this share of itself, or as closely as the samples tell, if that is coarser.
const RATE_PRECISION: f64 = 0.002;
const COARSEST_RATE: f64 = 0.03;

/// A coefficient keeps its declared value if chance explains the difference, and that is within this share.
const NEAR: f64 = 0.15;

/// To cover its samples, a base above this is not rounded to 0, where no margin could help it.
const LEAST_TO_COVER: f64 = 0.05;

/// Under `cover`, a value within this share of its declared one keeps that. The margin makes up for
/// it.
const NEAR_UNDER_COVER: f64 = 0.05;

/// A rate that is rounded up may grow by this share, to reach a simple fraction.
const RATE_HEADROOM: f64 = 5.0 * RATE_PRECISION;

/// No rate is made smaller than this share of its knee, so its denominator stays short.
const LEAST_RATE: f64 = 1e-3;

/// Rounding up adds 1 to a base for each term, and a formula has at most this many.
const ROOM_FOR_TERMS: f64 = 16.0;

/// An `f64` holds every whole number up to a little over this.
const LARGEST_EXACT: f64 = 1e15;

pub(super) struct Rounder {
    pub(super) denominator: Option<u64>,
    pub(super) largest: f64,
    /// The declared coefficients mean something, and are no mere guess.
    pub(super) heeds_declared: bool,
}

impl Rounder {
    /// Rounds the best known coefficient first, and moves the rest to make up for it. One that the
    /// samples cannot tell from its declared value keeps that.
    pub(super) fn round(&self, problem: &Problem, solver: &Solver<'_>, prices: &mut [Price]) {
        let (curvature, ..) = solver.normal_equations();
        let variances = curvature.clone().factor(SINGULAR).variances();
        // The last is rounded first. Those that look right come first of all, since they fix the
        // unit.
        let rank = |index: &usize| {
            let unknown = problem.unknowns.get(*index).filter(|unknown| {
                !matches!(unknown.coefficient, Coefficient::Offset | Coefficient::SetAside)
            })?;
            let change = (solver.values[*index] / unknown.declared - 1.0).abs();
            Some(match unknown.coefficient {
                _ if change < NEAR && self.heeds_declared => (3, -change),
                Coefficient::Rate(..) => (2, -variances[*index]),
                _ => (1, -variances[*index]),
            })
        };
        let mut order: Vec<usize> = (0..variances.len()).collect();
        order.sort_by(|a, b| {
            let by_block = problem.shape.block_of(*a).cmp(&problem.shape.block_of(*b));
            let [a, b] = [a, b].map(|index| rank(index).unwrap_or_default());
            by_block.then(a.0.cmp(&b.0)).then(a.1.total_cmp(&b.1))
        });
        let idle = solver.idle_rates();
        let factored = curvature.permuted(&order).factor(SINGULAR);
        factored.backward(|place, shift| {
            let Some(unknown) = problem.unknowns.get(order[place]) else { return shift };
            let (start, deviation) =
                (solver.values[order[place]], factored.pivots[place].sqrt().recip());
            match unknown.coefficient {
                Coefficient::Rate(class, term) if idle[order[place]] && !self.heeds_declared => {
                    prices[class].rates[term] = Rate::ZERO;
                    return -start;
                }
                _ => {}
            }
            let value = (start + shift).max(solver.least[order[place]]);
            let change = (value - unknown.declared).abs();
            let is_kept = solver.has_clear_unit
                && change < (DEVIATIONS * deviation).min(NEAR * unknown.declared.abs());
            let value = if is_kept { unknown.declared } else { value };
            self.set(unknown, value, Rounding::Nearest { deviation }, prices) - start
        });
    }

    /// Rounds each coefficient on its own. One that has hardly changed keeps its declared value.
    pub(super) fn round_each(&self, problem: &Problem, values: &[f64], prices: &mut [Price]) {
        for (unknown, &value) in problem.unknowns.iter().zip(values) {
            let is_kept =
                (value - unknown.declared).abs() < NEAR_UNDER_COVER * unknown.declared.abs();
            let takes_time =
                matches!(unknown.coefficient, Coefficient::Base(_)) && value > LEAST_TO_COVER;
            let value = if is_kept {
                unknown.declared
            } else if takes_time {
                value.max(1.0)
            } else {
                value
            };
            self.set(unknown, value, Rounding::Nearest { deviation: 0.0 }, prices);
        }
    }

    /// Rounds each coefficient up, so that no node costs less than its real coefficients come to.
    pub(super) fn round_up(&self, problem: &Problem, values: &[f64], prices: &mut [Price]) {
        for (unknown, value) in problem.unknowns.iter().zip(values) {
            match unknown.coefficient {
                Coefficient::Rate(class, term) if *value == 0.0 => {
                    prices[class].rates[term] = Rate::ZERO;
                }
                Coefficient::Rate(class, term) => {
                    self.set(unknown, *value, Rounding::Up, prices);
                    // The term will be rounded down.
                    prices[class].base += i64::from(prices[class].rates[term].most_lost() > 0.0);
                }
                _ => _ = self.set(unknown, *value, Rounding::Up, prices),
            }
        }
    }

    /// Stores the value, and gives what it has become. `prices` start as the declared ones.
    #[expect(
        clippy::cast_possible_truncation,
        reason = "numbers are clamped to what a cost can hold"
    )]
    fn set(&self, unknown: &Unknown, value: f64, rounding: Rounding, prices: &mut [Price]) -> f64 {
        let value = value.clamp(-self.largest, self.largest - ROOM_FOR_TERMS);
        match unknown.coefficient {
            Coefficient::Offset | Coefficient::SetAside => value,
            Coefficient::Base(class) => {
                let least = if unknown.declared > 0.0 && unknown.least >= 0.0 {
                    1.0
                } else {
                    unknown.least
                };
                let whole = rounding.whole(value).max(least);
                prices[class].base = whole as i64;
                whole
            }
            Coefficient::Rate(class, term) => {
                let rate = &mut prices[class].rates[term];
                let suits = |denominator: u64| {
                    (i128::from(rate.numerator) * i128::from(denominator))
                        % i128::from(rate.denominator)
                        == 0
                };
                if value.to_bits() != unknown.declared.to_bits()
                    || !self.denominator.is_none_or(suits)
                {
                    *rate = self.rate(value, unknown, rounding);
                }
                rate.value()
            }
        }
    }

    /// It is never 0, since only a rate that was found idle may become free.
    #[expect(clippy::cast_possible_truncation, reason = "the cast saturates")]
    fn rate(&self, value: f64, unknown: &Unknown, rounding: Rounding) -> Rate {
        let is_unsigned = unknown.least >= 0.0;
        if let Some(denominator) = self.denominator {
            let numerator = rounding.whole(value * denominator as f64) as i64;
            return Rate {
                numerator: if is_unsigned { numerator.max(1) } else { numerator },
                denominator,
            };
        }
        let size = value.abs().max(LEAST_RATE * unknown.knee);
        let (low, high) = match rounding {
            Rounding::Up if value > 0.0 => (size, size * (1.0 + RATE_HEADROOM)),
            Rounding::Up => (size * (1.0 - RATE_HEADROOM), size),
            Rounding::Nearest { deviation } => {
                let slack = deviation.clamp(RATE_PRECISION * size, COARSEST_RATE * size);
                (size - slack, size + slack)
            }
        };
        let Rate { numerator, denominator } = simplest_between(low, high);
        Rate { numerator: if value < 0.0 { -numerator } else { numerator }, denominator }
    }
}

#[derive(Clone, Copy)]
enum Rounding {
    /// `deviation` is the coefficient's standard error.
    Nearest {
        deviation: f64,
    },
    Up,
}

impl Rounding {
    fn whole(self, value: f64) -> f64 {
        if let Self::Up = self { value.ceil() } else { value.round() }
    }
}

/// The fraction with the least denominator in that range of positive numbers, by continued
/// fractions.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the casts saturate")]
fn simplest_between(mut low: f64, mut high: f64) -> Rate {
    let (mut last, mut before) = ((1.0, 0.0), (0.0, 1.0));
    loop {
        let is_last = low.ceil() <= high || last.1 > LARGEST_EXACT;
        let term = if is_last {
            f64::midpoint(low, high.min(low + LARGEST_EXACT))
                .round()
                .clamp(low.ceil(), high.max(low.ceil()))
                .floor()
        } else {
            low.floor()
        };
        (last, before) = ((term * last.0 + before.0, term * last.1 + before.1), last);
        if is_last {
            return Rate { numerator: (last.0 as i64).max(1), denominator: (last.1 as u64).max(1) };
        }
        (low, high) = (1.0 / (high - term), 1.0 / (low - term));
    }
}
