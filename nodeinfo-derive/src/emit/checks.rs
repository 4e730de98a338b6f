//! Calls to the runtime crate's `const` checks, each spanned on the tokens that it would blame.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use super::{class, holdings, shape};
use crate::model::{Case, Item};
use crate::parse::keys::Key;
use crate::syntax::{generics, tokens, types};

/// The end of the block that holds all generated items.
///
/// Each check has a constant to itself, so that one that fails does not hide the next. The last
/// uses the block's own, which spares most structs an item.
pub fn all(item: &Item, is_broken: bool) -> TokenStream {
    let mut checks = Vec::new();
    for case in item.variants_and_root().filter(|case| !case.is_transparent() && !item.is_part()) {
        checks.extend(extends(item, case));
        checks.extend(placeholders(case));
        checks.extend(costs(item, case));
        if !is_broken {
            checks.extend(quantities(item, case));
            checks.extend(distinct_dimensions(case));
        }
    }
    if !is_broken {
        checks.extend(hidden_quantities(item));
    }
    let last = checks.pop();
    quote!(#(const _: () = #checks;)* #last)
}

fn extends(item: &Item, case: &Case) -> Option<TokenStream> {
    let named =
        case.keys.extends.as_deref().filter(|_| class::parent_type(item, case).is_some())?;
    let Some(field) = case.parent_field() else {
        return Some(call("check_extends", named.span(), case, None));
    };
    let outside = |ty| generics::outside_impl(ty, item.name(), &item.generics);
    let (named, held) = (types::pointee(named).ty, types::pointee(&field.ty).ty);
    if generics::is_open(held, &item.generics) || types::is_itself(held, item.name()) {
        return None;
    }
    // Before Rust 1.89, `_` cannot stand for a const argument.
    let held = types::without_arguments(held).map_or_else(
        || {
            let held = outside(held);
            quote!(<#held>)
        },
        ToTokens::into_token_stream,
    );
    let (agrees, named) = (Ident::new("agrees", named.span()), outside(named));
    Some(quote!({ use __ni::AsParent as _; #held::__AS_PARENT.#agrees::<#named>() }))
}

fn placeholders(case: &Case) -> impl Iterator<Item = TokenStream> {
    case.keys.template.iter().flat_map(move |template| {
        let inherited = template.placeholders().filter(|piece| !case.can_fill(piece));
        inherited
            .map(move |piece| call("check_placeholder", template.literal.span(), case, Some(piece)))
    })
}

fn quantities(item: &Item, case: &Case) -> Vec<TokenStream> {
    let check = |name: &Ident| call("check_quantity", name.span(), case, Some(&tokens::text(name)));
    item.unresolved_quantities(case).into_iter().map(check).collect()
}

/// An enum's computed quantity must not hide one that the node in a variant has.
fn hidden_quantities(item: &Item) -> Vec<TokenStream> {
    let mut checks = Vec::new();
    for (name, variant) in item.default_quantities() {
        let Some(field) = variant.inner().filter(|field| field.recursion.is_none()) else {
            continue;
        };
        let Some(ty) = holdings::any_instantiation(item, &field.ty) else { continue };
        let (class, span) = (holdings::class_of(&ty, &field.ty), variant.name.span());
        let (variant, name) = (tokens::text(&variant.name), tokens::text(name));
        checks.push(quote_spanned!(span=> __ni::check_not_hidden(#variant, #class, #name)));
    }
    checks
}

/// Two constants may be one dimension.
fn distinct_dimensions(case: &Case) -> Option<TokenStream> {
    let costs = case.keys.dimension_costs.iter().map(|cost| &cost.key).enumerate();
    let rationales =
        (case.keys.dimension_costs.len()..).zip(case.keys.rationales.iter().map(|(key, _)| key));
    let check =
        |(index, key): (usize, &syn::Path)| call("check_distinct", key.span(), case, Some(&index));
    let checks: Vec<_> = costs.skip(1).chain(rationales.skip(1)).map(check).collect();
    (!checks.is_empty()).then(|| quote!({ #(#checks;)* }))
}

/// Any class that does not name dimensions is checked as it is built. Whether an ancestor is `strict`
/// cannot be seen from here.
fn costs(item: &Item, case: &Case) -> Option<TokenStream> {
    let is_strict = case.keys.has(Key::Strict) || item.root.keys.has(Key::Strict);
    let needs_check =
        class::names_dimensions(item, case) && (is_strict || item.has_outside_ancestors(case));
    needs_check.then(|| call("check_costs", case.name.span(), case, None))
}

fn call(check: &str, blamed: Span, case: &Case, argument: Option<&dyn ToTokens>) -> TokenStream {
    let (check, class) = (Ident::new(check, blamed), shape::class_name(case));
    quote_spanned!(blamed=> __ni::#check(&#class, #argument))
}
