//! The methods that evaluate a layer's own expressions: costs, quantities, usage types and
//! properties.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::expression::PerNode;
use super::{expression, shape};
use crate::model::{Case, Item};
use crate::parse::keys::{BUILT_INS, Key, Site};
use crate::parse::value::Dynamic;
use crate::syntax::tokens;

pub fn methods(item: &Item) -> TokenStream {
    let inner = || quote!(<Self as __ni::Layered>::__layer(self).inner_quantity(__name));
    let body = item.has_quantities().then(|| quantity_body(item, Asked::WithoutContext, &inner()));
    let quantity = body.flatten().map(|body| {
        quote! {
            #[inline]
            fn __quantity(&self, __name: &__ni::str) -> __ni::Option<__ni::Count> { #body }
        }
    });
    [quantity, own_usages(item), own_properties(item)].into_iter().flatten().collect()
}

/// Closures are evaluated in the context, and plain expressions without, so each is emitted once.
#[derive(Clone, Copy, PartialEq)]
pub enum Asked {
    WithoutContext,
    InContext,
}

/// The `match` that gives the quantity or dynamic cost `__name`, a variant's before its enum's.
/// `inner` asks the node inside. `None` if the type has none of its own.
pub fn quantity_body(item: &Item, asked: Asked, inner: &TokenStream) -> Option<TokenStream> {
    let mut arms = TokenStream::new();
    let without_context = || quote!(__ni::NodeInfo::__quantity(self, __name));
    let arm = |case: &Case, name: &str, dynamic: &Dynamic, method: TokenStream| {
        if dynamic.is_closure == (asked == Asked::InContext) {
            let PerNode { pattern, prelude, value } = expression::counted(case, dynamic, &method);
            return quote!((#pattern, #name) => { #prelude __ni::Some(#value) });
        }
        let pattern = shape::pattern(case, []);
        let body = if dynamic.is_closure {
            quote!(__ni::Some(__ni::Count::NeedsContext))
        } else {
            without_context()
        };
        quote!((#pattern, #name) => #body,)
    };
    for case in item.variants_and_root() {
        for (built_in, keys) in BUILT_INS.iter().zip(&case.keys.costs) {
            let (Some(dynamic), unit) = (&keys.dynamic, built_in.unit) else { continue };
            let (name, unit) = (format!("~{}", built_in.key), Ident::new(unit, Span::call_site()));
            // The enum's cost is not for a variant that takes nothing from its enum.
            let others = item
                .cases()
                .iter()
                .filter(|variant| case.site == Site::Enum && !variant.inherits_from_enum());
            let others: Vec<_> = others.map(|variant| shape::pattern(variant, [])).collect();
            if !others.is_empty() {
                arms.extend(quote!((#(#others)|*, #name) => #inner,));
            }
            arms.extend(arm(case, &name, dynamic, quote!(cost::<__ni::#unit>)));
        }
        for field in case.quantity_fields() {
            let binding = Ident::new("__field", tokens::ours(field.ty.span()));
            let body = match asked {
                Asked::WithoutContext => quote!(__ni::Some(__ni::Dynamic::count(#binding))),
                Asked::InContext => without_context(),
            };
            let (pattern, name) = (shape::pattern(case, [(field, binding)]), field.variable());
            arms.extend(quote!((#pattern, #name) => #body,));
        }
        for (name, dynamic) in &case.keys.quantities {
            let (name, Some(dynamic)) = (tokens::text(name), dynamic) else { continue };
            let own = arm(case, &name, dynamic, quote!(count));
            // An enum's quantity is a default. Where no constant can tell that a held node has its
            // own, as behind `dyn`, that one must still win.
            arms.extend(if case.site == Site::Enum && item.cases().iter().any(|variant| variant.inner().is_some()) {
                quote!((_, #name) => __ni::Option::or_else(#inner, || match (self, __name) { #own _ => __ni::None }),)
            } else {
                own
            });
        }
    }
    (!arms.is_empty()).then(|| quote!(match (self, __name) { #arms _ => #inner }))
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
