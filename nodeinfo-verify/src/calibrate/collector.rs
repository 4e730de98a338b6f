//! Takes the user's samples in, and boils each down to how much of each class it holds.

use std::collections::HashMap;

use nodeinfo::__shared::Tally;
use nodeinfo::{
    Cost, CostModel, Dimension, Formula, NodeClass, NodeCostProvider, NodeInfo, formula_for,
};

use super::error::Fault;

/// Samples as they come in.
#[derive(Clone, Debug)]
pub(super) struct Collector {
    pub(super) dimension: Dimension,
    /// In order of first appearance, which unlike their addresses is the same on every run.
    pub(super) classes: Vec<CollectedClass>,
    indices: HashMap<&'static NodeClass, usize>,
    /// The nodes of each, and its measurement.
    pub(super) samples: Vec<(Vec<Nodes>, f64)>,
    /// The first frequency that is negative or not finite.
    pub(super) bad_frequency: Option<Fault>,
}

#[derive(Clone, Debug)]
pub(super) struct CollectedClass {
    pub(super) class: &'static NodeClass,
    pub(super) formula: Formula,
    pub(super) first_cost: Cost,
    /// The formula gives the provider's cost for every node.
    pub(super) follows_formula: bool,
    pub(super) varies: bool,
}

/// The nodes of one sample that cost alike, or all that a usage has of one class.
#[derive(Clone, Debug)]
pub(super) struct Nodes {
    pub(super) class: usize,
    /// That of one node, or for a usage that of an average one.
    pub(super) cost: Cost,
    /// For each of the formula's terms that has a rate.
    pub(super) counts: Vec<f64>,
    /// The counts are averages, so a term is not rounded.
    pub(super) is_average: bool,
    pub(super) weight: f64,
}

impl Collector {
    pub(super) fn new(dimension: Dimension) -> Self {
        let (classes, indices, samples) = Default::default();
        Self { dimension, classes, indices, samples, bad_frequency: None }
    }

    pub(super) fn add<'a, N: NodeInfo + ?Sized + 'a>(
        &mut self,
        provider: &(impl NodeCostProvider<N> + ?Sized),
        weighted: impl IntoIterator<Item = (f64, &'a N)>,
        measured: f64,
    ) {
        let (dimension, sample, mut all) = (self.dimension, self.samples.len(), Vec::new());
        for (weight, node) in weighted.into_iter().filter(|(weight, _)| *weight != 0.0) {
            if !(weight > 0.0 && weight.is_finite()) {
                self.bad_frequency.get_or_insert(Fault::Frequency { sample, value: weight });
            }
            let cost = match dimension {
                _ if dimension == Dimension::CYCLES => provider.cycles(node).into(),
                _ if dimension == Dimension::SIZE => provider.size(node).into(),
                _ => provider.cost_in(dimension, node),
            };
            let class =
                self.index_of(node.node_class(), cost, || formula_for(provider, dimension, node));
            let (collected, mut counts) = (&mut self.classes[class], Vec::new());
            let by_formula = collected.formula.evaluate(|name| {
                provider.node_quantity(name, node).inspect(|count| counts.push(*count as f64))
            });
            collected.follows_formula &= by_formula == cost;
            all.push(Nodes { class, cost, counts, is_average: false, weight });
        }
        self.push(all, measured);
    }

    pub(super) fn add_usage(&mut self, model: &CostModel, tallies: &[Tally], measured: f64) {
        let (dimension, mut all) = (self.dimension, Vec::new());
        for tally in tallies.iter().filter(|tally| tally.count > 0) {
            let (formula, mut counts) = (tally.formula(dimension, model), Vec::new());
            let weight = tally.count as f64;
            let cost = formula.evaluate(|name| {
                let sum = tally.quantity(name)?;
                counts.push(sum as f64 / weight);
                Some(sum / tally.count)
            });
            let class = self.index_of(tally.class, cost, || formula.clone());
            self.classes[class].follows_formula &= self.classes[class].formula == formula;
            all.push(Nodes { class, cost, counts, is_average: true, weight });
        }
        self.push(all, measured);
    }

    fn index_of(
        &mut self,
        class: &'static NodeClass,
        cost: Cost,
        formula: impl FnOnce() -> Formula,
    ) -> usize {
        let index = *self.indices.entry(class).or_insert_with(|| {
            let formula = formula();
            self.classes.push(CollectedClass {
                class,
                formula,
                first_cost: cost,
                follows_formula: true,
                varies: false,
            });
            self.classes.len() - 1
        });
        self.classes[index].varies |= cost != self.classes[index].first_cost;
        index
    }

    fn push(&mut self, mut all: Vec<Nodes>, measured: f64) {
        let key = |nodes: &Nodes| (nodes.class, nodes.cost.known());
        let bits = |count: &f64| count.to_bits();
        all.sort_by(|a, b| {
            key(a)
                .cmp(&key(b))
                .then_with(|| a.counts.iter().map(bits).cmp(b.counts.iter().map(bits)))
        });
        all.dedup_by(|later, first| {
            let is_alike = (later.class, later.cost) == (first.class, first.cost)
                && later.counts == first.counts;
            first.weight += if is_alike { later.weight } else { 0.0 };
            is_alike
        });
        all.shrink_to_fit();
        self.samples.push((all, measured));
    }
}
