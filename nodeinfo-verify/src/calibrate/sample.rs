//! One measurement, and what its nodes come to at some prices.

use super::collector::Nodes;
use super::price::{Price, Rate};
use super::sampled_class::SampledClass;

/// The share of a sample that counts as most of it.
const MOST: f64 = 0.75;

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
            if of_class.iter().map(|it| it.weight).sum::<f64>() > MOST * whole {
                class.benchmarks += 1;
                benchmark_of = Some(of_class[0].class);
            }
        }
        let known: f64 = groups.iter().map(|group| group.weight).sum();
        let slack = if measured == 0.0 { 0.25 * unit * whole.max(1.0) } else { 0.0 };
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
            groups.iter().map(|it| it.weight * it.cost(&prices[it.class]).abs()).sum()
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
            group.weight * prices[group.class].rates.iter().map(|it| it.most_lost()).sum::<f64>()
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
