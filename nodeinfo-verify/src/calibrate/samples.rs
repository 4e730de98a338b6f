//! The user's samples, boiled down to how much of each class they hold.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use nodeinfo::__private::{Cost, Metric, cost_from, is_frequency};
use nodeinfo::{NodeClass, NodeCostProvider, NodeInfo};

use super::error::{CalibrationError, FEWEST_SAMPLES, Fault};

/// Measurements and weights in here can be divided and squared without overflow.
const SAFE: RangeInclusive<f64> = 1e-30..=1e30;

pub(super) struct Samples {
    pub(super) metric: Metric,
    /// In order of first appearance, which unlike their addresses is the same on every run.
    pub(super) classes: Vec<SampledClass>,
    pub(super) all: Vec<Sample>,
}

pub(super) struct SampledClass {
    pub(super) class: &'static NodeClass,
    /// What the provider gives its nodes; the first one's, if they differ.
    pub(super) cost: Cost,
    pub(super) is_left_alone: bool,
}

pub(super) struct Sample {
    pub(super) measured: f64,
    /// The total under the provider.
    pub(super) declared_total: f64,
    /// An index into the classes, and the count or summed frequency of its nodes.
    pub(super) weights: Vec<(usize, f64)>,
}

impl Samples {
    pub(super) fn gather<'a, N: NodeInfo + ?Sized + 'a>(
        provider: &(impl NodeCostProvider<N> + ?Sized),
        metric: Metric,
        samples: impl IntoIterator<Item = (impl IntoIterator<Item = (f64, &'a N)>, f64)>,
    ) -> Result<Self, CalibrationError> {
        let mut classes: Vec<SampledClass> = Vec::new();
        let mut indices = HashMap::new();
        let mut all = Vec::new();
        for (sample, (nodes, measured)) in samples.into_iter().enumerate() {
            if !(measured > 0.0 && measured.is_finite()) {
                return Err(CalibrationError(Fault::Measurement { sample, value: measured }));
            }
            let (mut weights, mut declared_total) = (BTreeMap::new(), 0.0);
            for (frequency, node) in nodes {
                if !is_frequency(frequency) {
                    return Err(CalibrationError(Fault::Frequency { sample, value: frequency }));
                }
                let (class, cost) = (node.node_class(), cost_from(provider, node, metric));
                let index = *indices.entry(class).or_insert_with(|| {
                    classes.push(SampledClass {
                        class,
                        cost,
                        is_left_alone: cost == Cost::IGNORED,
                    });
                    classes.len() - 1
                });
                classes[index].is_left_alone |= classes[index].cost != cost;
                *weights.entry(index).or_default() += frequency;
                declared_total += frequency * f64::from(cost.value());
            }
            weights.retain(|_, weight: &mut f64| *weight > 0.0);
            if !SAFE.contains(&measured)
                || !(weights.is_empty() || SAFE.contains(&weights.values().sum()))
            {
                return Err(CalibrationError(Fault::OutOfRange { sample }));
            }
            all.push(Sample { measured, declared_total, weights: weights.into_iter().collect() });
        }
        if all.len() < FEWEST_SAMPLES {
            return Err(CalibrationError(Fault::TooFew { count: all.len() }));
        }
        if all.iter().all(|sample| sample.weights.is_empty()) {
            return Err(CalibrationError(Fault::NoNodes));
        }
        spare_ancestors(&mut classes, &indices, metric);
        Ok(Self { metric, classes, all })
    }
}

/// Leaves alone each class whose entry in a model would reach a class that is left alone.
fn spare_ancestors(
    classes: &mut [SampledClass],
    indices: &HashMap<&'static NodeClass, usize>,
    metric: Metric,
) {
    let spared: Vec<_> = classes
        .iter()
        .filter(|sampled| sampled.is_left_alone)
        .map(|sampled| sampled.class)
        .collect();
    for class in spared {
        let origin = class.__costing(metric).origin;
        let heirs =
            [class].into_iter().chain(class.ancestors()).take_while(|heir| Some(*heir) != origin);
        for &index in heirs.filter_map(|heir| indices.get(heir.parent()?)) {
            classes[index].is_left_alone = true;
        }
    }
}
