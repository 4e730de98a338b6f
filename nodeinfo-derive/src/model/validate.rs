//! The rules that involve several keys.

use proc_macro2::Span;
use quote::ToTokens;

use crate::errors::Errors;
use crate::model::{Case, Field, Item};
use crate::parse::keys::{Key, METRICS, Site};
use crate::parse::suggest;
use crate::parse::template::Piece;
use crate::parse::value::Constant;
use crate::syntax::tokens;
use crate::syntax::types;

const RULES: &[fn(&Item, &Case, &mut Errors)] = &[
    one_inner_field,
    marks_agree,
    transparent_has_no_class,
    variant_keeps_what_its_enum_declares,
    parent_is_one_class,
    constants_are_not_generic,
    closures_have_a_context,
    properties_have_distinct_names,
    placeholders_name_something,
];

pub fn check(item: &Item, errors: &mut Errors) {
    for case in [&item.root].into_iter().chain(item.variants.iter().flatten()) {
        for rule in RULES {
            rule(item, case, errors);
        }
    }
}

fn one_inner_field(_: &Item, case: &Case, errors: &mut Errors) {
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

fn marks_agree(_: &Item, case: &Case, errors: &mut Errors) {
    for field in &case.fields {
        let find =
            |keys: &[Key]| field.keys.given.iter().copied().find(|(key, _)| keys.contains(key));
        if let Some((inner, _)) = field.inner_mark() {
            if let Some((key, span)) = find(&[Key::Input, Key::Successor, Key::Each, Key::Skip]) {
                let fault = format!(
                    "a `{inner}` field brings its own edges, and is none itself; remove `{key}`"
                );
                errors.at(span, fault);
            }
        } else if let Some(span) = field.keys.span_of(Key::Skip) {
            if let Some((key, _)) = find(&[Key::Input, Key::Successor, Key::Each]) {
                errors.at(
                    span,
                    format!(
                        "`skip` says that this is no edge, but `{key}` that it is one; remove one"
                    ),
                );
            }
        } else if let Some(span) = field.keys.span_of(Key::Each)
            && !field.is_edge()
        {
            errors.missing(
                word(Key::Each, span),
                "`each` is for an edge; add `input` or `successor` beside it",
            );
        }
    }
}

fn transparent_has_no_class(_: &Item, case: &Case, errors: &mut Errors) {
    let is_transparent_enum = case.site == Site::Enum && case.keys.has(Key::Transparent);
    if !case.is_transparent() && !is_transparent_enum {
        return;
    }
    for &(key, span) in &case.keys.given {
        let name = &case.name;
        if is_transparent_enum
            && (key.is_cost_or_usage() || key.needs_class() && key != Key::Abstract)
        {
            errors.at(span, format!("`{key}` would be lost, since every variant of `{name}` is `transparent`; move it to the types that they hold"));
        } else if !is_transparent_enum && key.needs_class() {
            let dynamic = METRICS.iter().find(|metric| metric.key == key);
            let or_else = dynamic
                .map_or(String::new(), |metric| format!(", or write `{}`", metric.dynamic_key));
            errors.at(span, format!("`{name}` is `transparent`, so it has no class for `{key}`; move it to the field's type{or_else}"));
        }
    }
}

fn variant_keeps_what_its_enum_declares(item: &Item, case: &Case, errors: &mut Errors) {
    if case.site != Site::Variant || item.root.keys.has(Key::Transparent) {
        return;
    }
    let extends = case.keys.span_of(Key::Extends).map(|span| (Key::Extends, span));
    let declared = item.root.keys.given.iter().find(|(key, _)| key.is_cost_or_usage());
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

fn parent_is_one_class(item: &Item, case: &Case, errors: &mut Errors) {
    let generics = &item.generics;
    if let Some(field) = case.parent_field()
        && types::is_open(types::pointee(&field.ty).ty, generics)
    {
        let fault = "a class has one parent for all instantiations, so that cannot be a type parameter; \
                     mark the field `transparent` to take its class";
        errors.on(&field.ty, fault);
    } else if let Some(parent) = case.parent_type() {
        let parameter = types::parameter_in(parent, generics);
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

fn constants_are_not_generic(item: &Item, case: &Case, errors: &mut Errors) {
    let keys = &case.keys;
    let costs = keys.costs.iter().filter_map(|cost| cost.fixed.as_ref());
    let inputs = case.fields.iter().filter_map(|field| field.keys.input_type.as_ref());
    let constants = costs.chain(keys.usages.iter().flatten()).chain(inputs).filter_map(
        |constant| match constant {
            Constant::Expression(tokens) => Some(tokens),
            _ => None,
        },
    );
    let texts =
        keys.costs.iter().filter_map(|cost| cost.rationale.as_ref()).chain(&keys.short_name);
    for parameter in
        constants.chain(texts).filter_map(|tokens| types::parameter_in(tokens, &item.generics))
    {
        errors.on(&parameter, format!(
            "`{}` has one class for all its instantiations, which cannot depend on `{parameter}`; \
             only a `dynamic_..` key or a computed `property` can",
            item.name()
        ));
    }
}

fn closures_have_a_context(item: &Item, case: &Case, errors: &mut Errors) {
    let costs = case.keys.costs.iter().filter_map(|cost| cost.dynamic.as_ref());
    for closure in costs.filter(|cost| cost.is_closure && !item.root.keys.has(Key::Context)) {
        errors.missing(&closure.tokens, format!(
            "a closure is called with the context, and `{}` has none; add `context = Type` to it, or \
             write a plain expression, which sees `self` and the fields",
            item.name()
        ));
    }
    let others =
        case.keys.properties.iter().map(|(_, value)| value).chain(&case.keys.dynamic_usages);
    for closure in others.filter(|value| value.is_closure) {
        let fault = "only a dynamic cost can be a closure; write a plain expression, which sees `self` and the fields";
        errors.on(&closure.tokens, fault);
    }
}

fn properties_have_distinct_names(_: &Item, case: &Case, errors: &mut Errors) {
    let stored = case.fields.iter().filter(|field| field.keys.has(Key::Property));
    let mut names: Vec<String> = stored.map(|field| field.name.clone()).collect();
    for (name, _) in &case.keys.properties {
        let text = tokens::text(name);
        if names.contains(&text) {
            errors.on(name, format!("`{}` already has a property `{text}`; rename one", case.name));
        }
        names.push(text);
    }
}

/// Where there are ancestors to look in, the runtime crate checks this instead.
fn placeholders_name_something(item: &Item, case: &Case, errors: &mut Errors) {
    let Some(template) = &case.keys.template else { return };
    if case.is_transparent() || case.parent_type().or(item.root.parent_type()).is_some() {
        return;
    }
    for piece in
        template.placeholders().filter(|piece| !case.can_fill(piece) && !item.root.can_fill(piece))
    {
        let name = piece.text();
        let (kind, otherwise) = match piece {
            Piece::Input(_) => ("input", "mark that field `#[node_info(input)]`".to_string()),
            _ => (
                "field or property",
                format!("add one, or compute it with `property({name} = ..)`"),
            ),
        };
        let mut candidates = case.names_for(piece);
        if let Piece::Property(_) = piece {
            candidates.extend(case.fields.iter().map(|field| field.name.clone()));
        }
        let advice = suggest::or_else(name, candidates, &otherwise);
        errors
            .missing(&template.literal, format!("`{}` has no {kind} `{name}`{advice}", case.name));
    }
}

fn word(key: Key, span: Span) -> impl ToTokens {
    proc_macro2::Ident::new(key.name(), span)
}
