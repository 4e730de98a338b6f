//! Rules for a model's entries.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use nodeinfo::__shared::{
    ClassInternals, Hierarchy, ModelInternals, NoWholeFormula, dropped_quantities, whole_formula,
};
use nodeinfo::{CostModel, Dimension, NodeClass};

use super::{Scope, on_target};
use crate::sweep::report::Diagnostic;
use crate::sweep::rule::Rule;
use crate::target::{dimensions_of, priced_dimensions};

fn entry(dimension: Dimension, class: &NodeClass, model: &CostModel) -> String {
    format!("the entry for the {dimension} of `{class}`{}", on_target(Some(model)))
}

/// The entries for swept classes that reach none of the concrete ones.
pub(super) fn unused_entries(scope: &Scope, diagnostics: &mut Vec<Diagnostic>) {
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
                diagnostics.push(
                    Diagnostic::of(Rule::UnusedOverride, class, headline)
                        .dimension(dimension)
                        .help(help),
                );
            }
        }
    }
}

/// The classes that a model leaves with no price, though they pass for having one.
pub(super) fn unpriced(scope: &Scope, diagnostics: &mut Vec<Diagnostic>) {
    for model in &scope.models {
        let held = scope.hierarchy.classes().filter(|class| !class.is_abstract());
        let classes: BTreeSet<_> = scope.concrete().chain(held).collect();
        let of_model = dimensions_of(model);
        for class in classes {
            let has_entry = |dimension: &Dimension| model.entry_for(*dimension, class).is_some();
            let asked: BTreeSet<_> = (scope.hierarchy.dimensions(class))
                .chain(priced_dimensions(class))
                .chain(of_model.iter().copied().filter(has_entry))
                .collect();
            diagnostics.extend(
                asked.into_iter().filter_map(|dimension| no_price(model, dimension, class)),
            );
        }
    }
}

fn no_price(
    model: &CostModel,
    dimension: Dimension,
    class: &'static NodeClass,
) -> Option<Diagnostic> {
    let diagnostic = || {
        let headline = format!("`{class}` has no {dimension}{}", on_target(Some(model)));
        Diagnostic::of(Rule::Unpriced, class, headline).dimension(dimension)
    };
    let Some((owner, formula)) = model.entry_for(dimension, class) else {
        return (model.is_closed(dimension) || model.predates(dimension)).then(|| {
            diagnostic()
                .note(
                    "the model is closed, so a class with no entry of its own cannot run under it",
                )
                .help("give it an entry, which may be \"unknown\" to say that this is meant")
                .help("sweep the newest version alone, since a released one lacks what came later")
        });
    };
    let whole = whole_formula(formula.clone(), dimension, class);
    (whole == Err(NoWholeFormula::NoCost)).then(|| {
        diagnostic()
            .note(format!("the entry for `{owner}` is `{formula}`, and the class declares no cost"))
            .help(format!("declare its {dimension}, or give it an entry with the whole formula"))
            .or_allow()
    })
}

/// A closed model takes any entry, since an old version knows nothing of a rate that came later. In
/// the newest, such an entry makes work free.
pub(super) fn dropped_quantities_of_closed_models(
    scope: &Scope,
    diagnostics: &mut Vec<Diagnostic>,
) {
    for model in &scope.models {
        let swept: BTreeSet<_> = scope.concrete().chain(scope.hierarchy.classes()).collect();
        let entries = model
            .entries()
            .filter(|(dimension, class, _)| model.is_closed(*dimension) && swept.contains(class));
        for (dimension, class, formula) in entries {
            let own = class.formula_in(dimension);
            let dropped = dropped_quantities(&own, &own, formula);
            // Any term can stand for a dynamic cost, whose expression a file cannot hold.
            if dropped.is_empty() || class.is_dynamic_in(dimension) && formula.terms().len() > 0 {
                continue;
            }
            let headline = format!(
                "{} leaves out `{}`, which the attribute charges for",
                entry(dimension, class, model),
                dropped.join("` and `")
            );
            diagnostics.push(
                Diagnostic::of(Rule::UnchargedQuantity, class, headline)
                    .dimension(dimension)
                    .help(format!(
                        "give it a rate, or add `+ 0 * {}` to make it free",
                        dropped.join(" + 0 * ")
                    ))
                    .or_allow(),
            );
        }
    }
}

/// A closed model prices classes, and so cannot tell a later variant from one that held the class
/// all along.
pub(super) fn shared_classes(scope: &Scope, diagnostics: &mut Vec<Diagnostic>) {
    let Some(model) = scope.models.iter().find(|model| model.closed_dimensions().next().is_some())
    else {
        return;
    };
    let mut shared = BTreeMap::new();
    for root in scope.classes_and_wrappers().filter(|class| class.holds_nodes()) {
        let has_prices = |class: &&NodeClass| {
            !class.is_wrapper() && (!class.is_abstract() || class.variants().len() > 0)
        };
        for class in Hierarchy::held_twice(root).into_iter().filter(has_prices) {
            shared.entry(class).or_insert(root);
        }
    }
    for (class, root) in shared {
        diagnostics.push(
            Diagnostic::of(Rule::SharedClass, class, format!("`{root}` holds `{class}` in more than one way"))
                .note(format!(
                    "`{}` is closed and prices classes, so a variant that came later runs in every old version",
                    model.name()
                ))
                .help("give the later variant a class of its own")
                .or_allow(),
        );
    }
}
