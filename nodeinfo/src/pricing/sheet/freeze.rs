//! From a model to a sheet: a closed one that gives the same prices for ever, or one of its entries.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::num::NonZeroU64;

use super::contents::{Contents, Format, Row};
use super::errors::{SheetError, SheetErrors};
use super::keys::Keys;
use crate::class::NodeClass;
use crate::class::held::HeldType;
use crate::class::hierarchy::Hierarchy;
use crate::class::layout::Layout;
use crate::cost::dimension::Dimension;
use crate::cost::formula::{Formula, OwnedTerm};
use crate::cost::substitution::NoWholeFormula;
use crate::pricing::model::{CostModel, validate, whole_formula};

const NO_CODE: &str = "and a file cannot hold code; make what it depends on a quantity, and price \
                       that by a formula";

pub(super) fn sheet(
    model: &CostModel,
    classes: &[&'static NodeClass],
    dimensions: &BTreeSet<Dimension>,
) -> Result<Contents, SheetErrors> {
    let hierarchy = Hierarchy::of(classes.iter().copied());
    let keys = Keys::of(&hierarchy, true, Format::Three.allowances());
    let loader = CostModel::closed("", dimensions.iter().copied());
    let (mut rows, mut errors) = (Vec::new(), unseen_classes(model, classes, dimensions));
    let priced: BTreeSet<_> = model.dimensions_with_entries().collect();
    errors.extend(priced.difference(dimensions).map(|dimension| {
        let error = "the model has entries here, which would be lost; freeze this dimension too";
        SheetError::new(Some(dimension.name()), None, error)
    }));
    // The rows then come in the order of the sheet.
    let concrete = hierarchy.classes().filter(|class| !class.is_abstract());
    let by_key: BTreeSet<_> = concrete.map(|class| (keys.key(class), class)).collect();
    for &dimension in dimensions {
        let follows_attribute = !model.is_closed(dimension) && !model.predates(dimension);
        for &(ref key, class) in &by_key {
            if model.entry_for(dimension, class).is_none()
                && !(follows_attribute && hierarchy.needs_cost(class, dimension))
            {
                continue;
            }
            let value = match whole_formula(model.formula_in(dimension, class), dimension, class) {
                _ if key.contains('#') => Err(format!(
                    "only the order of the source tells this class from another `{}`, and that may \
                     change; rename one, or move it to a module of its own",
                    class.path()
                )),
                // What is written must load again.
                Ok(formula) => {
                    let text = formula.to_string();
                    let read =
                        text.parse().and_then(|parsed| loader.checked(dimension, class, parsed));
                    read.map(|_| text).map_err(|error| error.to_string())
                }
                Err(reason) => Err(advice(reason, model, dimension, class)),
            };
            let row = |value| Row { dimension: dimension.name().into(), key: key.clone(), value };
            match value {
                Ok(value) => rows.push(row(value)),
                Err(message) => errors.push(row(String::new()).error(message)),
            }
        }
    }
    SheetErrors::check(errors)?;
    let closed = dimensions.iter().map(|dimension| dimension.name().into()).collect();
    let name = model.name().into();
    Ok(Contents { closed, is_exact: true, name, rows, ..Contents::default() }.sorted())
}

/// An error for each of the classes that may hold others which cannot be listed. A closed model has
/// listed all that it prices, so for one it is enough that those are given.
fn unseen_classes(
    model: &CostModel,
    classes: &[&'static NodeClass],
    dimensions: &BTreeSet<Dimension>,
) -> Vec<SheetError> {
    let has_all_priced = || {
        let given: BTreeSet<_> = Hierarchy::of(classes.iter().copied()).classes().collect();
        dimensions.iter().all(|dimension| model.is_closed(*dimension))
            && model.entries().all(|(dimension, class, _)| {
                !dimensions.contains(&dimension) || given.contains(class)
            })
    };
    let is_open_ended = |class: &&&'static NodeClass| {
        class.holds_nodes() && !Layout::of(HeldType::of(class)).is_whole()
    };
    let holders: BTreeSet<_> = classes.iter().filter(is_open_ended).collect();
    if holders.is_empty() || has_all_priced() {
        return Vec::new();
    }
    let error = |class: &&NodeClass| {
        let message = format!(
            "`{class}` holds classes behind `dyn` or a type parameter, which cannot be listed; in \
             its place give `{class}::TYPE.variants()`, which has no transparent variant, and the \
             `TYPE` of everything that those can hold"
        );
        SheetError::new(None, Some(class.name()), message)
    };
    holders.into_iter().map(error).collect()
}

fn advice(
    reason: NoWholeFormula,
    model: &CostModel,
    dimension: Dimension,
    class: &'static NodeClass,
) -> String {
    let (entry, own) = (model.formula_in(dimension, class), class.formula_in(dimension));
    let inexact = |why: &str| {
        format!(
            "no one formula gives `{entry}` of `{own}`, since {why}; give the class an entry with the whole formula"
        )
    };
    match reason {
        NoWholeFormula::NoCost => format!(
            "`{class}` has no {dimension}; give it a cost, or `UNKNOWN` to keep it from running"
        ),
        NoWholeFormula::Dynamic => format!("the {dimension} of `{class}` is dynamic, {NO_CODE}"),
        NoWholeFormula::FractionOfTerms => {
            inexact("a sum is rounded once and terms each on their own")
        }
        NoWholeFormula::MultipleOfFraction => inexact("a term is rounded before it is multiplied"),
        NoWholeFormula::TooLarge => inexact("it would have too large a number or too many terms"),
    }
}

pub(super) fn sheet_of_entries(model: &CostModel, hierarchy: &Hierarchy) -> Contents {
    let closed: Vec<String> =
        model.closed_dimensions().map(|dimension| dimension.name().into()).collect();
    let is_exact = !closed.is_empty();
    let keys = Keys::of(hierarchy, is_exact, Format::Three.allowances());
    let row = |(dimension, class, formula): (Dimension, &'static NodeClass, &Formula)| Row {
        dimension: dimension.name().into(),
        key: keys.key(class),
        value: if model.is_closed(dimension) {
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
    for quantity in validate::dropped_quantities(own, own, entry) {
        formula.push(OwnedTerm::new(quantity, 0, NonZeroU64::MIN));
    }
    formula.to_string()
}
