//! The methods that evaluate a layer's own expressions: costs, usage types and properties.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::expression::{self, PerNode};
use super::shape;
use crate::model::{Case, Item};
use crate::parse::keys::{Key, METRICS};
use crate::syntax::tokens;

pub fn methods(item: &Item) -> TokenStream {
    [own_cost(item), own_usages(item), own_properties(item)].into_iter().flatten().collect()
}

/// A `match` arm on `(self, metric)` for each dynamic cost, a variant's before its enum's.
///
/// Closures are evaluated `in_context`, and plain expressions without, so each is emitted once.
pub fn cost_arms(item: &Item, in_context: bool) -> TokenStream {
    let mut arms = TokenStream::new();
    for case in item.variants_and_root() {
        for (metric, keys) in METRICS.iter().zip(&case.keys.costs) {
            let Some(dynamic) = &keys.dynamic else { continue };
            let [variant, unit] =
                [metric.variant, metric.unit].map(|name| Ident::new(name, Span::call_site()));
            let PerNode { pattern, imports, value } = expression::per_node(case, &dynamic.tokens);
            // A wrapper's `UNSET` asks its field; a class's means the class's own cost.
            let answer = if case.is_transparent() { quote!(Cost::declared) } else { quote!(Some) };
            let cost =
                |value| quote!(#imports __ni::#answer(__ni::Dynamic::cost::<__ni::#unit>(#value)));
            let body = match (dynamic.is_closure, in_context) {
                (false, false) => cost(value),
                (false, true) => quote!(__ni::NodeInfo::__own_cost(self, __metric)),
                (true, false) => quote!(__ni::#answer(__ni::Cost::UNSET)),
                (true, true) => cost(quote!(__ni::apply(__context, #value))),
            };
            arms.extend(quote!((#pattern, __ni::Metric::#variant) => { #body }));
        }
    }
    arms
}

fn own_cost(item: &Item) -> Option<TokenStream> {
    let arms = cost_arms(item, false);
    (!arms.is_empty()).then(|| {
        quote! {
            #[inline]
            fn __own_cost(&self, __metric: __ni::Metric) -> __ni::Option<__ni::Cost> {
                match (self, __metric) { #arms _ => __ni::None }
            }
        }
    })
}

fn own_usages(item: &Item) -> Option<TokenStream> {
    let arm = |case: &Case| {
        let usages = case.keys.dynamic_usages.as_ref().filter(|usages| !usages.is_closure)?;
        let PerNode { pattern, imports, value } = expression::per_node(case, &usages.tokens);
        Some(quote!(#pattern => { #imports __ni::Dynamic::usages(#value) }))
    };
    let of_variants: TokenStream = item.variants.iter().flatten().filter_map(arm).collect();
    let matches = [Some(of_variants).filter(|arms| !arms.is_empty()), arm(&item.root)];
    let matches = matches
        .into_iter()
        .flatten()
        .map(|arms| quote!(match self { #arms _ => __ni::InputTypes::EMPTY }));
    let body = matches.reduce(|first, second| quote!(__ni::Dynamic::both(#first, #second)))?;
    Some(quote! {
        #[inline]
        fn __own_usages(&self) -> __ni::InputTypes {
            #body
        }
    })
}

fn own_properties(item: &Item) -> Option<TokenStream> {
    let stored = shape::dispatch(item, false, TokenStream::new(), |case, refs| {
        let fields =
            case.listed_fields().enumerate().filter(|(_, field)| field.keys.has(Key::Property));
        let mut shown: TokenStream = fields
            .map(|(index, field)| show(case, index, &refs.field(field), field.ty.span()))
            .collect();
        shown.extend(computed_properties(case));
        Some(shown).filter(|shown| !shown.is_empty())
    });
    let of_enum = if item.is_enum() { computed_properties(&item.root) } else { TokenStream::new() };
    (!stored.is_empty() || !of_enum.is_empty()).then(|| {
        quote! {
            #[inline]
            fn __own_properties(&self, __visit: &mut __ni::PropertyVisitor<'_>) {
                #of_enum
                #stored
            }
        }
    })
}

fn computed_properties(case: &Case) -> TokenStream {
    let indexed = case.keys.properties.iter().zip(case.listed_fields().count()..);
    let statements =
        indexed.filter(|((_, value), _)| !value.is_closure).map(|((name, value), index)| {
            let PerNode { pattern, imports, value } = expression::per_node(case, &value.tokens);
            let shown = show(case, index, &quote!(&(#value)), name.span());
            quote!(if let #pattern = self { #imports #shown })
        });
    statements.collect()
}

/// `blamed` is where rustc points if the value is neither `Display` nor `Debug`.
fn show(case: &Case, index: usize, value: &TokenStream, blamed: Span) -> TokenStream {
    let (class, span) = (shape::class_name(case), tokens::ours(blamed));
    quote_spanned!(span=> __ni::Property::new(&#class, #index, #value).__show(__visit);)
}
