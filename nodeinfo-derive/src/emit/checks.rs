//! Calls to the runtime crate's `const` checks, each spanned on the tokens that it would blame.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::{class, shape};
use crate::model::{Case, Item};
use crate::parse::keys::{Key, Site};
use crate::parse::template::Piece;
use crate::parse::value::Constant;
use crate::syntax::types;

/// The end of the block that holds all generated items.
///
/// Each check has a constant to itself, so that one that fails does not hide the next. The last
/// uses the block's own, which spares most structs an item.
pub fn all(item: &Item) -> TokenStream {
    let mut checks = Vec::new();
    for case in item.variants_and_root().filter(|case| !case.is_transparent()) {
        checks.extend(extends(item, case));
        checks.extend(placeholders(case));
        checks.extend(costs(item, case));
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
    let outside = |ty| types::outside_impl(ty, item.name(), &item.generics);
    let (named, held) = (types::pointee(named).ty, types::pointee(&field.ty).ty);
    if types::is_open(held, &item.generics) || types::is_itself(held, item.name()) {
        return None;
    }
    let held = types::with_inferred_arguments(held);
    let (named, held) = (outside(named), outside(&held));
    Some(quote!(__ni::Extends::agrees::<#named, #held>()))
}

fn placeholders(case: &Case) -> impl Iterator<Item = TokenStream> {
    case.keys.template.iter().flat_map(move |template| {
        let inherited = template.placeholders().filter(|piece| !case.can_fill(piece));
        inherited
            .map(move |piece| call("check_placeholder", template.literal.span(), case, Some(piece)))
    })
}

/// Whether an ancestor is `strict` cannot be seen from here, so any class that may lack a cost is checked.
fn costs(item: &Item, case: &Case) -> Option<TokenStream> {
    let declares = |case: &Case, index: usize| {
        let keys = &case.keys.costs[index];
        keys.dynamic.is_some() || keys.fixed.as_ref().is_some_and(Constant::is_surely_set)
    };
    let has_both = (0..2).all(|index| declares(case, index) || declares(&item.root, index));
    let may_be_strict = |case: &Case| case.keys.has(Key::Strict) || case.parent_type().is_some();
    let is_abstract = case.site == Site::Enum || case.keys.has(Key::Abstract);
    let check = match case.parent_field() {
        _ if has_both => return None,
        Some(_) => "check_child",
        None if !is_abstract && (may_be_strict(case) || may_be_strict(&item.root)) => {
            "check_strict"
        }
        None => return None,
    };
    Some(call(check, case.name.span(), case, None))
}

fn call(check: &str, blamed: Span, case: &Case, argument: Option<&Piece>) -> TokenStream {
    let (check, class) = (Ident::new(check, blamed), shape::class_name(case));
    quote_spanned!(blamed=> __ni::#check(&#class, #argument))
}
