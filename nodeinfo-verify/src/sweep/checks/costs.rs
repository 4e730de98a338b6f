//! Rules for what classes declare.

use std::collections::{BTreeMap, BTreeSet};

use nodeinfo::__shared::{ClassInternals, Source};
use nodeinfo::{Cost, CostModel, Dimension, NodeClass};

use super::{Scope, on_target};
use crate::sweep::report::Diagnostic;
use crate::sweep::rule::Rule;
use crate::target::{entry_owner, origin, priced_dimensions, shown_formula, targets};
use crate::text::{attribute, cost_attribute, is_built_in, key, value};

/// Costs that a concrete class lacks, or takes from its root.
pub(super) fn inheritance(scope: &Scope, diagnostics: &mut Vec<Diagnostic>) {
    let Scope { hierarchy, models, .. } = scope;
    let mut check = |class: &'static NodeClass, is_asked: &dyn Fn(&Dimension) -> bool| {
        for model in targets(models) {
            diagnostics.extend(hierarchy.dimensions(class).filter(is_asked).filter_map(
                |dimension| match origin(class, dimension, model) {
                    None => Some(missing(class, dimension, model)),
                    Some(root) if root != class && root.parent().is_none() => {
                        Some(from_root(class, root, dimension, model))
                    }
                    Some(_) => None,
                },
            ));
        }
    };
    for class in scope.concrete() {
        check(class, &|_| true);
    }
    // A class from outside the sweep must still have what the enums that hold it ask for.
    for class in hierarchy.classes().filter(|class| !class.is_abstract() && !scope.has(class)) {
        let lists = hierarchy.holders(class).filter_map(NodeClass::listed_dimensions);
        check(class, &|dimension| lists.clone().any(|list| list.contains(dimension)));
    }
}

pub(in crate::sweep) fn missing(
    class: &'static NodeClass,
    dimension: Dimension,
    model: Option<&CostModel>,
) -> Diagnostic {
    let (rule, with) = match dimension {
        _ if dimension == Dimension::CYCLES => (Rule::MissingCycles, "with_cycles"),
        _ if dimension == Dimension::SIZE => (Rule::MissingSize, "with_size"),
        _ => (Rule::MissingCost, "with"),
    };
    let example = cost_attribute(class, dimension, &Cost::new(1).into());
    let number = if is_built_in(dimension) { "level" } else { "number" };
    let or_above = if class.parent().is_some() { " or to an ancestor" } else { "" };
    let or_model = model.map_or(String::new(), |_| format!(", or `{with}(..)` to the model"));
    let diagnostic =
        Diagnostic::of(rule, class, format!("`{class}` has no {dimension}{}", on_target(model)));
    let mut diagnostic = diagnostic.dimension(dimension).note(walked(class));
    if !class.dimensions().any(|own| own == dimension) {
        diagnostic =
            diagnostic.note(format!("an enum that holds it lists {dimension} in its `dimensions`"));
    }
    diagnostic = diagnostic.help(format!(
        "add `{example}`, with the right {number}, to {}{or_above}{or_model}",
        it(class)
    ));
    match list_likely_meant(class).filter(|_| is_built_in(dimension)) {
        Some(list) => diagnostic.help(format!(
            "or, if it needs no cycles and no size, add `dimensions = [{list}]` to its type"
        )),
        None => diagnostic,
    }
}

/// The keys of the class's dimensions, if it lists none and is priced only in those of the user's.
fn list_likely_meant(class: &'static NodeClass) -> Option<String> {
    let priced: BTreeSet<_> = priced_dimensions(class).collect();
    let is_meant = class.listed_dimensions().is_none()
        && !priced.is_empty()
        && !priced.iter().copied().any(is_built_in);
    is_meant.then(|| priced.into_iter().map(key).collect::<Vec<_>>().join(", "))
}

fn from_root(
    class: &'static NodeClass,
    root: &NodeClass,
    dimension: Dimension,
    model: Option<&CostModel>,
) -> Diagnostic {
    let on_target = on_target(model);
    let headline = format!(
        "`{class}` takes its {dimension}{on_target} from the root, `{root}`, as any new class would"
    );
    let addition = cost_attribute(class, dimension, &shown_formula(class, dimension, model));
    Diagnostic::of(Rule::InheritedFromRoot, class, headline)
        .dimension(dimension)
        .note(walked(class))
        .help(format!("add `{addition}` to {}, if that is its cost", it(class)))
}

