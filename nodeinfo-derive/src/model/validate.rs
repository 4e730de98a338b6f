//! The rules that involve several keys. Each is a function, and `check` calls them all.

use proc_macro2::Ident;
use quote::ToTokens;

use super::handles::Handles;
use super::route::Route;
use super::{Case, Field, Item};
use crate::errors::Errors;
use crate::parse::cost::DimensionValue;
use crate::parse::formula::Formula;
use crate::parse::keys::{BUILT_INS, BuiltIn, Key, Site};
use crate::parse::suggest;
use crate::parse::template::Piece;
use crate::parse::value::{Constant, DimensionName, Fact};
use crate::syntax::{generics, print, tokens, types};

const RULES: &[fn(&Item, &Case, &mut Errors)] = &[
    one_inner_field,
    marks_agree,
    transparent_has_no_class,
    variant_keeps_its_enums_usages,
    parent_is_one_class,
    constants_are_not_generic,
    fixed_costs_read_no_field,
    closures_have_a_context,
    formula_is_alone,
    quantities_have_usable_names,
    default_quantities_hide_no_field,
    formulas_name_quantities,
    region_holds_nodes,
    bodies_are_marked,
    each_variant_has_a_value,
    properties_have_distinct_names,
    placeholders_name_something,
    listed_handles_are_static,
    patterns_have_a_type,
    fields_have_bindings,
];

pub fn check(item: &Item, errors: &mut Errors) {
    let part_rules: &[fn(&Item, &Case, &mut Errors)] =
        &[part_has_only_edges, marks_agree, container_names_its_handles, listed_handles_are_static];
    let rules = if item.is_part() { part_rules } else { RULES };
    for case in [&item.root].into_iter().chain(item.variants.iter().flatten()) {
        for rule in rules {
            rule(item, case, errors);
        }
    }
}

fn one_inner_field(_: &Item, case: &Case, errors: &mut Errors) {
    let keys = case.fields.iter().flat_map(|field| &field.keys.given);
    let mut marks = keys.filter(|(key, _)| matches!(key, Key::Parent | Key::Transparent));
    let Some((first, _)) = marks.next() else { return };
    for (key, span) in marks {
        let message = match (first, key) {
            (Key::Parent, Key::Parent) => "can have only one parent",
            (Key::Transparent, Key::Transparent) => "can stand for only one `transparent` field",
            _ => "cannot both be `transparent` and have a `parent`",
        };
        errors.at(*span, format!("`{}` {message}; remove one mark", case.name));
    }
}

fn transparent_has_no_class(_: &Item, case: &Case, errors: &mut Errors) {
    let is_transparent_enum = case.site == Site::Enum && case.keys.has(Key::Transparent);
    if !case.is_transparent() && !is_transparent_enum {
        return;
    }
    let name = &case.name;
    let message = |key: &str, or_else: &str| {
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
            let is_cost =
                BUILT_INS.iter().any(|built_in| key == built_in.key || key == built_in.dynamic_key);
            let or_else = ", or give a `quantity(..)` here for a formula there to charge for";
            errors.at(span, message(key.name(), if is_cost { or_else } else { "" }));
        }
    }
    for cost in &case.keys.dimension_costs {
        errors.on(&cost.key, message(&print::text(&cost.key), ""));
    }
}

