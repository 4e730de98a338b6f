//! The samples as a fit sees them: checked, and with each class's figures as numbers.

use std::ops::RangeInclusive;

use nodeinfo::{Cost, Dimension, Formula, Hierarchy, NodeClass};

use super::collector::{CollectedClass, Collector, Nodes, names_declared};
use super::error::{FEWEST_SAMPLES, Fault, MOST_TOGETHER};
use super::options::Options;
use super::partition::Partition;
use super::price::{Price, Rate};
use super::statistics::median;
use super::unfitted::{FEWEST_HOLDERS, Reason};

/// Measurements and weights in here can be divided and squared without overflow.
pub(super) const SAFE: RangeInclusive<f64> = 1e-30..=1e30;

/// Fewer samples will do for a class if they are its benchmarks: it makes up most of their nodes.
const FEWEST_BENCHMARKS: usize = 3;

/// The share of a sample that counts as most of it.
const MOST: f64 = 0.75;

pub(super) struct Samples {
    pub(super) dimension: Dimension,
    pub(super) options: Options,
    pub(super) classes: Vec<SampledClass>,
    /// The classes' indices, with those that share samples next to each other.
    pub(super) order: Vec<usize>,
    pub(super) all: Vec<Sample>,
    /// How many more there are, which have only ignored classes.
    pub(super) left_out: usize,
    /// With a unit, the concrete classes of the sampled enums that are in no sample.
    pub(super) unsampled: Vec<&'static NodeClass>,
}

impl Samples {
    pub(super) fn new(collector: &Collector, options: Options) -> Result<Self, Fault> {
        check(collector, options)?;
        let mut classes: Vec<_> = collector.classes.iter().map(SampledClass::new).collect();
        let sample = |(position, (nodes, measured)): (usize, &(Vec<Nodes>, f64))| {
            Sample::new(position, nodes, *measured, options.unit.unwrap_or_default(), &mut classes)
        };
        let mut all: Vec<Sample> = collector.samples.iter().enumerate().map(sample).collect();
        // Even through the folds or the noise, an ignored class must move no other price.
        let is_ignored = |class: usize| classes[class].left_alone == Some(Reason::Ignored);
        let is_useful = |it: &Sample| it.groups.is_empty() || !it.classes().all(is_ignored);
        if all.iter().filter(|it| is_useful(it)).count() >= FEWEST_SAMPLES {
            all.retain(is_useful);
        }
        let left_out = collector.samples.len() - all.len();
        // Where each class has just one benchmark, one is all that there is to go by.
        let usual = median(classes.iter().map(|class| class.holders as f64)).unwrap_or_default();
        let most_needed = if options.unit.is_some() { 1 } else { FEWEST_BENCHMARKS };
        for class in &mut classes {
            let has_benchmarks = class.benchmarks as f64 >= usual.clamp(1.0, most_needed as f64);
            class.settle(has_benchmarks || options.cover.is_some(), options.unit.is_some());
        }
        let order = together(&classes, &all)?;
        let is_unsampled = |class: &&NodeClass| !class.is_abstract() && !collector.has(class);
        let types = collector.types.iter().copied().filter(|_| options.unit.is_some());
        let unsampled = Hierarchy::of(types).classes().filter(is_unsampled).collect();
        Ok(Self {
            dimension: collector.dimension,
            options,
            classes,
            order,
            all,
            left_out,
            unsampled,
        })
    }
}

fn check(collector: &Collector, options: Options) -> Result<(), Fault> {
    for (sample, (nodes, measured)) in collector.samples.iter().enumerate() {
        let weight: f64 = nodes.iter().map(|nodes| nodes.weight).sum();
        // Only a unit can say how near to nothing a prediction must be.
        let is_nothing = *measured == 0.0 && options.unit.is_some();
        match collector.bad_frequency {
            _ if !(is_nothing || *measured > 0.0 && measured.is_finite()) => {
                return Err(Fault::Measurement { sample, value: *measured });
            }
            Some(fault @ Fault::Frequency { sample: other, .. }) if other == sample => {
                return Err(fault);
            }
            _ if (is_nothing || SAFE.contains(measured))
                && (nodes.is_empty() || SAFE.contains(&weight)) => {}
            _ => return Err(Fault::OutOfRange { sample }),
        }
    }
    match collector.samples.len() {
        count @ ..FEWEST_SAMPLES => Err(Fault::TooFew { count }),
        _ if collector.classes.is_empty() => Err(Fault::NoNodes),
        _ => Ok(()),
    }
}

