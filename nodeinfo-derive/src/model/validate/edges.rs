//! Rules for the marks of edges, for `data` and for parts.

use proc_macro2::Ident;

use crate::errors::Errors;
use crate::model::{Case, Field, Item};
use crate::parse::keys::{Key, Site};
use crate::syntax::{generics, print, types};

pub fn marks_agree(item: &Item, case: &Case, errors: &mut Errors) {
    for field in &case.fields {
        let find =
            |keys: &[Key]| field.keys.given.iter().copied().find(|(key, _)| keys.contains(key));
        if let Some((inner, _)) = field.inner_mark() {
            if let Some((key, span)) =
                find(&[Key::Input, Key::Successor, Key::Output, Key::Each, Key::Skip])
            {
                let fault = format!(
                    "a `{inner}` field brings its own edges, and is none itself; remove `{key}`"
                );
                errors.at(span, fault);
            }
        } else if let Some(span) = field.keys.span_of(Key::Skip) {
            if let Some((key, _)) = find(&[Key::Input, Key::Successor, Key::Output, Key::Each]) {
                errors.at(
                    span,
                    format!(
                        "`skip` says that this is no edge, but `{key}` that it is one; remove one"
                    ),
                );
            }
        } else if let Some(span) = field.keys.span_of(Key::Output) {
            if let Some((key, _)) = find(&[Key::Input, Key::Successor]) {
                errors.at(span, format!("a handle has one role; remove `output` or `{key}`"));
            } else if !item.root.keys.has(Key::Handles) {
                let fault = "only a walk of `handles` visits results; add `handles = []` to the type, or write `skip`";
                errors.missing(Ident::new(Key::Output.name(), span), fault);
            }
        } else if let Some(span) =
            field.keys.span_of(Key::Each).filter(|_| !field.is_edge() && !item.has_handles())
        {
            errors.missing(
                Ident::new(Key::Each.name(), span),
                "`each` is for an edge; add `input` or `successor` beside it",
            );
        }
    }
}

pub fn data_has_handles_beside_it(item: &Item, case: &Case, errors: &mut Errors) {
    let keys = &case.keys;
    let Some((key, span)) =
        [Key::Part, Key::Data].into_iter().find_map(|key| Some((key, keys.span_of(key)?)))
    else {
        return;
    };
    let has_marks =
        key == Key::Part && item.cases().iter().flat_map(|case| &case.fields).any(Field::is_edge);
    // Any field that may hold edges has been reported.
    if case.site != Site::Variant
        && !keys.has(Key::Handles)
        && !keys.has(Key::Inputs)
        && !keys.has(Key::Successors)
        && !has_marks
        && errors.is_empty()
    {
        let fault = format!(
            "`{key}` needs to know the handles; add `inputs = ..` or `successors = ..` beside it"
        );
        errors.missing(Ident::new(key.name(), span), fault);
    }
}

/// The walk tells handles apart by `TypeId`, and each gets an impl of its own.
pub fn handles_are_distinct_and_static(item: &Item, case: &Case, errors: &mut Errors) {
    let all = case.keys.all_handles(&item.speller());
    for handle in all.iter().filter(|_| case.keys.handles.is_some()) {
        if generics::borrows(handle, &item.generics) {
            errors.on(handle, "beside `handles`, a handle's type must be `'static`; use an index or another owned type");
        } else if types::is_sized(handle) == Some(false) {
            errors.on(handle, "a handle's type must be sized; list the pointer that holds it");
        } else if all.len() > 1 && generics::is_open(types::bare(handle), &item.generics) {
            let fault = "beside `handles`, rustc must be able to tell each handle's type from the others, \
                         and this may be any type; wrap it in a type of your own, as in `Value<I>`";
            return errors.on(handle, fault);
        }
    }
}

pub fn part_has_only_edges(item: &Item, case: &Case, errors: &mut Errors) {
    let fault = |key: &str| {
        format!(
            "`{}` is a `part`, which has edges and nothing else; remove `{key}`, or remove `part` to make it a node",
            item.name()
        )
    };
    let mut reported = Vec::new();
    for &(key, span) in
        case.keys.given.iter().chain(case.fields.iter().flat_map(|field| &field.keys.given))
    {
        // Some keys on a type imply the same on a field, which is no second mistake.
        let is_implied = matches!(key, Key::Transparent | Key::Property | Key::Quantity)
            && (!reported.is_empty()
                || !case.keys.dimension_costs.is_empty()
                || item.root.keys.has(key) && case.site == Site::Variant);
        if !key.suits_part() && key != Key::Variant && !is_implied {
            errors.at(span, fault(key.name()));
            reported.push(key);
        }
    }
    for cost in &case.keys.dimension_costs {
        errors.on(&cost.key, fault(&print::text(&cost.key)));
    }
}
