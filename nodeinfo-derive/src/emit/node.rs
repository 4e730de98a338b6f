//! The impls of `NodeInfo` and `NodeType`.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use super::dynamic;
use super::shape::{self, Extra, FieldRefs};
use crate::model::{Case, Item};
use crate::syntax::types;

pub fn impls(item: &Item, is_broken: bool) -> TokenStream {
    let extra = Extra { bounds: shape::node_bounds(item), ..Extra::default() };
    let ty = &item.self_type;
    let is_any = is_any(item);

    let header = shape::impl_header(item, &extra, &quote!(__ni::NodeInfo for #ty));
    let methods =
        [layer(item, is_any), layer_mut(item, is_any), summary(item), dynamic::methods(item)];
    let mut impls = quote!(#header { #(#methods)* });
    // After a mistake the type may have been meant to have a class.
    if !item.root.is_transparent() || is_broken {
        let header = shape::impl_header(item, &extra, &quote!(__ni::NodeType for #ty));
        let not_any = (!is_any).then(|| {
            quote!(
                const __IS_ANY: __ni::bool = false;
            )
        });
        impls.extend(quote!(#header { const TYPE: &'static __ni::NodeClass = &__CLASS; #not_any }));
    }
    impls
}

/// Whether `self` can be given out as `dyn Any`.
fn is_any(item: &Item) -> bool {
    let may_be_unsized =
        item.root.fields.last().is_some_and(|last| types::may_be_unsized(&last.ty, &item.generics));
    types::are_static(&item.generics) && !may_be_unsized
}

/// A method of the case's inner field, and that field, as the start of a call.
///
/// Every use names the field's type and one trait, so that a field that is no node gives one error.
fn inner_call<'a>(
    case: &'a Case,
    refs: &mut FieldRefs<'a>,
    [of_parent, of_transparent]: [&str; 2],
    arguments: &TokenStream,
) -> Option<TokenStream> {
    let field = case.inner()?;
    let (owner, method) =
        if case.is_transparent() { ("NodeInfo", of_transparent) } else { ("NodeType", of_parent) };
    let [owner, method] = [owner, method].map(|name| Ident::new(name, Span::call_site()));
    let (ty, value) = (&field.ty, refs.field(field));
    Some(quote!(<#ty as __ni::#owner>::#method(#value, #arguments)))
}

fn layer(item: &Item, is_any: bool) -> TokenStream {
    let inner = |methods, arguments: TokenStream| {
        shape::dispatch(item, false, quote!(__ni::None), |case, refs| {
            inner_call(case, refs, methods, &arguments).filter(|_| is_usable(item, case))
        })
    };
    let body = if is_any && item.root.parent_field().is_some() && is_usable(item, &item.root) {
        inner(["__layer_of_child", ""], quote!(self))
    } else {
        let this = if is_any { quote!(Some(self)) } else { quote!(None) };
        let constructor = if has_fixed_summary(item) { quote!(of::<Self>) } else { quote!(new) };
        let inner = inner(["__as_parent", "__as_inner"], TokenStream::new());
        quote!(__ni::Layer::#constructor(__ni::#this, #inner))
    };
    quote!(#[inline] fn __layer(&self) -> __ni::Layer<'_> { #body })
}

fn layer_mut(item: &Item, is_any: bool) -> TokenStream {
    let inner = shape::dispatch(item, true, quote!(__ni::LayerMut::None), |case, refs| {
        inner_call(case, refs, ["__as_parent_mut", "__as_inner_mut"], &TokenStream::new())
            .filter(|_| is_usable(item, case))
    });
    let body = if is_any {
        quote!(if __wants_this { __ni::LayerMut::This(self) } else { #inner })
    } else {
        inner
    };
    quote!(#[inline] fn __layer_mut(&mut self, __wants_this: __ni::bool) -> __ni::LayerMut<'_> { #body })
}

/// False for a parent that is a type parameter, which has been reported.
fn is_usable(item: &Item, case: &Case) -> bool {
    case.parent_field()
        .is_none_or(|field| !types::is_open(types::pointee(&field.ty).ty, &item.generics))
}

fn has_fixed_summary(item: &Item) -> bool {
    !item.is_enum() && !item.root.is_transparent()
}

/// One `match`, from variant to index; a transparent case asks its field instead.
fn summary(item: &Item) -> TokenStream {
    if has_fixed_summary(item) {
        return TokenStream::new();
    }
    let has_classes = item.cases().iter().any(|case| !case.is_transparent());
    let mut count = 0;
    let mut body = shape::dispatch(item, false, quote!(match *self {}), |case, refs| {
        if !case.is_transparent() {
            count += 1;
            let index = Literal::usize_unsuffixed(count - 1);
            return Some(quote!(#index));
        }
        let mut summary = inner_call(case, refs, ["", "__summary"], &TokenStream::new())?;
        let [cycles, size] = case.keys.costs.each_ref().map(|cost| cost.dynamic.is_some());
        if cycles || size {
            summary = quote!(__ni::Summary::with_dynamic_wrapper(#summary, [#cycles, #size]));
        }
        Some(if has_classes { quote!(return #summary) } else { summary })
    });
    if has_classes {
        body = quote!(__ni::VariantSummaries::<#count>::get(const { &__ni::VariantSummaries::of(&__CLASS) }, #body));
    } else if item.cases().len() > 1 {
        body = quote!(__ni::Summary::read_from_class(#body));
    }
    quote! {
        #[inline(always)]
        fn __summary(&self) -> __ni::Summary {
            #body
        }
    }
}
