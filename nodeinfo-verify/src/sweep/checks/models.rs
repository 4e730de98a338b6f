//! Rules for a model's entries.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use nodeinfo::__shared::NoWholeFormula;
use nodeinfo::{Cost, CostModel, Dimension, Formula, NodeClass, Term};

use super::{Scope, on_target};
use crate::sweep::finding::Problem;
use crate::sweep::rule::Rule;
use crate::target::dimensions_of;

fn entry(dimension: Dimension, class: &NodeClass, model: &CostModel) -> String {
    format!("the entry for the {dimension} of `{class}`{}", on_target(Some(model)))
}

/// The entries for swept classes that reach none of the concrete ones.
pub(super) fn unused_entries(scope: &Scope, problems: &mut Vec<Problem>) {
    for model in &scope.models {
        let mut used = HashSet::new();
        for dimension in dimensions_of(model) {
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

/// An entry that names a quantity, even with a rate of 0, has been thought about, and passes. So
/// does `UNKNOWN`, which makes nothing free.
pub(super) fn erased_dynamic_costs(scope: &Scope, problems: &mut Vec<Problem>) {
    for model in &scope.models {
        for dimension in dimensions_of(model) {
            let mut erased = BTreeMap::new();
            for class in scope.concrete() {
                let is_flat = |it: &Formula| it.terms().len() == 0 && it.base() != Cost::UNKNOWN;
                let flat = model.entry_for(dimension, class).filter(|(_, it)| is_flat(it));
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
                let help = how_to_keep_growth(model, dimension, class);
                problems.push(
                    Problem::of(Rule::ErasedDynamicCost, class, headline)
                        .dimension(dimension)
                        .help(help),
                );
            }
        }
    }
}

fn how_to_keep_growth(model: &CostModel, dimension: Dimension, class: &NodeClass) -> String {
    if !model.__is_closed(dimension) {
        return "to reprice it and keep its growth, use `with_formula`, as in \"2 * declared\"; \
                to say that flat is meant, add `+ 0 * declared`"
            .into();
    }
    let own = class.formula_in(dimension);
    let charged = own.terms().map(Term::quantity).find(|_| !class.is_dynamic_in(dimension));
    match charged.or_else(|| class.quantities().next()) {
        Some(name) => format!(
            "give the entry a rate for `{name}`; to say that flat is meant, add `+ 0 * {name}`"
        ),
        None => "make what the cost depends on a quantity, and give the entry a rate for it".into(),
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
            for dimension in dimensions_of(model).into_iter().filter(|it| !model.__is_closed(*it)) {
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

/// The classes that a model leaves with no price, though they pass for having one.
pub(super) fn unpriced(scope: &Scope, problems: &mut Vec<Problem>) {
    for model in &scope.models {
        let held = scope.hierarchy.classes().filter(|class| !class.is_abstract());
        let classes: BTreeSet<_> = scope.concrete().chain(held).collect();
        for dimension in dimensions_of(model) {
            problems.extend(
                classes.iter().filter_map(|class| no_price(scope, model, dimension, class)),
            );
        }
    }
}

fn no_price(
    scope: &Scope,
    model: &CostModel,
    dimension: Dimension,
    class: &'static NodeClass,
) -> Option<Problem> {
    let problem = || {
        let headline = format!("`{class}` has no {dimension}{}", on_target(Some(model)));
        Problem::of(Rule::Unpriced, class, headline).dimension(dimension)
    };
    let Some((owner, formula)) = model.entry_for(dimension, class) else {
        return model.__is_closed(dimension).then(|| {
            problem()
                .note(
                    "the model is closed, so a class with no entry of its own cannot run under it",
                )
                .help("give it an entry, which may be \"unknown\" to say that this is meant")
                .help("sweep the newest version alone, since a released one lacks what came later")
        });
    };
    let has_dynamic_wrapper = scope.hierarchy.__dynamic_wrapper(class, dimension).is_some();
    let whole = model.__whole_formula(dimension, class, has_dynamic_wrapper);
    (whole == Err(NoWholeFormula::NoCost)).then(|| {
        problem()
            .note(format!("the entry for `{owner}` is `{formula}`, and the class declares no cost"))
            .help(format!("declare its {dimension}, or give it an entry with the whole formula"))
            .or_allow()
    })
}
