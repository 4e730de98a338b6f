//! Rules for parents and transparent fields.

use crate::errors::Errors;
use crate::model::{Case, Field, Item};
use crate::parse::keys::{BUILT_INS, Key, Site};
use crate::syntax::{generics, print, types};

pub fn one_inner_field(_: &Item, case: &Case, errors: &mut Errors) {
    let keys = case.fields.iter().flat_map(|field| &field.keys.given);
    let mut marks = keys.filter(|(key, _)| matches!(key, Key::Parent | Key::Transparent));
    let Some((first, _)) = marks.next() else { return };
    for (key, span) in marks {
        let fault = match (first, key) {
            (Key::Parent, Key::Parent) => "can have only one parent",
            (Key::Transparent, Key::Transparent) => "can stand for only one `transparent` field",
            _ => "cannot both be `transparent` and have a `parent`",
        };
        errors.at(*span, format!("`{}` {fault}; remove one mark", case.name));
    }
}

pub fn transparent_has_no_class(_: &Item, case: &Case, errors: &mut Errors) {
    let is_transparent_enum = case.site == Site::Enum && case.keys.has(Key::Transparent);
    if !case.is_transparent() && !is_transparent_enum {
        return;
    }
    let name = &case.name;
    let fault = |key: &str, or_else: &str| {
        if is_transparent_enum {
            format!(
                "`{key}` would be lost, since every variant of `{name}` is `transparent`; move it to the types that they hold{or_else}"
            )
        } else {
            format!(
                "`{name}` is `transparent`, so it has no class for `{key}`; move it to the field's type{or_else}"
            )
        }
    };
    for &(key, span) in &case.keys.given {
        let is_lost = match key {
            Key::Abstract | Key::Dimensions => !is_transparent_enum,
            _ => {
                key.needs_class() || key.is_dynamic_cost() || is_transparent_enum && key.is_usage()
            }
        };
        if is_lost {
            let is_cost = BUILT_INS.iter().any(|it| key == it.key || key == it.dynamic_key);
            let or_else = ", or give a `quantity(..)` here for a formula there to charge for";
            errors.at(span, fault(key.name(), if is_cost { or_else } else { "" }));
        }
    }
    for cost in &case.keys.dimension_costs {
        errors.on(&cost.key, fault(&print::text(&cost.key), ""));
    }
}

pub fn variant_keeps_its_enums_usages(item: &Item, case: &Case, errors: &mut Errors) {
    if case.site != Site::Variant || item.root.keys.has(Key::Transparent) {
        return;
    }
    let extends = case.keys.span_of(Key::Extends).map(|span| (Key::Extends, span));
    let declared = item.root.keys.given.iter().find(|(key, _)| key.is_usage());
    if let (Some((mark, span)), Some((key, _))) =
        (case.inner().and_then(Field::inner_mark).or(extends), declared)
    {
        let (variant, owner) = (&case.name, item.name());
        errors.at(span, format!(
            "with `{mark}`, `{variant}` does not inherit from `{owner}`, whose `{key}` it would lose; \
             move `{key}` to the variants that should have it"
        ));
    }
}

pub fn parent_is_one_class(item: &Item, case: &Case, errors: &mut Errors) {
    let generics = &item.generics;
    let is_open = |field: &&Field| generics::is_open(types::pointee(&field.ty).ty, generics);
    if let Some(field) = case.parent_field().filter(is_open) {
        let fault = "a class has one parent for all instantiations, so that cannot be a type parameter; \
                     mark the field `transparent` to take its class";
        errors.on(&field.ty, fault);
    } else if let Some(parent) = case.parent_type() {
        let parameter = generics::parameter_in(parent, generics);
        if case.site != Site::Variant && types::is_itself(types::pointee(parent).ty, item.name()) {
            errors.on(
                parent,
                format!("`{}` cannot be its own parent; name another class", case.name),
            );
        } else if let Some(parameter) = parameter {
            let fault =
                format!("a class is a `static`, so its parent cannot depend on `{parameter}`");
            if case.keys.extends.is_some() {
                errors.on(
                    parameter,
                    format!("{fault}; give any one instantiation, such as `u8` for a type"),
                );
            } else {
                let advice =
                    "add any one instantiation beside `parent`, as in `extends = Base<u8>`";
                errors.missing(parent, format!("{fault}; {advice}"));
            }
        }
    }
}
