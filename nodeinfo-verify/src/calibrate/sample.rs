//! One measurement, and what its nodes come to at some prices.

use nodeinfo::{Cost, Dimension, Formula, NodeCycles};

use super::collector::Nodes;
use super::sampled_class::SampledClass;

/// The share of a sample that counts as most of it.
const MOST: f64 = 0.75;

/// A sample that measures 0 is met by a prediction of about this many units for each node, which
/// rounds to no cost.
const SLACK_PER_NODE: f64 = 0.25;

pub(super) struct Sample {
    /// Among those that were given.
    pub(super) position: usize,
    pub(super) measured: f64,
    /// What is added to a measurement of 0 and to its prediction, so that they have a ratio.
    pub(super) slack: f64,
    /// Sorted by class.
    pub(super) groups: Vec<Group>,
    /// The class that makes up most of its nodes, if one does.
    pub(super) benchmark_of: Option<usize>,
    /// Most of its nodes have a cost that cannot be worked out, so it says little of the others.
    pub(super) is_mostly_unknown: bool,
}

/// The nodes of one sample that cost alike under any price.
pub(super) struct Group {
    pub(super) class: usize,
    /// How many there are, or the sum of their frequencies.
    pub(super) weight: f64,
    /// One for each of the class's rates.
    pub(super) counts: Vec<f64>,
    /// The counts are averages, so a term is not rounded.
    pub(super) is_average: bool,
}

impl Sample {
    pub(super) fn new(
        position: usize,
        all: &[Nodes],
        measured: f64,
        unit: f64,
        classes: &mut [SampledClass],
    ) -> Self {
        let mut groups = Vec::new();
        for &Nodes { class: index, cost, ref counts, is_average, weight } in all {
            let class = &mut classes[index];
            let counts = match cost.known() {
                // No formula that is fitted will give this node a cost either.
                None if !class.quantities.is_empty() => {
                    class.has_unknown_nodes = true;
                    continue;
                }
                Some(cost) if class.is_dynamic => vec![cost as f64],
                _ => counts[..class.quantities.len()].to_vec(),
            };
            groups.push(Group { class: index, weight, counts, is_average });
        }
        let (whole, mut benchmark_of) = (all.iter().map(|nodes| nodes.weight).sum::<f64>(), None);
        for of_class in groups.chunk_by(|a, b| a.class == b.class) {
            let class = &mut classes[of_class[0].class];
            class.holders += 1;
            class.zeros += usize::from(measured == 0.0);
            if of_class.iter().map(|group| group.weight).sum::<f64>() > MOST * whole {
                class.benchmarks += 1;
                benchmark_of = Some(of_class[0].class);
            }
        }
        let known: f64 = groups.iter().map(|group| group.weight).sum();
        let slack = if measured == 0.0 { SLACK_PER_NODE * unit * whole.max(1.0) } else { 0.0 };
        Self {
            position,
            measured,
            slack,
            groups,
            benchmark_of,
            is_mostly_unknown: known < whole / 2.0,
        }
    }

    /// Each class that it has, once.
    pub(super) fn classes(&self) -> impl Iterator<Item = usize> {
        self.groups.chunk_by(|a, b| a.class == b.class).map(|groups| groups[0].class)
    }

    /// The class that makes up most of its cost at those prices, if one does.
    pub(super) fn mostly_paid_by(&self, prices: &[Price]) -> Option<usize> {
        let cost = |groups: &[Group]| -> f64 {
            groups.iter().map(|group| group.weight * group.cost(&prices[group.class]).abs()).sum()
        };
        let least = MOST * cost(&self.groups);
        let mut by_class = self.groups.chunk_by(|a, b| a.class == b.class);
        by_class.find(|groups| cost(groups) > least).map(|groups| groups[0].class)
    }

    /// The total at those prices, exactly as a model would give it.
    pub(super) fn total(&self, prices: &[Price], largest: f64) -> f64 {
        self.groups
            .iter()
            .map(|group| group.weight * group.cost(&prices[group.class]).min(largest))
            .sum()
    }

    /// The least that `Prices` may charge. It rounds each execution down, which a mean does not show.
    pub(super) fn least_total(&self, prices: &[Price], largest: f64) -> f64 {
        let lost = |group: &Group| {
            group.weight
                * prices[group.class].rates.iter().map(|rate| rate.most_lost()).sum::<f64>()
        };
        let averages = self.groups.iter().filter(|group| group.is_average);
        self.total(prices, largest) - averages.map(lost).sum::<f64>()
    }

    /// That prediction over what was measured.
    pub(super) fn ratio(&self, predicted: f64) -> f64 {
        (predicted + self.slack) / (self.measured + self.slack)
    }
}

impl Group {
    pub(super) fn cost(&self, price: &Price) -> f64 {
        let term = |(rate, count): (&Rate, &f64)| {
            let exact = rate.numerator as f64 * count / rate.denominator as f64;
            if self.is_average { exact } else { exact.trunc() }
        };
        price.base as f64 + price.rates.iter().zip(&self.counts).map(term).sum::<f64>()
    }
}

/// A base, and a rate for each of the class's quantities.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Price {
    pub(super) base: i64,
    pub(super) rates: Vec<Rate>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rate {
    pub(super) numerator: i64,
    pub(super) denominator: u64,
}

impl Rate {
    pub(super) const ZERO: Self = Self { numerator: 0, denominator: 1 };

    /// The most that one execution loses when its term is rounded down.
    pub(super) fn most_lost(self) -> f64 {
        let is_whole = self.numerator.unsigned_abs() % self.denominator == 0;
        if is_whole { 0.0 } else { 1.0 - 1.0 / self.denominator as f64 }
    }

    pub(super) fn value(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

impl PartialEq for Rate {
    fn eq(&self, other: &Self) -> bool {
        let cross = |a: &Self, b: &Self| i128::from(a.numerator) * i128::from(b.denominator);
        cross(self, other) == cross(other, self)
    }
}

impl Price {
    /// The price as a formula over those quantities, or `UNKNOWN` if none can hold its coefficients.
    pub(super) fn formula(&self, quantities: &[String]) -> Formula {
        let base = Formula::new(Cost::new(self.base));
        let whole = self.rates.iter().zip(quantities).try_fold(base, |sum, (rate, quantity)| {
            sum.with_term(quantity, rate.numerator, rate.denominator)
        });
        whole.unwrap_or_else(|_| Cost::UNKNOWN.into())
    }
}

/// The largest coefficient to fit in that dimension.
pub(super) fn largest(dimension: Dimension) -> f64 {
    if crate::text::is_built_in(dimension) {
        NodeCycles::MAX.value().into()
    } else {
        2.0_f64.powi(62)
    }
}

/// From a total to a measurement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Line {
    /// Above 0.
    pub(super) slope: f64,
    /// 0 or more.
    pub(super) offset: f64,
    /// The least prediction: a sliver of the least measurement, so that nothing is ever free.
    pub(super) floor: f64,
}

impl Line {
    pub(super) fn predict(self, total: f64) -> f64 {
        (self.slope * total + self.offset).max(self.floor).min(f64::MAX)
    }
}
