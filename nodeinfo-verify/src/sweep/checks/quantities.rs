//! Rules for quantities that are never charged for, which makes work free.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use nodeinfo::__shared::{ClassInternals, Source};
use nodeinfo::{Formula, NodeClass, Term};

use super::Scope;
use crate::sweep::report::Diagnostic;
use crate::sweep::rule::Rule;
use crate::target::{dimensions_of, priced_dimensions};
use crate::text::key;

type Class = &'static NodeClass;

/// The names of the class's own `quantity(name = expression)`.
fn computed(class: Class) -> impl Iterator<Item = &'static str> {
    let keys = Source::of(class).expressions().map(|(key, _)| key);
    keys.filter(move |key| class.quantities().any(|name| name == *key))
}

/// A class's own number replaces the whole of its parent's formula, terms and all.
pub(super) fn left_out(scope: &Scope, diagnostics: &mut Vec<Diagnostic>) {
    for &class in &scope.classes {
        let Some(parent) = class.parent().filter(|parent| parent.quantities().next().is_some())
        else {
            continue;
        };
        for dimension in class.own_dimensions() {
            let (own, inherited) = (class.formula_in(dimension), parent.formula_in(dimension));
            let is_dynamic = class.is_dynamic_in(dimension) || parent.is_dynamic_in(dimension);
            if is_dynamic || own.base().known().map(Into::into) != Some(own.base()) {
                continue;
            }
            let charged = inherited.terms().filter(|term| term.rate().0 != 0).map(Term::quantity);
            let lost: BTreeSet<&str> = charged.filter(|name| !names(&own, name)).collect();
            if lost.is_empty() {
                continue;
            }
            let lost = Vec::from_iter(lost);
            let headline = format!(
                "the {dimension} of `{class}` leaves out `{}`, which `{parent}` charges for",
                lost.join("` and `")
            );
            let key = key(dimension);
            diagnostics.push(
                Diagnostic::of(Rule::UnchargedQuantity, class, headline)
                    .dimension(dimension)
                    .note(format!("`{key} = {own}` replaces the whole of `{key} = {inherited}`"))
                    .help(format!(
                        "write its terms too, or add `+ 0 * {}` to make it free",
                        lost.join(" + 0 * ")
                    ))
                    .or_allow(),
            );
        }
    }
}

fn names(formula: &Formula, quantity: &str) -> bool {
    formula.terms().any(|term| term.quantity() == quantity)
}

pub(super) fn never_charged(scope: &Scope, diagnostics: &mut Vec<Diagnostic>) {
    let mut owners =
        scope.classes_and_wrappers().filter(|class| computed(class).next().is_some()).peekable();
    if owners.peek().is_none() {
        return;
    }
    let named = named_quantities(scope);
    for class in owners {
        // What is behind `dyn` or a type parameter may name any quantity.
        let names = named.get(class).filter(|_| !Source::of(class).may_hold_any());
        for name in computed(class).filter(|name| names.is_some_and(|names| !names.contains(*name)))
        {
            let headline = format!("`{class}` computes `{name}`, and no formula charges for it");
            diagnostics.push(
                Diagnostic::of(Rule::UnchargedQuantity, class, headline)
                    .help(format!("add a term for it, which may be `+ 0 * {name}` to make it free"))
                    .or_allow(),
            );
        }
    }
}

/// For each class, the names in the formulas that its quantities can reach. A wrapper that holds no
/// known class is left out.
fn named_quantities(scope: &Scope) -> BTreeMap<Class, HashSet<String>> {
    let models: Vec<_> = scope.models.iter().map(|model| (model, dimensions_of(model))).collect();
    let classes: BTreeSet<Class> =
        scope.classes.iter().copied().chain(scope.hierarchy.classes()).collect();
    let mut by_formula = BTreeMap::<Class, Vec<String>>::new();
    for &class in &classes {
        let of_models = models.iter().flat_map(|(model, dimensions)| {
            dimensions.iter().map(|dimension| model.formula_in(*dimension, class))
        });
        let names = by_formula.entry(class).or_default();
        for formula in
            priced_dimensions(class).map(|dimension| class.formula_in(dimension)).chain(of_models)
        {
            names.extend(formula.terms().map(|term| term.quantity().to_string()));
        }
    }
    let mut named = BTreeMap::<Class, HashSet<String>>::new();
    for (&class, names) in &by_formula {
        let givers = class.ancestors().chain(scope.hierarchy.holders(class));
        for giver in givers.chain([class]) {
            named.entry(giver).or_default().extend(names.iter().cloned());
        }
        // An enum gives its own to a variant that has another parent too.
        let of_variants = class.variants().filter_map(|variant| by_formula.get(variant)).flatten();
        named.entry(class).or_default().extend(of_variants.cloned());
    }
    named
}