fn walked(class: &NodeClass) -> String {
    class
        .ancestors()
        .fold(format!("walked {class}"), |text, ancestor| format!("{text} -> {ancestor}"))
}

/// Where the class's keys go.
pub(super) fn it(class: &NodeClass) -> &'static str {
    if Source::of(class).has_keys_on_enum() { "its enum" } else { "it" }
}

/// The keys that give a rationale in that dimension.
pub(super) fn rationale_key(dimension: Dimension) -> String {
    let key = key(dimension);
    if is_built_in(dimension) {
        format!("{key}_rationale = \"..\"")
    } else {
        format!("rationale({key} = \"..\")")
    }
}

pub(super) fn held_abstract_classes(scope: &Scope, diagnostics: &mut Vec<Diagnostic>) {
    let Scope { hierarchy, .. } = scope;
    for class in hierarchy.held_abstract_classes() {
        let needs_costs = hierarchy.dimensions(class).next().is_some();
        let Some(holder) = hierarchy.holders(class).next().filter(|_| needs_costs) else {
            continue;
        };
        let headline = format!("`{holder}` holds `{class}`, which is abstract");
        diagnostics.push(
            Diagnostic::of(Rule::HeldAbstract, class, headline)
                .note("a value of an abstract class costs `UNKNOWN` in every dimension")
                .help("hold its concrete subclasses instead, or remove `abstract`")
                .or_allow(),
        );
    }
}

/// An `UNKNOWN` with no rationale, unless every model replaces it.
pub(super) fn rationales(scope: &Scope, diagnostics: &mut Vec<Diagnostic>) {
    for &class in &scope.classes {
        let is_unexplained = |&dimension: &Dimension| {
            let is_in_force =
                |model: Option<&CostModel>| entry_owner(class, dimension, model).is_none();
            Source::of(class).written_cost(dimension) == Cost::UNKNOWN
                && class.rationale_in(dimension).trim().is_empty()
                && targets(&scope.models).any(is_in_force)
        };
        for dimension in class.own_dimensions().filter(is_unexplained) {
            let (word, keys) = (value(dimension, &Cost::UNKNOWN.into()), rationale_key(dimension));
            let (unknown, or_else) = if is_built_in(dimension) {
                (word, format!("`dynamic_{dimension}`"))
            } else {
                (format!("{} = {word}", key(dimension)), "a formula".into())
            };
            let addition = if Source::of(class).has_keys_on_enum() {
                format!("`{}` to its enum", attribute(class, &keys))
            } else {
                format!("`{keys}` beside it")
            };
            let headline = format!("`{class}` declares `{unknown}` and does not say why");
            let diagnostic =
                Diagnostic::of(Rule::MissingRationale, class, headline).dimension(dimension);
            diagnostics.push(
                diagnostic.help(format!("add {addition}, or work the cost out with {or_else}")),
            );
        }
    }
}

pub(super) fn conflicting_signs(scope: &Scope, diagnostics: &mut Vec<Diagnostic>) {
    // For each name, the first place where it is unsigned, and the first where it is signed.
    let mut places =
        BTreeMap::<Dimension, [Option<(&'static NodeClass, Option<&CostModel>)>; 2]>::new();
    let mut note = |dimension: Dimension, class, model| {
        if !is_built_in(dimension) {
            places.entry(dimension).or_default()[usize::from(dimension.is_signed())]
                .get_or_insert((class, model));
        }
    };
    for class in scope.classes_and_wrappers().filter(|class| class.mentions_dimensions()) {
        let listed = class.listed_dimensions().unwrap_or_default().iter().copied();
        listed.chain(priced_dimensions(class)).for_each(|dimension| note(dimension, class, None));
    }
    for model in &scope.models {
        model.entries().for_each(|(dimension, class, _)| note(dimension, class, Some(model)));
    }
    for (dimension, places) in places {
        let [Some((unsigned, its_model)), Some((signed, model))] = places else { continue };
        let headline = format!(
            "the dimension `{dimension}` is signed for `{signed}`{}, and unsigned for `{unsigned}`{}",
            on_target(model),
            on_target(its_model)
        );
        let diagnostic =
            Diagnostic::of(Rule::ConflictingSigns, signed, headline).dimension(dimension);
        diagnostics.push(
            diagnostic.help(
                "dimensions are told apart by name: use one constant for both, or rename one",
            ),
        );
    }
}
