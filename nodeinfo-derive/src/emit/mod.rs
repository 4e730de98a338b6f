//! Writes the generated code: data and short calls into `nodeinfo::__private`, known there as
//! `__ni`.
//!
//! Checking this code is most of what the macro adds to a build, so each part is left out where a
//! provided method of the runtime crate does the same.

mod checks;
mod child;
mod class;
mod constants;
mod contents;
mod context;
mod dynamic;
mod expression;
mod facts;
mod holdings;
mod mirror;
mod node;
mod shape;
mod walk;

use proc_macro2::TokenStream;
use quote::quote;

use self::child::Child;
use crate::model::Item;

/// `is_broken` says that an error has been reported, which later checks must not echo.
pub fn item(item: &Item, is_broken: bool) -> TokenStream {
    let runtime =
        item.root.keys.crate_path.as_ref().map_or_else(|| quote!(::nodeinfo), |path| quote!(#path));
    let lints = &item.allowed_lints;
    let mut body = class::statics(item, is_broken);
    let child = Child::of(item, is_broken);
    body.extend([
        match &child {
            Some(child) => child.impls(),
            None => [node::layered(item), context::impls(item, is_broken)].into_iter().collect(),
        },
        node::impls(item, is_broken),
        holdings::impls(item, is_broken),
        walk::impls(item, child.as_ref(), is_broken),
        mirror::impls(item, is_broken),
        facts::methods(item),
        checks::all(item, is_broken),
    ]);
    quote! {
        #(#[allow(#lints)])*
        const _: () = {
            use #runtime::__private::scope::*;
            #body
        };
    }
}
