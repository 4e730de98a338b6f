//! The method of each fact, which is one `match`.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::Expr;
use syn::spanned::Spanned;

use super::expression::{self, PerNode};
use super::shape;
use crate::model::{Case, Item};
use crate::parse::fact::Fact;
use crate::syntax::tokens;

pub fn methods(item: &Item) -> TokenStream {
    if item.root.keys.facts.is_empty() {
        return TokenStream::new();
    }
    let (ty, (parameters, _, clause)) = (&item.self_type, item.generics.split_for_impl());
    let methods = item.root.keys.facts.iter().map(|fact| method(item, fact));
    quote!(impl #parameters #ty #clause { #(#methods)* })
}

fn method(item: &Item, fact: &Fact) -> TokenStream {
    let Fact { attributes, constness, name, ty, default } = fact;
    let mut arms: Vec<_> = item.cases().iter().filter_map(|case| own_arm(case, fact)).collect();
    if arms.len() < item.cases().len() {
        // With no default, a variant has no value, which has been reported.
        let reported = quote!(_ => ::core::panic!(),);
        arms.push(default.as_ref().map_or(reported, |value| arm(&item.root, value)));
    }
    let node = if arms.is_empty() { quote!(*self) } else { quote!(self) };
    let visibility = &item.visibility;
    quote! {
        #(#attributes)*
        #[inline]
        #[allow(clippy::used_underscore_binding)]
        #visibility #constness fn #name(&self) -> #ty { match #node { #(#arms)* } }
    }
}

/// The arm of a variant that gives a value, or that holds a node to ask.
fn own_arm(case: &Case, fact: &Fact) -> Option<TokenStream> {
    if let Some(value) = case.keys.value_of(fact) {
        return Some(arm(case, value));
    }
    let field = case.inner().filter(|_| case.is_transparent())?;
    // If the node has no such fact, rustc blames the field.
    let span = tokens::ours(field.ty.span());
    let (node, mut name) = (Ident::new("__node", span), fact.name.clone());
    name.set_span(span);
    let pattern = shape::pattern(case, [(field, node.clone())]);
    Some(quote!(#pattern => #node.#name(),))
}

fn arm(case: &Case, value: &Expr) -> TokenStream {
    let PerNode { pattern, prelude, value } = expression::per_node(case, &value.to_token_stream());
    quote!(#pattern => { #prelude #value })
}
