//! The user's samples, boiled down to how much of each class they hold.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use nodeinfo::{Cost, Dimension, Formula, NodeClass, NodeCostProvider, NodeInfo, formula_for};

use super::algebra::median;
use super::calibration::Reason;
use super::error::{CalibrationError, FEWEST_SAMPLES, Fault};
use super::price::{Price, Rate};

/// Measurements and weights in here can be divided and squared without overflow.
pub(super) const SAFE: RangeInclusive<f64> = 1e-30..=1e30;

/// A class in fewer samples keeps its cost, since they could all be wild.
pub(super) const FEWEST_HOLDERS: usize = 5;

/// Fewer will do if they are benchmarks of that class: it makes up most of their nodes.
const FEWEST_BENCHMARKS: usize = 3;

/// Samples as they come in.
#[derive(Clone, Debug)]
pub(super) struct Gatherer {
    dimension: Dimension,
    /// In order of first appearance, which unlike their addresses is the same on every run.
    classes: Vec<Seen>,
    indices: HashMap<&'static NodeClass, usize>,
    samples: Vec<(Vec<Nodes>, f64)>,
    first_fault: Option<Fault>,
}

#[derive(Clone, Debug)]
struct Seen {
    class: &'static NodeClass,
    formula: Formula,
    first_cost: Cost,
    /// The formula gives the provider's cost for every node.
    follows_formula: bool,
    varies: bool,
}

/// The nodes of one sample that cost alike.
#[derive(Clone, Debug)]
struct Nodes {
    class: usize,
    cost: Cost,
    /// For each of the formula's terms that has a rate.
    counts: Vec<i128>,
    weight: f64,
}

impl Gatherer {
    pub(super) fn new(dimension: Dimension) -> Self {
        Self {
            dimension,
            classes: Vec::new(),
            indices: HashMap::new(),
            samples: Vec::new(),
            first_fault: None,
        }
    }

