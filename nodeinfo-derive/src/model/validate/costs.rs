//! Rules for costs, formulas and quantities.

use quote::ToTokens;

use crate::errors::Errors;
use crate::model::{Case, Item};
use crate::parse::cost::DimensionValue;
use crate::parse::formula::Formula;
use crate::parse::keys::{BUILT_INS, Key, Site};
use crate::parse::suggest;
use crate::parse::value::{Constant, DimensionName};
use crate::syntax::{generics, tokens};

pub fn constants_are_not_generic(item: &Item, case: &Case, errors: &mut Errors) {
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

pub fn closures_have_a_context(item: &Item, case: &Case, errors: &mut Errors) {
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
        let fault = "only a dynamic cost or a quantity can be a closure; write a plain expression, which sees `self` and the fields";
        errors.on(&closure.tokens, fault);
    }
}

pub fn formula_is_alone(_: &Item, case: &Case, errors: &mut Errors) {
    for (built_in, keys) in BUILT_INS.iter().zip(&case.keys.costs) {
        if let (Some(_), Some(span)) = (&keys.formula, case.keys.span_of(built_in.dynamic_key)) {
            let (key, dynamic_key) = (built_in.key, built_in.dynamic_key);
            errors.at(span, format!("`{key}` is a formula, so it already depends on the node; remove it or `{dynamic_key}`"));
        }
    }
}

pub fn quantities_have_usable_names(_: &Item, case: &Case, errors: &mut Errors) {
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
        let fault = match name.as_str() {
            _ if has_value && given.contains(&name) => "is given twice; remove one",
            _ if name.contains(char::is_uppercase) => {
                "has capitals, which in a formula mark a constant; rename it"
            }
            "declared" | "unknown" | "ignored" | "unset" => {
                "has a meaning of its own in a model's formula; rename it"
            }
            _ => "",
        };
        if !fault.is_empty() {
            errors.at(span, format!("the quantity `{name}` {fault}"));
        }
        given.extend(has_value.then_some(name));
    }
}

pub fn default_quantities_hide_no_field(item: &Item, case: &Case, errors: &mut Errors) {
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
pub fn formulas_name_quantities(item: &Item, case: &Case, errors: &mut Errors) {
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
