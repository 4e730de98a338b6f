//! From a model to a sheet of its entries.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::num::NonZeroU64;

use super::contents::{Contents, Row};
use super::formats::Format;
use super::keys::Keys;
use crate::class::NodeClass;
use crate::class::hierarchy::Hierarchy;
use crate::cost::dimension::Dimension;
use crate::cost::formula::{Formula, OwnedTerm};
use crate::pricing::model::{CostModel, dropped};

pub(super) fn sheet(model: &CostModel, hierarchy: &Hierarchy) -> Contents {
    let closed: Vec<String> = model.__closed().map(|dimension| dimension.name().into()).collect();
    let is_exact = !closed.is_empty();
    let keys = Keys::of(hierarchy, is_exact, Format::Three.allowances());
    let row = |(dimension, class, formula): (Dimension, &'static NodeClass, &Formula)| Row {
        dimension: dimension.name().into(),
        key: keys.key(class),
        value: if model.__is_closed(dimension) {
            formula.to_string()
        } else {
            spelt_out(formula, &class.formula_in(dimension))
        },
    };
    let (name, rows) = (model.name().into(), model.entries().map(row).collect());
    Contents { closed, is_exact, name, rows, ..Contents::default() }.sorted()
}

/// The entry, with a rate of 0 for each quantity that it drops of the class's own formula.
fn spelt_out(entry: &Formula, own: &Formula) -> String {
    let mut formula = entry.clone();
    for quantity in dropped::quantities(own, own, entry) {
        formula.push(OwnedTerm::new(quantity, 0, NonZeroU64::MIN));
    }
    formula.to_string()
}
