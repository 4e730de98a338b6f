//! The built-in rules, each a search for its problems.

use std::collections::HashSet;

use nodeinfo::__private::Metric;
use nodeinfo::{CostModel, NodeClass};

use crate::classes::crate_of;
use crate::sweep::finding::{CostFault, Problem};
use crate::target::{source, targets};

/// One problem for each named crate with no concrete class, or one for the sweep if it names none.
pub(crate) fn no_classes(classes: &[&'static NodeClass], crates: &[String]) -> Vec<Problem> {
    let scopes = crates.iter().map(Some).chain(crates.is_empty().then_some(None));
    let check = |in_crate: Option<&String>| {
        let mut found =
            classes.iter().filter(|class| in_crate.is_none_or(|name| crate_of(class) == name));
        let abstract_classes =
            found.try_fold(0, |count, class| class.is_abstract().then_some(count + 1))?;
        Some(Problem::NoClasses { in_crate: in_crate.cloned(), abstract_classes })
    };
    scopes.filter_map(check).collect()
}

/// Costs that a concrete class lacks, or takes from its root.
pub(crate) fn inheritance(
    class: &'static NodeClass,
    models: &[CostModel],
    report: &mut impl FnMut(Problem),
) {
    for model in targets(models).filter(|_| !class.is_abstract()) {
        for metric in Metric::BOTH {
            let fault = match source(class, metric, model) {
                None => CostFault::Missing,
                Some(found) if found.origin != class && found.origin.parent().is_none() => {
                    CostFault::FromRoot(found.cost)
                }
                Some(_) => continue,
            };
            report(Problem::Cost {
                class,
                metric,
                model: model.map(|model| model.name().into()),
                fault,
            });
        }
    }
}

/// An `UNKNOWN` with no rationale, unless every model replaces it.
pub(crate) fn rationales(
    class: &'static NodeClass,
    models: &[CostModel],
    report: &mut impl FnMut(Problem),
) {
    for metric in Metric::BOTH {
        let is_in_force = |model| source(class, metric, model).is_some_and(|found| !found.is_entry);
        if class.__is_unexplained(metric) && targets(models).any(is_in_force) {
            report(Problem::Cost { class, metric, model: None, fault: CostFault::Unexplained });
        }
    }
}

/// The model's entries for those classes, which are sorted, that reach none of the concrete ones.
pub(crate) fn unused_entries(
    classes: &[&'static NodeClass],
    model: &CostModel,
    report: &mut impl FnMut(Problem),
) {
    for metric in Metric::BOTH {
        let concrete = classes.iter().filter(|class| !class.is_abstract());
        let used: HashSet<_> =
            concrete.filter_map(|class| Some(model.__entry_for(class, metric)?.0)).collect();
        for class in model.__entries(metric).into_keys() {
            if !used.contains(class) && classes.binary_search(&class).is_ok() {
                report(Problem::Cost {
                    class,
                    metric,
                    model: Some(model.name().into()),
                    fault: CostFault::UnusedEntry,
                });
            }
        }
    }
}
