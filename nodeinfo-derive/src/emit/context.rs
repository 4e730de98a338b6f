//! The impls for `context = Type`: the closures on the node, and the provider on the context.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{GenericParam, Lifetime, LifetimeParam, Type, parse_quote};

use super::dynamic;
use super::shape::{self, Extra};
use crate::model::Item;
use crate::syntax::tokens;
use crate::syntax::types;

pub fn impls(item: &Item) -> TokenStream {
    let Some(written) = &item.root.keys.context else { return any_context(item) };
    let node = &item.self_type;
    let (context, lifetimes) = context_type(item, written, node);

    // Method lookup cannot tell whether a generic field names the context, so that takes a bound.
    let is_dyn = |ty: &&Type| matches!(types::pointee(ty).ty, Type::TraitObject(_));
    let generic = shape::generic_inners(item).filter(|ty| !is_dyn(ty));
    let mut bounds = shape::node_bounds(item);
    bounds.extend(generic.map(|ty| quote!(#ty: __ni::CostIn<#context>)));
    let extra = Extra { parameters: lifetimes, bounds };

    let arms = dynamic::cost_arms(item, true);
    let inner = shape::dispatch(item, false, quote!(__ni::None), |case, refs| {
        let field = refs.field(case.inner()?);
        Some(quote!(__ni::Ask(#field, __context).__cost(__metric)))
    });
    let signature = quote!((&self, __context: __ni::ContextRef<'_, #context>, __metric: __ni::Metric) -> __ni::Option<__ni::Cost>);
    let on_node = shape::impl_header(item, &extra, &quote!(__ni::CostIn<#context> for #node));
    let on_context =
        shape::impl_header(item, &extra, &quote!(__ni::NodeCostProvider<#node> for #context));
    quote! {
        #on_node {
            #[inline]
            fn own_cost_in #signature {
                match (self, __metric) { #arms _ => __ni::None }
            }

            #[inline]
            fn inner_cost_in #signature {
                #inner
            }
        }

        #on_context {
            #[inline]
            fn cycles(&self, __node: &#node) -> __ni::NodeCycles {
                __ni::cycles_in(__node, self)
            }

            #[inline]
            fn size(&self, __node: &#node) -> __ni::NodeSize {
                __ni::size_in(__node, self)
            }
        }
    }
}

/// Lets a generic type with no context meet the bound that a wrapper with one puts on it.
fn any_context(item: &Item) -> TokenStream {
    if !types::has_parameters(&item.generics) {
        return TokenStream::new();
    }
    let extra = Extra {
        parameters: vec![parse_quote!(__Cx: ?::core::marker::Sized)],
        bounds: shape::node_bounds(item),
    };
    let node = &item.self_type;
    let header = shape::impl_header(item, &extra, &quote!(__ni::CostIn<__Cx> for #node));
    quote!(#header {})
}

/// The context as an impl can write it several times over, and the lifetimes that this adds.
fn context_type(
    item: &Item,
    mut written: &Type,
    node: &TokenStream,
) -> (TokenStream, Vec<GenericParam>) {
    // Providers are passed by reference anyway.
    while let Type::Reference(reference) = types::bare(written) {
        written = &reference.elem;
    }
    let mut added: Vec<Ident> = Vec::new();
    let context = tokens::rewrite(types::bare(written).to_token_stream(), &mut |place| {
        // The lifetimes that a function type leaves out are its own.
        if place.is_function_parameters() {
            return Some(place.token.to_token_stream());
        }
        let fresh = format_ident!("__context{}", added.len());
        if tokens::is_punct(place.token, '&') && !place.precedes("'") {
            let lifetime = lifetime(&fresh);
            added.push(fresh);
            return Some(quote!(&#lifetime));
        }
        let Some(name) = place.lifetime() else {
            return place.free_name().filter(|name| *name == "Self").map(|_| node.clone());
        };
        let name = if name == "_" { fresh } else { name.clone() };
        let is_declared = item.generics.lifetimes().any(|param| param.lifetime.ident == name);
        if name != "static" && !is_declared && !added.contains(&name) {
            added.push(name.clone());
        }
        Some(name.into_token_stream())
    });
    (
        context,
        added
            .iter()
            .map(|name| GenericParam::Lifetime(LifetimeParam::new(lifetime(name))))
            .collect(),
    )
}

fn lifetime(name: &Ident) -> Lifetime {
    Lifetime { apostrophe: Span::call_site(), ident: name.clone() }
}
