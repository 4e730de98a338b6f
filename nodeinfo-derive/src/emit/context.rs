//! The impls by which a context reaches the closures. The runtime crate's `pricing::context`
//! explains them.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Type;

use super::dynamic::{self, Asked};
use super::node::implements_regions;
use super::shape::{self, Extra};
use crate::model::{Field, Item};
use crate::syntax::lifetimes::{self, Named};
use crate::syntax::types;

pub fn impls(item: &Item, is_broken: bool) -> TokenStream {
    match &item.root.keys.context {
        Some(context) => own_context(item, context),
        None if item.is_part() => TokenStream::new(),
        None => any_context(item, is_broken),
    }
}

/// The closures on the node, and the provider on the context.
fn own_context(item: &Item, written: &Type) -> TokenStream {
    let node = &item.self_type;
    let Named { ty: context, lifetimes } = lifetimes::name_elided(written, &item.generics, node);

    // Method lookup cannot tell whether a generic field takes the context, so that takes a bound.
    let generic = shape::generic_inners(item).filter(|(field, _)| !is_dyn(field));
    let mut bounds = shape::node_bounds(item);
    bounds.extend(generic.map(|(_, ty)| quote!(#ty: __ni::CostWith<#context>)));
    let mut extra = Extra { lifetimes, parameters: Vec::new(), bounds };
    let for_nested = implements_regions(item).then(|| {
        quote! {
            fn __for_nested(&self, __ask: &mut dyn __ni::FnMut(&dyn __ni::AnyProvider)) {
                __ni::nested_in_context::<#node>(self, __ask);
            }
        }
    });
    let provider = quote! {
        #for_nested

        #[inline(always)]
        fn __count(&self, __name: &__ni::str, __node: &#node) -> __ni::Count {
            <#node as __ni::CostWith<#context>>::__quantity_with(__node, self, __name)
                .unwrap_or(__ni::Count::Missing)
        }

        #[inline(always)]
        fn __follows_attributes(&self) -> __ni::bool {
            true
        }
    };
    let name = quote!(__ni::NodeCostProvider<#node>);
    let on_context = shape::implement_for(&context, item, &extra, &name, &provider);
    extra.parameters.push(quote!(AnyFuel));

    let inner = ask_inner(item, |field, value, _| {
        let ask =
            quote!(__ni::InnerNode::<_, #context>::new(#value).__inner_quantity(__context, __name));
        (!is_dyn(field)).then_some(ask)
    });
    let method = method(item, &quote!(__ni::ContextRef<'_, #context>), &inner);
    let name = quote!(__ni::CostWith<#context, AnyFuel, __ni::Own>);
    [shape::implement(item, &extra, &name, &method), on_context].into_iter().collect()
}

/// A type that names no context passes on any that the nodes inside it take.
fn any_context(item: &Item, is_broken: bool) -> TokenStream {
    let has_lifetimes = item.is_enum() && item.generics.lifetimes().next().is_some();
    let mut bounds = shape::node_bounds(item);
    let inner = ask_inner(item, |field, value, position| {
        let ty = &field.ty;
        let bound = if has_lifetimes {
            quote!(__ni::InVariant<AnyContext, AnyFuel, #position>)
        } else {
            quote!(__ni::CostWith<AnyContext, AnyFuel>)
        };
        if is_broken || is_dyn(field) {
            return None;
        }
        if field.recursion.is_some() {
            return Some(
                quote!(<Self as __ni::CostWith<AnyContext, AnyFuel>>::__quantity_with(#value, __context, __name)),
            );
        }
        bounds.push(quote!(#ty: #bound));
        Some(quote!(<#ty as #bound>::__quantity_with(#value, __context, __name)))
    });
    let method =
        if is_broken { TokenStream::new() } else { method(item, &quote!(&AnyContext), &inner) };
    let parameters = vec![quote!(AnyContext: ?__ni::Sized), quote!(AnyFuel)];
    let name = quote!(__ni::CostWith<AnyContext, AnyFuel, __ni::Own>);
    shape::implement(item, &Extra { parameters, bounds, ..Extra::default() }, &name, &method)
}

/// Asks the node inside. `ask` is given its field, a reference to it and the position of its variant,
/// and gives `None` if that node is to be asked without the context.
fn ask_inner(
    item: &Item,
    mut ask: impl FnMut(&Field, &TokenStream, usize) -> Option<TokenStream>,
) -> TokenStream {
    shape::dispatch(item, false, quote!(__ni::None), |case, refs| {
        let field = case.inner()?;
        let value = refs.field(field);
        let asked = ask(field, &value, refs.position);
        Some(asked.unwrap_or_else(|| quote!(__ni::NodeInfo::__quantity(#value, __name))))
    })
}

fn method(item: &Item, context: &TokenStream, inner: &TokenStream) -> TokenStream {
    let body = match dynamic::quantity_body(item, Asked::InContext, inner) {
        Some(body) => body,
        None if item.cases().iter().any(|case| case.inner().is_some()) => inner.clone(),
        None => return TokenStream::new(),
    };
    // A call would take the registers of an interpreter's loop.
    quote! {
        #[inline(always)]
        fn __quantity_with(&self, __context: #context, __name: &__ni::str) -> __ni::Option<__ni::Count> {
            #body
        }
    }
}

fn is_dyn(field: &Field) -> bool {
    matches!(types::pointee(&field.ty).ty, Type::TraitObject(_))
}
