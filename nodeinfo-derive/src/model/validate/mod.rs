//! The rules that involve several keys.

mod costs;
mod edges;
mod facts;
mod family;
mod labels;
mod mirror;
mod regions;

use super::{Case, Item};
use crate::errors::Errors;

const RULES: &[fn(&Item, &Case, &mut Errors)] = &[
    family::one_inner_field,
    edges::marks_agree,
    family::transparent_has_no_class,
    family::variant_keeps_its_enums_usages,
    family::parent_is_one_class,
    costs::constants_are_not_generic,
    costs::closures_have_a_context,
    costs::formula_is_alone,
    costs::quantities_have_usable_names,
    costs::default_quantities_hide_no_field,
    costs::formulas_name_quantities,
    regions::region_holds_nodes,
    regions::bodies_are_marked,
    facts::each_variant_has_a_value,
    labels::properties_have_distinct_names,
    labels::placeholders_name_something,
    edges::listed_handles_are_static,
    mirror::patterns_have_a_type,
    mirror::fields_have_bindings,
];

pub fn check(item: &Item, errors: &mut Errors) {
    let part_rules: &[fn(&Item, &Case, &mut Errors)] = &[
        edges::part_has_only_edges,
        edges::marks_agree,
        edges::container_names_its_handles,
        edges::listed_handles_are_static,
    ];
    let rules = if item.is_part() { part_rules } else { RULES };
    for case in [&item.root].into_iter().chain(item.variants.iter().flatten()) {
        for rule in rules {
            rule(item, case, errors);
        }
    }
}
