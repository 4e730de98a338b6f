//! From a model to a sheet.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::keys::Keys;
use super::{CostSheet, Row, quantities};
use crate::class::NodeClass;
use crate::class::hierarchy::Hierarchy;
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;
use crate::cost::formula::{Formula, OwnedTerm};
use crate::pricing::model::CostModel;

pub(super) fn sheet(
    model: &CostModel,
    classes: &[&'static NodeClass],
    is_complete: bool,
) -> CostSheet {
    let hierarchy = Hierarchy::of(classes.iter().copied());
    let mut formulas = BTreeMap::new();
    for class in hierarchy.classes().filter(|class| is_complete && !class.is_abstract()) {
        for dimension in hierarchy.dimensions(class) {
            let wrapper = hierarchy.__dynamic_wrapper(class, dimension);
            let formula = model.in_force(dimension, class, wrapper.is_some()).to_formula();
            formulas.insert((dimension, class), formula);
        }
    }
    formulas.retain(|_, formula| formula.base() != Cost::UNSET);
    formulas.extend(
        model.entries().map(|(dimension, class, entry)| ((dimension, class), entry.clone())),
    );

    let keys = Keys::of(&hierarchy);
    let row = |((dimension, class), formula): ((Dimension, _), _)| Row {
        dimension: dimension.name().into(),
        key: keys.key(class),
        value: spelt_out(dimension, class, formula),
    };
    let mut rows: Vec<Row> = formulas.into_iter().map(row).collect();
    rows.sort_unstable();
    CostSheet { name: model.name().into(), rows, empty_tables: Vec::new(), faults: Vec::new() }
}

/// The formula, with a rate of 0 for each quantity that it drops.
fn spelt_out(dimension: Dimension, class: &NodeClass, mut formula: Formula) -> String {
    for quantity in quantities::dropped(dimension, class, &class.formula_in(dimension), &formula) {
        formula.terms.push(OwnedTerm::new(quantity, 0, 1));
    }
    formula.to_string()
}
