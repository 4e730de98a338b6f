//! From a model to a sheet.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::num::NonZeroU64;

use super::contents::{Contents, Format, Row};
use super::keys::Keys;
use crate::class::NodeClass;
use crate::class::hierarchy::Hierarchy;
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;
use crate::cost::formula::{Formula, OwnedTerm};
use crate::pricing::model::{CostModel, dropped};

pub(super) fn sheet(
    model: &CostModel,
    classes: &[&'static NodeClass],
    is_complete: bool,
) -> Contents {
    let hierarchy = Hierarchy::of(classes.iter().copied());
    let mut formulas = BTreeMap::new();
    for class in hierarchy.classes().filter(|class| is_complete && !class.is_abstract()) {
        for dimension in hierarchy.dimensions(class).filter(|it| !model.__is_closed(*it)) {
            formulas.insert((dimension, class), model.formula_in(dimension, class));
        }
    }
    formulas.retain(|_, formula| formula.base() != Cost::UNSET);
    formulas.extend(
        model.entries().map(|(dimension, class, entry)| ((dimension, class), entry.clone())),
    );

    let closed: Vec<String> = model.__closed().map(|dimension| dimension.name().into()).collect();
    let format = if closed.is_empty() { Format::One } else { Format::Two };
    let keys = Keys::of(&hierarchy, format);
    let row = |((dimension, class), formula): ((Dimension, &'static NodeClass), Formula)| Row {
        dimension: dimension.name().into(),
        key: keys.key(class),
        value: if model.__is_closed(dimension) {
            formula.to_string()
        } else {
            spelt_out(&formula, &class.formula_in(dimension))
        },
    };
    let rows = formulas.into_iter().map(row).collect();
    Contents { format, closed, name: model.name().into(), rows, ..Contents::default() }.sorted()
}

/// The entry, with a rate of 0 for each quantity that it drops of the class's own formula.
fn spelt_out(entry: &Formula, own: &Formula) -> String {
    let mut formula = entry.clone();
    for quantity in dropped::quantities(own, own, entry) {
        formula.push(OwnedTerm::new(quantity, 0, NonZeroU64::MIN));
    }
    formula.to_string()
}
