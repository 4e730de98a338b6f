//! The quantities that an entry would silently make free.

use alloc::vec::Vec;

use crate::class::NodeClass;
use crate::cost::dimension::Dimension;
use crate::cost::formula::Formula;
use crate::cost::quantity::QuantityName;

/// The quantities that `old` charges for, and `new` does not name even with a rate of 0.
///
/// `unknown`, `ignored` and `unset` drop none: they say outright that they replace everything.
pub(super) fn dropped<'a>(
    dimension: Dimension,
    class: &NodeClass,
    old: &'a Formula,
    new: &Formula,
) -> Vec<&'a str> {
    if new.base().number().is_none() {
        return Vec::new();
    }
    let charged = old.live_terms().flat_map(|term| stands_for(term.quantity(), dimension, class));
    let named = || new.terms().flat_map(|term| stands_for(term.quantity(), dimension, class));
    let mut dropped = Vec::new();
    for quantity in charged {
        if !named().any(|other| other == quantity) && !dropped.contains(&quantity) {
            dropped.push(quantity);
        }
    }
    dropped
}

/// `declared` stands for what the class's own cost depends on, and any other name for itself.
fn stands_for<'a>(name: &'a str, dimension: Dimension, class: &NodeClass) -> Vec<&'a str> {
    if name != QuantityName::DECLARED.text || class.is_dynamic_in(dimension) {
        return [name].into();
    }
    let terms = class.formula(dimension).terms.iter();
    terms.filter(|term| term.is_live()).map(|term| term.quantity()).collect()
}
