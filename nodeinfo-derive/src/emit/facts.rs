//! The method of each fact, which is one `match`.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::{Error, Expr};

use super::expression::{self, PerNode};
use super::shape;
use crate::model::{Case, Item, validate};
use crate::parse::value::Fact;
use crate::syntax::{tokens, types};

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
        arms.push(
            default
                .as_ref()
                .map_or_else(|| missing_arm(item, fact), |value| arm(&item.root, value)),
        );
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
    // Method lookup would stop at a pointer, if a trait gave that a method of the same name.
    let stars = (0..=types::pointee(&field.ty).depth).map(|_| quote!(*));
    Some(quote!(#pattern => (&#(#stars)* #node).#name(),))
}

fn arm(case: &Case, value: &Expr) -> TokenStream {
    let PerNode { pattern, prelude, value } = expression::per_node(case, &value.to_token_stream());
    quote!(#pattern => { #prelude #value })
}

/// The arm of the variants that have no value. Those of a fact with no `cfg` have been reported.
fn missing_arm(item: &Item, fact: &Fact) -> TokenStream {
    let unreported = |case: &&Case| fact.is_conditional() && own_arm(case, fact).is_none();
    let errors = item.cases().iter().filter(unreported).map(|case| {
        Error::new_spanned(&case.name, validate::missing_facts(item, case, &[fact]))
            .into_compile_error()
    });
    quote!(_ => { #(#errors)* ::core::panic!() })
}
