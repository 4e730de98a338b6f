//! Rules for a model's entries.

use std::collections::{BTreeSet, HashSet};

use nodeinfo::__shared::{NoWholeFormula, whole_formula};
use nodeinfo::{CostModel, Dimension, NodeClass};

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

/// The classes that a model leaves with no price, though they pass for having one.
pub(super) fn unpriced(scope: &Scope, problems: &mut Vec<Problem>) {
    for model in &scope.models {
        let held = scope.hierarchy.classes().filter(|class| !class.is_abstract());
        let classes: BTreeSet<_> = scope.concrete().chain(held).collect();
        for dimension in dimensions_of(model) {
            problems.extend(classes.iter().filter_map(|class| no_price(model, dimension, class)));
        }
    }
}

fn no_price(model: &CostModel, dimension: Dimension, class: &'static NodeClass) -> Option<Problem> {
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
    let whole = whole_formula(formula.clone(), dimension, class);
    (whole == Err(NoWholeFormula::NoCost)).then(|| {
        problem()
            .note(format!("the entry for `{owner}` is `{formula}`, and the class declares no cost"))
            .help(format!("declare its {dimension}, or give it an entry with the whole formula"))
            .or_allow()
    })
}
