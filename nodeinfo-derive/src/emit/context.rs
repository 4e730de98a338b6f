//! The impls for `context = Type`: the closures on the node, and the provider on the context.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{GenericParam, Lifetime, LifetimeParam, Type};

use super::dynamic;
use super::shape::{self, Extra};
use crate::ast::{Case, Item};
use crate::{tokens, types};

pub fn impls(item: &Item) -> TokenStream {
    let Some(written) = &item.root.keys.context else { return TokenStream::new() };
    let node = shape::self_type(item);
    let (context, lifetimes) = context_type(item, written, &node);

    let inners = item.cases().iter().filter(|case| case.is_transparent()).filter_map(Case::inner);
    let open = inners
        .map(|field| &field.ty)
        .filter(|ty| types::is_open(types::pointee(ty).ty, &item.generics));
    let mut bounds = shape::node_bounds(item);
    bounds.extend(open.map(|ty| quote!(#ty: __ni::CostIn<#context>)));
    let extra = Extra { parameters: lifetimes, bounds };

    let arms = dynamic::cost_arms(item, |_, dynamic, value| {
        if dynamic.is_closure {
            Ok(quote!(__ni::apply(__context, #value)))
        } else {
            Err(quote!(__ni::NodeInfo::__own_cost(self, __metric)))
        }
    });
    let inner = shape::dispatch(item, false, quote!(__ni::None), |case, access| {
        let field = access.field(case.inner()?);
        Some(quote!(__ni::Ask(#field, __context).cost(__metric)))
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
