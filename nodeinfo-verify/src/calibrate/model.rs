//! The model that a calibration gives: the one that was calibrated, with the fitted entries in it.

use std::collections::BTreeMap;

use nodeinfo::__shared::{Hierarchy, ModelInternals, whole_formula};
use nodeinfo::{Cost, CostModel, Formula, NodeClass};

use super::collector::{multiplied_out, names_declared};
use super::samples::Samples;

type Entries = BTreeMap<&'static NodeClass, Formula>;

/// Without a unit, the calibrated model stands wherever nothing was fitted.
pub(super) fn with_entries(samples: &Samples, fitted: Entries) -> CostModel {
    let mut model = samples.model.clone();
    set_all(&mut model, samples, over_attributes(samples, fitted));
    model
}

/// With a unit the attributes hold placeholders, so every class gets a price that was fitted, or
/// that the calibrated model gave it, or none.
pub(super) fn without_placeholders(samples: &Samples, fitted: Entries) -> CostModel {
    let Samples { dimension, model: calibrated, .. } = samples;
    let (mut model, mut entries) = (calibrated.clone(), over_attributes(samples, fitted));
    // A closed model cannot scale a dynamic cost.
    let is_closed = !entries.values().any(names_declared);
    let sampled =
        samples.classes.iter().map(|sampled| sampled.class).chain(samples.unsampled.clone());
    let known = Hierarchy::of(calibrated.entries().map(|(_, class, _)| class).chain(sampled));
    for class in known.classes().filter(|class| !class.is_abstract()) {
        let in_force = calibrated.formula_in(*dimension, class);
        let is_meant =
            calibrated.entry_for(*dimension, class).is_some() || in_force == Cost::IGNORED.into();
        let kept = if is_closed {
            whole_formula(in_force, *dimension, class).ok()
        } else {
            Some(in_force)
        };
        if let Some(formula) =
            kept.filter(|_| is_meant).or((!is_closed).then(|| Cost::UNKNOWN.into()))
        {
            entries.entry(class).or_insert(formula);
        }
    }
    if is_closed {
        model.clear_and_close(*dimension);
    }
    set_all(&mut model, samples, entries);
    model
}

/// In a fitted formula, `declared` is what the calibrated provider gave. In a model it is what the
/// attribute gives, so the entry that stood between the two is multiplied in.
fn over_attributes(samples: &Samples, mut fitted: Entries) -> Entries {
    for (class, formula) in fitted.iter_mut().filter(|(_, formula)| names_declared(formula)) {
        if let Some((_, entry)) = samples.model.entry_for(samples.dimension, class) {
            *formula = multiplied_out(formula, entry).unwrap_or_else(|| Cost::UNKNOWN.into());
        }
    }
    fitted
}

/// A formula that the model refuses, as it does one that would make a quantity free, leaves its
/// class with no price.
fn set_all(model: &mut CostModel, samples: &Samples, entries: Entries) {
    for (class, formula) in entries {
        if model.set(samples.dimension, class, formula).is_err() {
            // This fails only for an abstract class in a closed model, which has no price anyway.
            let _ = model.set(samples.dimension, class, Cost::UNKNOWN.into());
        }
    }
}
