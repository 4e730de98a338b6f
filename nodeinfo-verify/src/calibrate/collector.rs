//! Takes the user's samples in, and boils each down to how much of each class it holds.

use std::collections::{BTreeSet, HashMap};

use nodeinfo::__shared::{Tally, for_each_priced_nested, formula_for, whole_formula};
use nodeinfo::{
    Cost, CostIn, CostModel, DefaultNodeCostProvider, Dimension, Formula, NodeClass,
    NodeCostProvider, NodeInfo,
};

use super::error::ErrorKind;

/// Samples as they come in.
#[derive(Clone, Debug)]
pub(super) struct Collector {
    pub(super) dimension: Dimension,
    /// In order of first appearance, which unlike their addresses is the same on every run.
    pub(super) classes: Vec<CollectedClass>,
    indices: HashMap<&'static NodeClass, usize>,
    /// The enums and wrappers that the nodes came in.
    pub(super) types: BTreeSet<&'static NodeClass>,
    /// The nodes of each, and its measurement.
    pub(super) samples: Vec<(Vec<Nodes>, f64)>,
    /// The first that was calibrated.
    pub(super) model: Option<CostModel>,
    /// The first frequency that is unusable, or quantity that is missing.
    pub(super) error: Option<ErrorKind>,
}

#[derive(Clone, Debug)]
pub(super) struct CollectedClass {
    pub(super) class: &'static NodeClass,
    pub(super) formula: Formula,
    pub(super) first_cost: Cost,
    /// The formula gives the provider's cost for every node.
    pub(super) follows_formula: bool,
    /// The formula is only the nearest to one with `declared`, and so need not.
    is_approximate: bool,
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
        let (classes, indices, types, samples) = Default::default();
        Self { dimension, classes, indices, types, samples, model: None, error: None }
    }

    pub(super) fn add<'a, N: NodeInfo + ?Sized + 'a>(
        &mut self,
        provider: &(impl NodeCostProvider<N> + ?Sized),
        weighted: impl IntoIterator<Item = (f64, &'a N)>,
        measured: f64,
    ) {
        let (sample, mut all) = (self.samples.len(), Vec::new());
        self.model = self.model.take().or_else(|| provider.__model().cloned());
        for (weight, node) in weighted.into_iter().filter(|(weight, _)| *weight != 0.0) {
            if !(weight > 0.0 && weight.is_finite()) {
                self.error.get_or_insert(ErrorKind::Frequency { sample, value: weight });
            }
            all.push(self.node(provider, weight, node));
            for_each_priced_nested(provider, node, |provider, node| {
                all.push(self.node(provider, weight, node));
            });
        }
        self.push(all, measured);
    }

    fn node<N: NodeInfo + ?Sized>(
        &mut self,
        provider: &(impl NodeCostProvider<N> + ?Sized),
        weight: f64,
        node: &N,
    ) -> Nodes {
        let dimension = self.dimension;
        let cost = provider.cost_in(dimension, node);
        if !self.has(node.node_class()) {
            let own = formula_for(&DefaultNodeCostProvider, dimension, node);
            self.add_class(node.node_class(), cost, formula_for(provider, dimension, node), &own);
            self.types.extend(node.__type_class());
        }
        let class = self.note_cost(node.node_class(), cost);
        self.check_quantities(class, |name| provider.node_quantity(name, node));
        let (collected, mut counts) = (&mut self.classes[class], Vec::new());
        let by_formula = collected.formula.evaluate(|name| {
            provider.node_quantity(name, node).inspect(|count| counts.push(*count as f64))
        });
        collected.follows_formula &= by_formula == cost
            || collected.is_approximate && by_formula.known().is_some() == cost.known().is_some();
        Nodes { class, cost, counts, is_average: false, weight }
    }

    pub(super) fn add_usage(&mut self, model: &CostModel, tallies: &[Tally], measured: f64) {
        let (dimension, mut all) = (self.dimension, Vec::new());
        self.model.get_or_insert_with(|| model.clone());
        for tally in tallies.iter().filter(|tally| tally.count > 0) {
            let (in_force, own) =
                (tally.formula(dimension, model), tally.class.formula_in(dimension));
            let formula = nearest_whole(&in_force, &own).unwrap_or(in_force);
            let (weight, mut counts) = (tally.count as f64, Vec::new());
            let cost = formula.evaluate(|name| {
                let sum = tally.quantity(name)?;
                counts.push(sum as f64 / weight);
                Some(sum / tally.count)
            });
            if !self.has(tally.class) {
                self.add_class(tally.class, cost, formula.clone(), &own);
            }
            let class = self.note_cost(tally.class, cost);
            self.check_quantities(class, |name| tally.quantity(name));
            self.classes[class].follows_formula &= self.classes[class].formula == formula;
            all.push(Nodes { class, cost, counts, is_average: true, weight });
        }
        self.push(all, measured);
    }

    /// `own` is what `declared` stands for. That is worked out where it can be, since in a fitted
    /// formula the word would mean one thing under `over` and another under `apply`.
    fn add_class(
        &mut self,
        class: &'static NodeClass,
        first_cost: Cost,
        in_force: Formula,
        own: &Formula,
    ) {
        let whole = whole_formula(in_force.clone(), self.dimension, class).ok();
        let nearest = whole.is_none().then(|| nearest_whole(&in_force, own)).flatten();
        self.indices.insert(class, self.classes.len());
        self.types.extend(class.parent().filter(|parent| parent.variants().len() > 0));
        self.classes.push(CollectedClass {
            class,
            is_approximate: nearest.is_some(),
            formula: whole.or(nearest).unwrap_or(in_force),
            first_cost,
            follows_formula: true,
            varies: false,
        });
    }

    /// The time that a missing quantity took would be put on the other classes.
    fn check_quantities(&mut self, index: usize, count: impl Fn(&str) -> Option<u64>) {
        let CollectedClass { class, ref formula, .. } = self.classes[index];
        let is_charged =
            |name| formula.terms().any(|term| term.quantity() == name && term.rate().0 != 0);
        if let Some(quantity) =
            class.quantities().find(|name| is_charged(*name) && count(name).is_none())
        {
            let sample = self.samples.len();
            self.error.get_or_insert(ErrorKind::MissingQuantity { sample, class, quantity });
        }
    }

    pub(super) fn has(&self, class: &NodeClass) -> bool {
        self.indices.contains_key(class)
    }

    /// Gives the index of the class.
    fn note_cost(&mut self, class: &NodeClass, cost: Cost) -> usize {
        let index = self.indices[class];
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

pub(super) fn names_declared(formula: &Formula) -> bool {
    formula.terms().any(|term| term.quantity() == "declared" && term.rate().0 != 0)
}

fn nearest_whole(entry: &Formula, own: &Formula) -> Option<Formula> {
    multiplied_out(entry, own).filter(|_| !names_declared(own))
}

/// The entry with `own` in place of its `declared`, as if nothing were rounded.
pub(super) fn multiplied_out(entry: &Formula, own: &Formula) -> Option<Formula> {
    let own_base = own.base().known().filter(|_| names_declared(entry))?;
    let (mut base, mut terms) = (entry.base(), Vec::new());
    for term in entry.terms() {
        let (top, bottom) = term.rate();
        if term.quantity() != "declared" {
            terms.push((term.quantity(), top, bottom));
            continue;
        }
        base += Cost::new(own_base.checked_mul(top)? / i64::try_from(bottom).ok()?);
        for inner in own.terms() {
            let (numerator, denominator) = inner.rate();
            terms.push((
                inner.quantity(),
                numerator.checked_mul(top)?,
                denominator.checked_mul(bottom)?,
            ));
        }
    }
    terms.into_iter().try_fold(Formula::new(base), |sum, (name, top, bottom)| {
        sum.with_term(name, top, bottom).ok()
    })
}