    pub(super) fn add<'a, N: NodeInfo + ?Sized + 'a>(
        &mut self,
        provider: &(impl NodeCostProvider<N> + ?Sized),
        weighted: impl IntoIterator<Item = (f64, &'a N)>,
        measured: f64,
    ) {
        let (dimension, sample, mut all) = (self.dimension, self.samples.len(), Vec::new());
        if !(measured > 0.0 && measured.is_finite()) {
            self.first_fault.get_or_insert(Fault::Measurement { sample, value: measured });
        }
        for (weight, node) in weighted.into_iter().filter(|(weight, _)| *weight != 0.0) {
            if !(weight > 0.0 && weight.is_finite()) {
                self.first_fault.get_or_insert(Fault::Frequency { sample, value: weight });
            }
            let cost = match dimension {
                _ if dimension == Dimension::CYCLES => provider.cycles(node).into(),
                _ if dimension == Dimension::SIZE => provider.size(node).into(),
                _ => provider.cost_in(dimension, node),
            };
            let class = *self.indices.entry(node.node_class()).or_insert_with(|| {
                let (class, formula) = (node.node_class(), formula_for(provider, dimension, node));
                self.classes.push(Seen {
                    class,
                    formula,
                    first_cost: cost,
                    follows_formula: true,
                    varies: false,
                });
                self.classes.len() - 1
            });
            let (seen, mut counts) = (&mut self.classes[class], Vec::new());
            let by_formula = seen.formula.evaluate(|name| {
                provider.node_quantity(name, node).inspect(|count| counts.push(i128::from(*count)))
            });
            seen.follows_formula &= by_formula == cost;
            seen.varies |= cost != seen.first_cost;
            all.push(Nodes { class, cost, counts, weight });
        }
        self.push(all, measured);
    }

    fn push(&mut self, mut all: Vec<Nodes>, measured: f64) {
        let weight: f64 = all.iter().map(|nodes| nodes.weight).sum();
        if !SAFE.contains(&measured) || !(all.is_empty() || SAFE.contains(&weight)) {
            self.first_fault.get_or_insert(Fault::OutOfRange { sample: self.samples.len() });
        }
        let key = |nodes: &Nodes| (nodes.class, nodes.cost.known());
        all.sort_by(|a, b| key(a).cmp(&key(b)).then_with(|| a.counts.cmp(&b.counts)));
        all.dedup_by(|later, first| {
            let is_alike = (later.class, later.cost) == (first.class, first.cost)
                && later.counts == first.counts;
            first.weight += if is_alike { later.weight } else { 0.0 };
            is_alike
        });
        all.shrink_to_fit();
        self.samples.push((all, measured));
    }

    /// With `fits_rare_classes`, one sample is enough to change a class.
    pub(super) fn finish(&self, fits_rare_classes: bool) -> Result<Samples, CalibrationError> {
        let fault = match self.samples.len() {
            count @ ..FEWEST_SAMPLES => Some(Fault::TooFew { count }),
            _ => self.classes.is_empty().then_some(Fault::NoNodes),
        };
        if let Some(fault) = self.first_fault.or(fault) {
            return Err(CalibrationError(fault));
        }
        let mut classes: Vec<SampledClass> = self.classes.iter().map(SampledClass::new).collect();
        let all = self
            .samples
            .iter()
            .map(|(nodes, measured)| Sample::new(nodes, *measured, &mut classes))
            .collect();
        // Where each class has just one benchmark, one is all that there is to go by.
        let usual = median(classes.iter().map(|class| class.holders as f64)).unwrap_or_default();
        for class in classes.iter_mut().filter(|class| class.left_alone.is_none()) {
            let has_benchmarks =
                class.benchmarks as f64 >= usual.clamp(1.0, FEWEST_BENCHMARKS as f64);
            if class.holders == 0 {
                class.left_alone = Some(Reason::NeverKnown);
            } else if class.holders < FEWEST_HOLDERS && !has_benchmarks && !fits_rare_classes {
                class.left_alone = Some(Reason::FewSamples(class.holders));
            }
        }
        Ok(Samples { dimension: self.dimension, classes, all })
    }
}

pub(super) struct Samples {
    pub(super) dimension: Dimension,
    pub(super) classes: Vec<SampledClass>,
    pub(super) all: Vec<Sample>,
}

pub(super) struct SampledClass {
    pub(super) class: &'static NodeClass,
    /// What the provider gives. A cost that varies, and follows no formula, is `declared`.
    pub(super) formula: Formula,
    /// The same as numbers, in which an unknown cost is 0.
    pub(super) declared: Price,
    pub(super) quantities: Vec<String>,
    pub(super) is_dynamic: bool,
    /// How many samples have a node of it whose cost can be fitted.
    pub(super) holders: usize,
    /// How many of those it makes up most of.
    pub(super) benchmarks: usize,
    /// Some of its nodes have no cost to scale, and count as free.
    pub(super) has_unknown_nodes: bool,
    pub(super) left_alone: Option<Reason>,
}

impl SampledClass {
    fn new(seen: &Seen) -> Self {
        let names_declared = seen.formula.terms().any(|term| term.quantity() == "declared");
        let formula = match seen.formula.flat() {
            Some(_) if !seen.varies => seen.first_cost.into(),
            None if seen.follows_formula && !names_declared => seen.formula.clone(),
            _ => "declared".parse().expect("it is a formula"),
        };
        let terms = || formula.terms().filter(|term| term.rate().0 != 0);
        let rates =
            terms().map(|term| Rate { numerator: term.rate().0, denominator: term.rate().1 });
        Self {
            class: seen.class,
            declared: Price { base: formula.base().value(), rates: rates.collect() },
            quantities: terms().map(|term| term.quantity().into()).collect(),
            is_dynamic: terms().any(|term| term.quantity() == "declared"),
            holders: 0,
            benchmarks: 0,
            has_unknown_nodes: false,
            left_alone: (!seen.varies && seen.first_cost == Cost::IGNORED)
                .then_some(Reason::Ignored),
            formula: formula.clone(),
        }
    }
}

pub(super) struct Sample {
    pub(super) measured: f64,
    /// Sorted by class.
    pub(super) groups: Vec<Group>,
    /// Most of its nodes have a cost that cannot be worked out, so it says little of the others.
    pub(super) is_mostly_unknown: bool,
}

/// The nodes of one sample that cost alike under any price.
pub(super) struct Group {
    pub(super) class: usize,
    /// How many there are, or the sum of their frequencies.
    pub(super) weight: f64,
    /// One for each of the class's rates.
    pub(super) counts: Vec<i128>,
}

impl Sample {
    fn new(all: &[Nodes], measured: f64, classes: &mut [SampledClass]) -> Self {
        let mut groups = Vec::new();
        for Nodes { class: index, cost, counts, weight } in all {
            let class = &mut classes[*index];
            let counts = match cost.known() {
                // No formula that is fitted will give this node a cost either.
                None if !class.quantities.is_empty() => {
                    class.has_unknown_nodes = true;
                    continue;
                }
                Some(cost) if class.is_dynamic => vec![cost.into()],
                _ => counts[..class.quantities.len()].to_vec(),
            };
            groups.push(Group { class: *index, weight: *weight, counts });
        }
        let whole: f64 = all.iter().map(|nodes| nodes.weight).sum();
        for of_class in groups.chunk_by(|a, b| a.class == b.class) {
            let (class, weight) =
                (&mut classes[of_class[0].class], of_class.iter().map(|it| it.weight));
            class.holders += 1;
            class.benchmarks += usize::from(weight.sum::<f64>() > 0.75 * whole);
        }
        let known: f64 = groups.iter().map(|group| group.weight).sum();
        Self { measured, groups, is_mostly_unknown: known < whole / 2.0 }
    }

    /// The total at those prices, exactly as a model would give it.
    pub(super) fn total(&self, prices: &[Price], largest: f64) -> f64 {
        self.groups
            .iter()
            .map(|group| group.weight * group.cost(&prices[group.class]).min(largest))
            .sum()
    }
}

impl Group {
    pub(super) fn cost(&self, price: &Price) -> f64 {
        price.base as f64
            + price
                .rates
                .iter()
                .zip(&self.counts)
                .map(|(rate, count)| rate.times(*count))
                .sum::<f64>()
    }
}
