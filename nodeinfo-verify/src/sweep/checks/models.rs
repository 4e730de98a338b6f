//! Rules for a model's entries.

use std::collections::{BTreeMap, HashSet};

use nodeinfo::{CostModel, Dimension, NodeClass};

use super::{Scope, on_target};
use crate::sweep::finding::Problem;
use crate::sweep::rule::Rule;

fn dimensions(model: &CostModel) -> Vec<Dimension> {
    let mut dimensions: Vec<Dimension> = model.entries().map(|(dimension, ..)| dimension).collect();
    dimensions.dedup();
    dimensions
}

fn entry(dimension: Dimension, class: &NodeClass, model: &CostModel) -> String {
    format!("the entry for the {dimension} of `{class}`{}", on_target(Some(model)))
}

/// The entries for swept classes that reach none of the concrete ones.
pub(super) fn unused_entries(scope: &Scope, problems: &mut Vec<Problem>) {
    for model in &scope.models {
        let mut used = HashSet::new();
        for dimension in dimensions(model) {
            used.extend(
                scope
                    .concrete()
                    .filter_map(|class| Some((dimension, model.entry_for(dimension, class)?.0))),
            );
        }
        for (dimension, class, _) in model.entries() {
            if !used.contains(&(dimension, class)) && scope.has(class) {
                let headline =
                    format!("{} reaches no concrete class", entry(dimension, class, model));
                let help = format!(
                    "an entry reaches only subclasses that declare no {dimension}: remove it, or give them entries"
                );
                problems.push(
                    Problem::of(Rule::UnusedOverride, class, headline)
                        .dimension(dimension)
                        .help(help),
                );
            }
        }
    }
}

/// An entry that names a quantity, even with a rate of 0, has been thought about, and passes.
pub(super) fn erased_dynamic_costs(scope: &Scope, problems: &mut Vec<Problem>) {
    for model in &scope.models {
        for dimension in dimensions(model) {
            let mut erased = BTreeMap::new();
            for class in scope.concrete() {
                let flat =
                    model.entry_for(dimension, class).filter(|(_, it)| it.terms().len() == 0);
                let Some((owner, formula)) = flat else { continue };
                if let Some(what) = what_varies(scope, class, dimension) {
                    erased.entry(owner).or_insert((formula, what));
                }
            }
            for (class, (flat, what)) in erased {
                let headline = format!(
                    "{} is a flat {flat}, in place of {what}",
                    entry(dimension, class, model)
                );
                let help = "to reprice it and keep its growth, use `with_formula`, as in \"2 * declared\"; \
                            to say that flat is meant, add `+ 0 * declared`";
                problems.push(
                    Problem::of(Rule::ErasedDynamicCost, class, headline)
                        .dimension(dimension)
                        .help(help),
                );
            }
        }
    }
}

/// What makes the cost of the class's nodes depend on the node, in words.
fn what_varies(scope: &Scope, class: &'static NodeClass, dimension: Dimension) -> Option<String> {
    if class.is_dynamic_in(dimension) {
        return Some("a dynamic cost".into());
    }
    let formula = class.formula_in(dimension);
    let wrapper = || scope.hierarchy.__dynamic_wrapper(class, dimension);
    match formula.flat() {
        None => Some(format!("`{formula}`")),
        Some(_) => {
            wrapper().map(|wrapper| format!("the dynamic cost of `{wrapper}`, which wraps it"))
        }
    }
}

/// A child of an enum has one class for all the variants, so it inherits from the enum alone.
pub(super) fn lost_entries(scope: &Scope, problems: &mut Vec<Problem>) {
    let children = scope.classes.iter().filter_map(|class| Some((*class, class.held_parent()?)));
    for (child, parent) in children.filter(|(_, parent)| parent.variants().len() > 0) {
        for model in &scope.models {
            for dimension in dimensions(model) {
                let has_entry = |class: &&'static NodeClass| {
                    model.entry_for(dimension, class).is_some_and(|(owner, _)| owner == *class)
                };
                let inherits = child.origin_in(dimension) != Some(child) && !has_entry(&child);
                let Some(variant) = parent.variants().find(has_entry).filter(|_| inherits) else {
                    continue;
                };
                let headline = format!(
                    "{} cannot reach `{child}`, which holds `{parent}` as its parent",
                    entry(dimension, variant, model)
                );
                let help = format!(
                    "mark the field `transparent` to take each variant's cost, or give `{child}` an entry of its own"
                );
                problems.push(
                    Problem::of(Rule::LostOverride, child, headline)
                        .dimension(dimension)
                        .help(help),
                );
            }
        }
    }
}
