//! The `From` impl of an enum that mirrors another type: one `match`, with an arm for each variant.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

use super::shape::{self, Extra};
use crate::model::{Case, Field, Item};
use crate::syntax::lifetimes::{self, Named};
use crate::syntax::{generics, tokens, types};

pub fn impls(item: &Item, is_broken: bool) -> TokenStream {
    let Some(written) = &item.root.keys.mirrored else { return TokenStream::new() };
    let mirror = &item.self_type;
    let Named { ty: source, mut lifetimes } =
        lifetimes::name_elided(written, &item.generics, mirror);
    lifetimes.push(quote!('__from));
    let extra = Extra { lifetimes, parameters: Vec::new(), bounds: bounds(item, &source) };

    // After an error a pattern may be missing, which rustc would report again.
    let body = if is_broken {
        quote!(loop {})
    } else {
        let arms = item.cases().iter().map(|variant| arm(item, variant, written));
        let value = Ident::new("self", tokens::ours(written.span()));
        quote!(match #value { #(#arms)* })
    };
    let classify = quote!(__ni::Classify<'__from, #mirror>);
    let method = quote! {
        // A capitalized name inside a pattern is a binding too, where a variant was meant.
        #[deny(unreachable_patterns, non_snake_case)]
        #[inline]
        fn classify(&'__from self) -> #mirror { #body }
    };
    let on_source = shape::implement_for(&source, item, &extra, &classify, &method);
    let method = quote! {
        #[inline]
        fn from(__value: __ni::ContextRef<'__from, #source>) -> Self {
            <#source as #classify>::classify(__value)
        }
    };
    let from = quote!(__ni::From<__ni::ContextRef<'__from, #source>>);
    [on_source, shape::implement(item, &extra, &from, &method)].into_iter().collect()
}

/// The borrow outlives the enum's lifetimes that the source does not name.
fn bounds(item: &Item, source: &TokenStream) -> Vec<TokenStream> {
    let mut named = Vec::new();
    tokens::for_each(source.clone(), &mut |place| named.extend(place.lifetime().cloned()));
    let own = item.generics.lifetimes().map(|param| &param.lifetime);
    let mut bounds: Vec<_> = own
        .filter(|lifetime| !named.contains(&lifetime.ident))
        .map(|lifetime| quote!('__from: #lifetime))
        .collect();
    for field in
        item.cases().iter().flat_map(|case| &case.fields).filter(|field| !is_borrowed(field))
    {
        let ty = &field.ty;
        bounds.extend(generics::parameter_in(ty, &item.generics).map(|_| quote!(#ty: __ni::Clone)));
    }
    bounds
}

fn arm(item: &Item, variant: &Case, source: &Type) -> TokenStream {
    let binding = |(index, field): (usize, &Field)| {
        let written =
            variant.keys.pattern.as_ref().and_then(|pattern| pattern.binding(&field.variable()));
        written.unwrap_or_else(|| {
            format_ident!("__field{index}", span = Span::call_site().located_at(field.ty.span()))
        })
    };
    let bindings: Vec<Ident> = variant.fields.iter().enumerate().map(binding).collect();
    let members: Vec<_> = variant.fields.iter().map(shape::member).collect();
    let pattern = if let Some(pattern) = &variant.keys.pattern {
        let (guard, pattern) = (pattern.guard.iter(), pattern.for_reference(source));
        quote!(#pattern #(if #guard)*)
    } else {
        let name = &variant.name;
        quote_spanned!(name.span()=> Self::#name { #(#members: #bindings,)* .. })
    };
    let values = variant.fields.iter().zip(&bindings).map(|(field, binding)| {
        if is_borrowed(field) {
            quote!(#binding)
        } else {
            quote_spanned!(tokens::ours(field.ty.span())=> __ni::Clone::clone(#binding))
        }
    });
    let (owner, name) = (tokens::adopt(item.name()), tokens::adopt(&variant.name));
    quote!(#pattern => #owner::#name { #(#members: #values),* },)
}

fn is_borrowed(field: &Field) -> bool {
    matches!(types::bare(&field.ty), Type::Reference(_))
}
