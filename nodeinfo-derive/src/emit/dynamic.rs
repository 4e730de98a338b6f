//! The methods that evaluate a layer's own expressions: costs, quantities, usage types and
//! properties.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::expression::{self, Conversion, PerNode};
use super::figures::quantity_key;
use super::shape;
use crate::model::{Case, Item};
use crate::parse::keys::{BUILT_INS, Key, Site};
use crate::syntax::tokens;

pub fn methods(item: &Item) -> TokenStream {
    let (costs, quantities) = (cost_arms(item, false), quantity_arms(item, false));
    let own_cost = (!costs.is_empty()).then(|| {
        quote! {
            #[inline]
            fn __own_cost(&self, __which: __ni::BuiltIn) -> __ni::Option<__ni::Estimate> {
                match (self, __which) { #costs _ => __ni::None }
            }
        }
    });
    let own_quantity = (!quantities.is_empty()).then(|| {
        quote! {
            #[inline]
            fn __own_quantity(&self, __key: __ni::QuantityKey) -> __ni::Option<__ni::Count> {
                match (self, __key) { #quantities _ => __ni::None }
            }
        }
    });
    [own_cost, own_quantity, own_usages(item), own_properties(item)].into_iter().flatten().collect()
}

/// A `match` arm on `(self, which)` for each dynamic cost, a variant's before its enum's.
///
/// Closures are evaluated `in_context`, and plain expressions without, so each is emitted once.
pub fn cost_arms(item: &Item, in_context: bool) -> TokenStream {
    let mut arms = TokenStream::new();
    for case in item.variants_and_root() {
        for (built_in, keys) in BUILT_INS.iter().zip(&case.keys.costs) {
            let which = || Ident::new(built_in.variant, Span::call_site());
            let Some(dynamic) = &keys.dynamic else {
                // The enum's cost is not for a variant that takes nothing from its enum.
                if item.root.keys.costs[built_in.index].dynamic.is_some()
                    && case.site == Site::Variant
                    && !case.inherits_from_enum()
                {
                    let (pattern, which) = (shape::pattern(case, []), which());
                    arms.extend(quote!((#pattern, __ni::BuiltIn::#which) => __ni::None,));
                }
                continue;
            };
            let (which, unit) = (which(), Ident::new(built_in.unit, Span::call_site()));
            // A wrapper's `UNSET` asks its field; a class's means the class's own cost.
            let answer =
                if case.is_transparent() { quote!(Estimate::declared) } else { quote!(Some) };
            let (mut pattern, mut body) =
                (shape::pattern(case, []), quote!(__ni::#answer(__ni::Estimate::UNSET)));
            if dynamic.is_closure == in_context {
                let conversion = Conversion {
                    convert: quote!(cost::<__ni::#unit>),
                    catch: quote!(cost_or_unset),
                };
                let PerNode { pattern: binding, prelude, value } =
                    expression::converted(case, dynamic, &conversion);
                (pattern, body) = (binding, quote!(#prelude __ni::#answer(#value)));
            } else if in_context {
                body = quote!(__ni::NodeInfo::__own_cost(self, __which));
            }
            arms.extend(quote!((#pattern, __ni::BuiltIn::#which) => { #body }));
        }
    }
    arms
}

/// The same on `(self, key)`, for each quantity that has a value here.
pub fn quantity_arms(item: &Item, in_context: bool) -> TokenStream {
    let mut arms = TokenStream::new();
    let without_context = || quote!(__ni::NodeInfo::__own_quantity(self, __key));
    for case in item.variants_and_root().filter(|case| case.gives_quantities()) {
        for field in case.quantity_fields() {
            let binding = Ident::new("__field", tokens::ours(field.ty.span()));
            let count = quote!(__ni::Some(__ni::Dynamic::count(#binding)));
            let pattern = shape::pattern(case, [(field, binding)]);
            let key = quantity_key(&field.variable());
            let body = if in_context { without_context() } else { count };
            arms.extend(quote!((#pattern, #key) => #body,));
        }
        for (name, dynamic) in &case.keys.quantities {
            let Some(dynamic) = dynamic else { continue };
            let (mut pattern, mut body) =
                (shape::pattern(case, []), quote!(__ni::Some(__ni::Count(__ni::None))));
            if dynamic.is_closure == in_context {
                let conversion =
                    Conversion { convert: quote!(count), catch: quote!(count_or_unknown) };
                let PerNode { pattern: binding, prelude, value } =
                    expression::converted(case, dynamic, &conversion);
                (pattern, body) = (binding, quote!(#prelude __ni::Some(#value)));
            } else if in_context {
                body = without_context();
            }
            let key = quantity_key(&tokens::text(name));
            arms.extend(quote!((#pattern, #key) => { #body }));
        }
    }
    arms
}

fn own_usages(item: &Item) -> Option<TokenStream> {
    let arm = |case: &Case| {
        let usages = case.keys.dynamic_usages.as_ref().filter(|usages| !usages.is_closure)?;
        let PerNode { pattern, prelude, value } = expression::per_node(case, &usages.tokens);
        Some(quote!(#pattern => { #prelude __ni::Dynamic::usages(#value) }))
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
            let PerNode { pattern, prelude, value } = expression::per_node(case, &value.tokens);
            let shown = show(case, index, &quote!(&(#value)), name.span());
            quote!(if let #pattern = self { #prelude #shown })
        });
    statements.collect()
}

/// `blamed` is where rustc points if the value is neither `Display` nor `Debug`.
fn show(case: &Case, index: usize, value: &TokenStream, blamed: Span) -> TokenStream {
    let (class, span) = (shape::class_name(case), tokens::ours(blamed));
    quote_spanned!(span=> __ni::Property::new(&#class, #index, #value).show_in_label(__visit);)
}