/// Groups the classes whose figures must be fitted together, and lists them group by group.
fn together(classes: &[SampledClass], samples: &[Sample]) -> Result<Vec<usize>, Fault> {
    let mut partition = Partition::new(classes.len());
    let is_fitted = |class: &usize| classes[*class].treatment != Treatment::Fixed;
    for sample in samples {
        let mut fitted = sample.classes().filter(is_fitted);
        let Some(first) = fitted.next() else { continue };
        fitted.for_each(|other| partition.join(first, other));
    }
    let groups = partition.into_groups();
    let figures =
        |group: &Vec<usize>| group.iter().map(|it| 1 + classes[*it].quantities.len()).sum();
    match groups.iter().map(figures).max() {
        Some(count) if count > MOST_TOGETHER => Err(Fault::TooManyTogether { count }),
        _ => Ok(groups.concat()),
    }
}

/// What a fit does with a class's figures.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Treatment {
    Fitted,
    /// They are fitted and then thrown away, so that what the class really takes is put on no other.
    SetAside,
    Fixed,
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
    /// How many of them measure 0.
    pub(super) zeros: usize,
    /// Some of its nodes have no cost to scale, and count as free.
    pub(super) has_unknown_nodes: bool,
    pub(super) left_alone: Option<Reason>,
    pub(super) treatment: Treatment,
}

impl SampledClass {
    fn new(collected: &CollectedClass) -> Self {
        let CollectedClass { class, first_cost, follows_formula, varies, .. } = *collected;
        let formula = match collected.formula.flat() {
            Some(_) if !varies => first_cost.into(),
            None if follows_formula && !names_declared(&collected.formula) => {
                collected.formula.clone()
            }
            _ => "declared".parse().expect("it is a formula"),
        };
        let terms = || formula.terms().filter(|term| term.rate().0 != 0);
        let rates =
            terms().map(|term| Rate { numerator: term.rate().0, denominator: term.rate().1 });
        Self {
            class,
            declared: Price { base: formula.base().value(), rates: rates.collect() },
            quantities: terms().map(|term| term.quantity().into()).collect(),
            is_dynamic: names_declared(&formula),
            holders: 0,
            benchmarks: 0,
            zeros: 0,
            has_unknown_nodes: false,
            left_alone: (!varies && first_cost == Cost::IGNORED).then_some(Reason::Ignored),
            treatment: Treatment::Fitted,
            formula: formula.clone(),
        }
    }

    /// Decides what to do with the class, once its samples are counted.
    fn settle(&mut self, may_be_rare: bool, has_unit: bool) {
        self.left_alone = self.left_alone.or(match self.holders {
            0 => Some(Reason::NeverKnown),
            _ if may_be_rare || self.is_free() => None,
            holders => (holders < FEWEST_HOLDERS).then_some(Reason::FewSamples(holders)),
        });
        self.treatment = match self.left_alone {
            None if self.is_free() => Treatment::Fixed,
            None => Treatment::Fitted,
            Some(Reason::Ignored) => Treatment::SetAside,
            // With a unit its figures are only a guess, which must not bear on the others.
            Some(Reason::FewSamples(_)) if has_unit => Treatment::SetAside,
            Some(_) => Treatment::Fixed,
        };
    }

    /// Whether all its samples measure 0.
    pub(super) fn is_free(&self) -> bool {
        self.left_alone.is_none() && self.zeros > 0 && self.zeros == self.holders
    }

    /// The price that it has unless a fit gives another.
    pub(super) fn start(&self) -> Price {
        if !self.is_free() {
            return self.declared.clone();
        }
        Price { base: 0, rates: vec![Rate { numerator: 0, denominator: 1 }; self.quantities.len()] }
    }

    /// Whether that price needs an entry in the model.
    pub(super) fn is_changed_by(&self, price: &Price) -> bool {
        self.declared != *price || self.is_free() && self.formula.base().known().is_none()
    }
}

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
    fn new(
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
