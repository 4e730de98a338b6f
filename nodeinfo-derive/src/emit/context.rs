//! The impls for `context = Type`: the closures on the node, and the provider on the context.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Type, parse_quote};

use super::dynamic;
use super::shape::{self, Extra};
use crate::model::Item;
use crate::syntax::lifetimes::{self, Named};
use crate::syntax::{generics, types};

pub fn impls(item: &Item) -> TokenStream {
    let Some(written) = &item.root.keys.context else { return any_context(item) };
    let node = &item.self_type;
    let Named { ty: context, parameters } = lifetimes::name_elided(written, &item.generics, node);

    // Method lookup cannot tell whether a generic field names the context, so that takes a bound.
    let generic = shape::generic_inners(item)
        .filter(|(field, _)| !matches!(types::pointee(&field.ty).ty, Type::TraitObject(_)));
    let mut bounds = shape::node_bounds(item);
    bounds.extend(generic.map(|(_, ty)| quote!(#ty: __ni::CostWith<#context>)));
    let extra = Extra { parameters, bounds };

    let methods = methods(item, &context);
    let on_node = shape::impl_header(item, &extra, &quote!(__ni::CostWith<#context> for #node));
    let on_context =
        shape::impl_header(item, &extra, &quote!(__ni::NodeCostProvider<#node> for #context));
    quote! {
        #on_node { #methods }

        #on_context {
            #[inline]
            fn cycles(&self, __node: &#node) -> __ni::NodeCycles {
                __ni::cycles_with(__node, self)
            }

            #[inline]
            fn size(&self, __node: &#node) -> __ni::NodeSize {
                __ni::size_with(__node, self)
            }

            #[inline]
            fn node_quantity(&self, __name: &__ni::str, __node: &#node) -> __ni::Option<__ni::u64> {
                __ni::CostWith::<#context>::quantity_with(__node, self, __ni::QuantityName::new(__name).key)
            }

            #[inline(always)]
            fn __quantity(&self, __name: __ni::QuantityName<'_>, __node: &#node) -> __ni::Option<__ni::u64> {
                __ni::CostWith::<#context>::quantity_with(__node, self, __name.key)
            }

            #[inline(always)]
            fn __follows_attributes(&self) -> __ni::bool {
                true
            }
        }
    }
}

/// Those methods of `CostWith` whose provided ones will not do.
fn methods(item: &Item, context: &TokenStream) -> TokenStream {
    let mut methods = TokenStream::new();
    let parameters = quote!(&self, __context: __ni::ContextRef<'_, #context>);
    let (costs, quantities) = (dynamic::cost_arms(item, true), dynamic::quantity_arms(item, true));
    if !costs.is_empty() {
        methods.extend(quote! {
            #[inline]
            fn own_cost_with(#parameters, __which: __ni::BuiltIn) -> __ni::Option<__ni::Estimate> {
                match (self, __which) { #costs _ => __ni::None }
            }
        });
    }
    if !quantities.is_empty() {
        methods.extend(quote! {
            #[inline]
            fn own_quantity_with(#parameters, __key: __ni::QuantityKey) -> __ni::Option<__ni::Count> {
                match (self, __key) { #quantities _ => __ni::None }
            }
        });
    }
    if item.cases().iter().any(|case| case.inner().is_some()) {
        let inner = shape::dispatch(item, false, quote!(__ni::None), |case, refs| {
            let field = refs.field(case.inner()?);
            Some(quote!(__ni::Ask::<_, #context>::new(#field).__in_context()))
        });
        methods.extend(quote! {
            #[inline]
            fn inner_with_context(&self) -> __ni::Option<&dyn __ni::CostWith<#context>> { #inner }
        });
    }
    methods
}

/// Lets a generic type with no context meet the bound that a wrapper with one puts on it.
fn any_context(item: &Item) -> TokenStream {
    if !generics::has_parameters(&item.generics) {
        return TokenStream::new();
    }
    let extra = Extra {
        parameters: vec![parse_quote!(__Cx: ?::core::marker::Sized)],
        bounds: shape::node_bounds(item),
    };
    let node = &item.self_type;
    let header = shape::impl_header(item, &extra, &quote!(__ni::CostWith<__Cx> for #node));
    quote!(#header {})
}
