//! What only some classes declare, as the runtime crate's `Detail`s.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::{expression, figures, holdings, shape};
use crate::model::route::Route;
use crate::model::{Case, Item};
use crate::parse::keys::{BUILT_INS, Key, Site};
use crate::parse::template::Piece;
use crate::syntax::{print, tokens};

/// The costs in the user's dimensions come first, and then their rationales: `checks` counts on it.
pub fn all(item: &Item, case: &Case, is_broken: bool) -> Vec<TokenStream> {
    let mut details = Vec::new();
    costs(&mut details, item, case);
    family(&mut details, item, case, is_broken);
    labels(&mut details, item, case);
    if cfg!(feature = "registry") {
        source(&mut details, case);
        details.extend((case.site != Site::Variant && !is_broken).then(|| entered(item)).flatten());
    }
    details
}

/// Whether the class may have, or need, a cost in a dimension of the user's.
pub fn name_dimensions(item: &Item, case: &Case) -> bool {
    !case.keys.dimension_costs.is_empty()
        || case.keys.dimensions.is_some()
        || needs_its_enum(item, case)
}

/// Whether the case is a variant with a parent of its own, whose enum may list dimensions.
fn needs_its_enum(item: &Item, case: &Case) -> bool {
    case.site == Site::Variant
        && (item.root.keys.has(Key::Dimensions) || item.root.keys.has(Key::Extends))
        && case.parent_type().is_some()
}

fn costs(details: &mut Vec<TokenStream>, item: &Item, case: &Case) {
    let keys = &case.keys;
    let rationale = |dimension: TokenStream, text| {
        let text = expression::constant(item, text)?;
        Some(quote!(__ni::Detail::Rationale(#dimension, #text)))
    };
    for cost in &keys.dimension_costs {
        details.extend(figures::dimension_cost(item, cost));
    }
    for (key, text) in &keys.rationales {
        details.extend(figures::key(item, key).and_then(|dimension| rationale(dimension, text)));
    }
    for (built_in, keys) in BUILT_INS.iter().zip(&keys.costs) {
        if let Some(formula) = &keys.formula {
            details.extend(figures::formula(item, &figures::built_in_dimension(built_in), formula));
        }
        if let Some(text) = &keys.rationale {
            details.extend(rationale(figures::built_in_dimension(built_in), text));
        }
    }
    if let Some(names) = &keys.dimensions {
        let dimensions = names.iter().filter_map(|name| figures::dimension(item, name));
        details.push(quote!(__ni::Detail::Dimensions(&[#(#dimensions),*])));
    }
    let quantities = case.quantity_names();
    if !quantities.is_empty() {
        details.push(quote!(__ni::Detail::Quantities(&[#(#quantities),*])));
    }
    let from_elsewhere = case.quantities_from_elsewhere();
    if !from_elsewhere.is_empty() {
        details.push(quote!(__ni::Detail::QuantitiesFromElsewhere(&[#(#from_elsewhere),*])));
    }
}

fn family(details: &mut Vec<TokenStream>, item: &Item, case: &Case, is_broken: bool) {
    if case.site == Site::Enum && !item.is_part() {
        let classes = item.cases().iter().filter(|it| !it.is_transparent()).map(shape::class_name);
        details.push(quote!(__ni::Detail::Variants(&[#(&#classes),*])));
    }
    if needs_its_enum(item, case) {
        details.push(quote!(__ni::Detail::VariantOf(&Class_of_type)));
    }
    if case.site != Site::Variant {
        details.extend(holdings::detail(item, is_broken));
    }
}

fn labels(details: &mut Vec<TokenStream>, item: &Item, case: &Case) {
    if let Some(name) = case.keys.short_name.as_ref().and_then(|it| expression::constant(item, it))
    {
        details.push(quote!(__ni::Detail::ShortName(#name)));
    }
    if let Some(template) = &case.keys.template {
        let (text, pieces) = (template.literal.value(), &template.pieces);
        details.push(quote!(__ni::Detail::NameTemplate(#text, &[#(#pieces),*])));
    }
    if let Some(types) = &case.keys.usages {
        let types = types.iter().filter_map(|ty| figures::constant(item, ty));
        details.push(quote!(__ni::Detail::Usages { 0: &[#(#types),*] }));
    }
}

/// What only the sweep and the table read.
fn source(details: &mut Vec<TokenStream>, case: &Case) {
    let mut expression = |key: &str, tokens| {
        let text = print::text(tokens);
        details.push(quote!(__ni::Detail::Expression(#key, #text)));
    };
    for (built_in, keys) in BUILT_INS.iter().zip(&case.keys.costs) {
        if let Some(dynamic) = &keys.dynamic {
            expression(built_in.dynamic_key.name(), &dynamic.tokens);
        }
    }
    for (name, value) in &case.keys.quantities {
        if let Some(value) = value {
            expression(&tokens::text(name), &value.tokens);
        }
    }
}

/// The fields through which the type may reach itself, for the sweep to follow.
fn entered(item: &Item) -> Option<TokenStream> {
    let mut statements = TokenStream::new();
    for case in item.cases() {
        for (_, field, route) in case.routed_fields() {
            let name = format!("{}.{}", tokens::text(&case.name), field.name);
            let is_region = field.keys.has(Key::Region);
            route.for_each(&mut |step| {
                let Route::Part(ty) = step else { return };
                let Some(ty) = holdings::any_instantiation(item, ty) else { return };
                statements.extend(quote! {
                    __list(__ni::EnteredField {
                        name: #name,
                        is_region: #is_region,
                        class: __ni::ClassOf::<#ty>::OWN.or(__ni::ClassOf::<#ty>::STAND_IN.0),
                    });
                });
            });
        }
    }
    (!statements.is_empty()).then(|| quote!(__ni::Detail::Entered(|__list| { #statements })))
}

/// The pieces as the runtime's `Piece`s.
impl ToTokens for Piece {
    fn to_tokens(&self, output: &mut TokenStream) {
        output.extend(match self {
            Self::Text(text) => quote!(__ni::Piece::Text(#text)),
            Self::Input(name) => quote!(__ni::Piece::Input(#name)),
            Self::Property(name) => quote!(__ni::Piece::Property(#name)),
        });
    }
}