fn variant_keeps_its_enums_usages(item: &Item, case: &Case, errors: &mut Errors) {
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

fn parent_is_one_class(item: &Item, case: &Case, errors: &mut Errors) {
    let generics = &item.generics;
    let is_open = |field: &&Field| generics::is_open(types::pointee(&field.ty).ty, generics);
    if let Some(field) = case.parent_field().filter(is_open) {
        let message = "a class has one parent for all instantiations, so that cannot be a type parameter; \
                     mark the field `transparent` to take its class";
        errors.on(&field.ty, message);
    } else if let Some(parent) = case.parent_type() {
        let parameter = generics::parameter_in(parent, generics);
        if case.site != Site::Variant && types::is_itself(types::pointee(parent).ty, item.name()) {
            errors.on(
                parent,
                format!("`{}` cannot be its own parent; name another class", case.name),
            );
        } else if let Some(parameter) = parameter {
            let message =
                format!("a class is a `static`, so its parent cannot depend on `{parameter}`");
            if case.keys.extends.is_some() {
                errors.on(
                    parameter,
                    format!("{message}; give any one instantiation, such as `u8` for a type"),
                );
            } else {
                let advice =
                    "add any one instantiation beside `parent`, as in `extends = Base<u8>`";
                errors.missing(parent, format!("{message}; {advice}"));
            }
        }
    }
}

fn marks_agree(item: &Item, case: &Case, errors: &mut Errors) {
    for field in &case.fields {
        let find =
            |keys: &[Key]| field.keys.given.iter().copied().find(|(key, _)| keys.contains(key));
        if let Some((inner, _)) = field.inner_mark() {
            if let Some((key, span)) =
                find(&[Key::Input, Key::Successor, Key::Output, Key::Each, Key::Skip])
            {
                let message = format!(
                    "a `{inner}` field brings its own edges, and is none itself; remove `{key}`"
                );
                errors.at(span, message);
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
fn listed_handles_are_static(item: &Item, case: &Case, errors: &mut Errors) {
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

fn container_names_its_handles(item: &Item, case: &Case, errors: &mut Errors) {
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
    let (all, matcher): (Vec<_>, _) = (handles.all().collect(), item.matcher());
    if all.is_empty() {
        let message = format!(
            "`{key}` needs to know the handles; add `inputs = ..`, `successors = ..` or `handles = [..]`"
        );
        errors.missing(Ident::new(key.name(), span), message);
    } else if let Some(index) = (0..all.len())
        .find(|&index| all[..index].iter().any(|other| matcher.is_like(all[index], other)))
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

fn part_has_only_edges(item: &Item, case: &Case, errors: &mut Errors) {
    let message = |key: &str| {
        format!(
            "`{}` is a `part`, which has edges and nothing else; remove `{key}`, or remove `part` to make it a node",
            item.name()
        )
    };
    let mut reported = Vec::new();
    for &(key, span) in
        case.keys.given.iter().chain(case.fields.iter().flat_map(|field| &field.keys.given))
    {
        // Some keys on a type imply the same on a field, which is no second error.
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
            errors.at(span, message(key.name()));
            reported.push(key);
        }
    }
    for cost in &case.keys.dimension_costs {
        errors.on(&cost.key, message(&print::text(&cost.key)));
    }
}

fn region_holds_nodes(item: &Item, case: &Case, errors: &mut Errors) {
    for field in &case.fields {
        let Some(span) = field.keys.span_of(Key::Region) else { continue };
        let has_no_node =
            |route: &Route| !route.any(&|step| matches!(step, Route::Part(_) | Route::Nested));
        let mut parts = field.route.iter().flat_map(Route::parts);
        let parameter = parts.find(|ty| generics::is_bare_parameter(ty, &item.generics));
        let other =
            [Key::Parent, Key::Transparent, Key::Skip].into_iter().find(|key| field.keys.has(*key));
        if let Some(other) = other {
            errors.at(span, format!("a `{other}` field cannot be a region; remove one of the two"));
        } else if field.route.as_ref().is_some_and(has_no_node) {
            let message =
                "this field is marked `region`, but holds only handles or data; remove the mark";
            errors.at(span, message);
        } else if let Some(parameter) = parameter {
            let message = format!(
                "a region cannot hold the parameter `{}`, which may be a part or a node; name the \
                 type of the nested nodes, or hold them as `Box<dyn NodeInfo>`",
                print::text(parameter)
            );
            errors.on(parameter, message);
        }
    }
}

/// A body that is not marked would cost nothing in a sum.
fn bodies_are_marked(item: &Item, case: &Case, errors: &mut Errors) {
    let needs_costs = item.root.keys.dimensions.as_ref().is_none_or(|all| !all.is_empty());
    for field in case.fields.iter().filter(|field| needs_costs && is_unmarked_body(item, field)) {
        let message = format!(
            "this field holds another `{}`, which a sum of costs would leave out; mark it `region` to count it, \
             `input` if it is an operand, or `skip`",
            item.name()
        );
        errors.missing(&field.ty, message);
    }
}

fn is_unmarked_body(item: &Item, field: &Field) -> bool {
    let (matcher, own) = (item.matcher(), types::named(item.name()));
    let mut handles = item.handles.iter().flat_map(Handles::all);
    field.inner_mark().is_none()
        && !field.keys.has(Key::Region)
        && !field.keys.has(Key::Skip)
        && types::with_descendants(&field.ty).any(|ty| types::is_itself(ty, item.name()))
        && !handles
            .any(|handle| matcher.mentions(handle, &own) && matcher.mentions(&field.ty, handle))
}

fn fixed_costs_read_no_field(item: &Item, case: &Case, errors: &mut Errors) {
    for (BuiltIn { key, dynamic_key, .. }, keys) in BUILT_INS.iter().zip(&case.keys.costs) {
        let Some(Constant::Expression(written)) = &keys.fixed else { continue };
        if let Some(name) = item.field_named_in(written) {
            let message = format!(
                "`{key}` is a constant here, so it cannot read the field `{name}`; move this to \
                 `{dynamic_key}`, or write a formula, as in `{key} = 1 * count, quantity(count = ..)`"
            );
            errors.on(name, message);
        }
    }
}

fn constants_are_not_generic(item: &Item, case: &Case, errors: &mut Errors) {
    if !generics::has_parameters(&item.generics) {
        return;
    }
    let keys = &case.keys;
    let mut constants: Vec<&dyn ToTokens> = Vec::new();
    let costs = keys.costs.iter().filter_map(|cost| cost.fixed.as_ref());
    let inputs = case.fields.iter().filter_map(|field| field.keys.input_type.as_ref());
    for constant in costs.chain(keys.usages.iter().flatten()).chain(inputs) {
        if let Constant::Expression(tokens) = constant {
            constants.push(tokens);
        }
    }
    let texts =
        keys.costs.iter().filter_map(|cost| cost.rationale.as_ref()).chain(&keys.short_name);
    for tokens in texts.chain(keys.formulas().flat_map(Formula::constants)) {
        constants.push(tokens);
    }
    for cost in &keys.dimension_costs {
        constants.push(&cost.key);
        if let DimensionValue::Expression(tokens) = &cost.value {
            constants.push(tokens);
        }
    }
    for (key, text) in &keys.rationales {
        constants.extend([key as &dyn ToTokens, text]);
    }
    for name in keys.dimensions.iter().flatten() {
        if let DimensionName::Constant(path) = name {
            constants.push(path);
        }
    }
    for parameter in
        constants.iter().filter_map(|tokens| generics::parameter_in(tokens, &item.generics))
    {
        errors.on(&parameter, format!(
            "`{}` has one class for all its instantiations, which cannot depend on `{parameter}`; \
             only a `dynamic_..` key, a `quantity` or a computed `property` can",
            item.name()
        ));
    }
}

fn closures_have_a_context(item: &Item, case: &Case, errors: &mut Errors) {
    let costs = case.keys.costs.iter().filter_map(|cost| cost.dynamic.as_ref());
    let costs = costs.chain(case.keys.quantities.iter().filter_map(|(_, value)| value.as_ref()));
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
        let message = "only a dynamic cost or a quantity can be a closure; write a plain expression, which sees `self` and the fields";
        errors.on(&closure.tokens, message);
    }
}

fn formula_is_alone(_: &Item, case: &Case, errors: &mut Errors) {
    for (built_in, keys) in BUILT_INS.iter().zip(&case.keys.costs) {
        if let (Some(_), Some(span)) = (&keys.formula, case.keys.span_of(built_in.dynamic_key)) {
            let (key, dynamic_key) = (built_in.key, built_in.dynamic_key);
            errors.at(span, format!("`{key}` is a formula, so it already depends on the node; remove it or `{dynamic_key}`"));
        }
    }
}

fn quantities_have_usable_names(_: &Item, case: &Case, errors: &mut Errors) {
    let of_fields = case
        .quantity_fields()
        .filter_map(|field| Some((field.variable(), field.keys.span_of(Key::Quantity)?, true)));
    let of_keys = case
        .keys
        .quantities
        .iter()
        .map(|(name, value)| (tokens::text(name), name.span(), value.is_some()));
    let mut given = Vec::new();
    for (name, span, has_value) in of_fields.chain(of_keys) {
        let message = match name.as_str() {
            _ if has_value && given.contains(&name) => "is given twice; remove one",
            _ if name.contains(char::is_uppercase) => {
                "has capitals, which in a formula mark a constant; rename it"
            }
            "declared" | "unknown" | "ignored" | "unset" => {
                "has a meaning of its own in a model's formula; rename it"
            }
            _ => "",
        };
        if !message.is_empty() {
            errors.at(span, format!("the quantity `{name}` {message}"));
        }
        given.extend(has_value.then_some(name));
    }
}

fn default_quantities_hide_no_field(item: &Item, case: &Case, errors: &mut Errors) {
    if case.site != Site::Enum {
        return;
    }
    for (name, variant) in item.default_quantities() {
        let (name, owner) = (tokens::text(name), item.name());
        if let Some(field) = variant.fields.iter().find(|field| field.variable() == name) {
            errors.missing(&field.member, format!(
                "`{owner}` computes `{name}` for all its variants, which would hide this field; mark it \
                 `#[node_info(quantity)]`, or write `quantity({name} = ..)` on the variant"
            ));
        }
    }
}

/// Where there are ancestors to look in, the runtime crate checks this instead.
fn formulas_name_quantities(item: &Item, case: &Case, errors: &mut Errors) {
    if item.has_outside_ancestors(case) || case.is_transparent() {
        return;
    }
    for name in item.unresolved_quantities(case) {
        let text = tokens::text(name);
        let mut candidates = item.visible_quantities(case);
        candidates.extend(case.fields.iter().map(crate::model::Field::variable));
        let otherwise = if text == "declared" {
            "only a model's formula can name it, so write the whole cost here".into()
        } else {
            format!(
                "add a field of that name, or `quantity({text} = ..)`; a constant is in capitals"
            )
        };
        let advice = suggest::or_else(&text, candidates, &otherwise);
        errors.missing(name, format!("`{}` has no quantity `{text}`{advice}", case.name));
    }
}

fn each_variant_has_a_value(item: &Item, case: &Case, errors: &mut Errors) {
    if case.site != Site::Variant || case.is_transparent() {
        return;
    }
    // The method of a conditional fact reports what is missing, if it is compiled.
    let is_needed = |fact: &&Fact| fact.default.is_none() && !fact.is_conditional();
    let needed = item.root.keys.facts.iter().filter(is_needed);
    let missing: Vec<&Fact> = needed.filter(|fact| case.keys.value_of(fact).is_none()).collect();
    if !missing.is_empty() {
        errors.missing(&case.name, missing_facts(item, case, &missing));
    }
}

/// The message for a variant that gives no value for those facts.
pub fn missing_facts(item: &Item, case: &Case, facts: &[&Fact]) -> String {
    let names: Vec<String> = facts.iter().map(|fact| print::text(&fact.name)).collect();
    format!(
        "`{}::{}` does not say its `{}`; add `#[node_info({} = ..)]`",
        item.name(),
        case.name,
        names.join("` or its `"),
        names.join(" = .., ")
    )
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

fn patterns_have_a_type(item: &Item, case: &Case, errors: &mut Errors) {
    let is_first = || {
        let first = item.cases().iter().find(|variant| variant.keys.pattern.is_some());
        first.is_some_and(|first| std::ptr::eq(first, case))
    };
    let Some(pattern) = &case.keys.pattern else { return };
    if !item.root.keys.has(Key::FromType) && is_first() {
        let message =
            format!("a pattern needs a type to match; add `from = Type` to `{}`", item.name());
        errors.missing(pattern.written(), message);
    }
}

fn fields_have_bindings(_: &Item, case: &Case, errors: &mut Errors) {
    let Some(pattern) = &case.keys.pattern else { return };
    for name in case.fields.iter().map(crate::model::Field::variable) {
        if pattern.binding(&name).is_none() {
            errors.on(pattern.written(), format!(
                "`{}` takes its field from a binding named `{name}`, and this pattern has none; add it, as in `Call {{ {name}, .. }}` or `{name} @ _`",
                case.name
            ));
        }
    }
}
