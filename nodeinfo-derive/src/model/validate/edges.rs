//! Rules for the marks of edges, for `data` and for parts.

use proc_macro2::Ident;

use crate::errors::Errors;
use crate::model::{Case, Item};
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
        } else if let Some(span) = field.keys.span_of(Key::Each).filter(|_| item.handles.is_none())
        {
            errors.missing(
                Ident::new(Key::Each.name(), span),
                "`each` is for a field with handles; add `input` or `successor` beside it",
            );
        }
    }
}

/// The walk finds these handles by `TypeId`.
pub fn listed_handles_are_static(item: &Item, case: &Case, errors: &mut Errors) {
    let handles = item.handles.iter().filter(|_| case.site != Site::Variant);
    for handle in handles.flat_map(|handles| &handles.others) {
        if generics::borrows(handle, &item.generics) {
            errors.on(
                handle,
                "a handle that is no edge must be `'static`; use an index or another owned type",
            );
        } else if types::is_sized(handle) == Some(false) {
            errors.on(handle, "a handle's type must be sized; list the pointer that holds it");
        }
    }
}

pub fn container_names_its_handles(item: &Item, case: &Case, errors: &mut Errors) {
    let keys = &case.keys;
    let mut given = keys
        .given
        .iter()
        .filter(|(key, _)| matches!(key, Key::Part | Key::Container | Key::ContainerMut));
    let (Some(&(key, span)), second) = (given.next(), given.next()) else { return };
    if let Some((other, span)) = second {
        return errors.at(*span, format!("`{other}` takes the place of `{key}`; remove one"));
    }
    let Some(handles) = item.handles.as_ref().filter(|_| keys.is_container()) else { return };
    let (all, speller): (Vec<_>, _) = (handles.all().collect(), item.speller());
    if all.is_empty() {
        let fault = format!(
            "`{key}` needs to know the handles; add `inputs = ..`, `successors = ..` or `handles = [..]`"
        );
        errors.missing(Ident::new(key.name(), span), fault);
    } else if let Some(index) = (0..all.len())
        .find(|&index| all[..index].iter().any(|other| speller.is_like(all[index], other)))
    {
        errors.on(
            all[index],
            "a container gives each type of handle one role; use a container for each role",
        );
    }
    let fields = item.cases().iter().flat_map(|case| &case.fields);
    for (mark, span) in
        fields.flat_map(|field| &field.keys.given).filter(|(mark, _)| mark.is_edge_mark())
    {
        errors.at(
            *span,
            format!("the walk does not look at the fields of a `{key}`; remove `{mark}`"),
        );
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
        if key == Key::Region {
            errors.at(
                span,
                "`region` goes on the field of the node that holds this part; move it there",
            );
        } else if !key.suits_part() && key != Key::Variant && !is_implied {
            errors.at(span, fault(key.name()));
            reported.push(key);
        }
    }
    for cost in &case.keys.dimension_costs {
        errors.on(&cost.key, fault(&print::text(&cost.key)));
    }
}
