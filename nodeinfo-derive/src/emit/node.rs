//! The impls of `NodeInfo` and of `NodeType` or `StandIn`.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use super::shape::{Extra, FieldRefs};
use super::{dynamic, shape};
use crate::model::route::{Kind, Route};
use crate::model::{Case, Item};
use crate::parse::value::DimensionName;
use crate::syntax::{generics, tokens, types};

pub fn impls(item: &Item, is_broken: bool) -> TokenStream {
    let extra = Extra { bounds: shape::node_bounds(item), ..Extra::default() };
    let implement = |name, items| shape::implement(item, &extra, &name, &items);
    let as_any = AsAny::of(item);

    let methods = [
        tables(item),
        row(item),
        nested(item, is_broken),
        type_class(item),
        dynamic::methods(item),
    ];
    let mut impls = implement(quote!(__ni::NodeInfo), methods.into_iter().collect());
    let has_class = !item.root.is_transparent() && !item.is_part();
    if !has_class {
        let kind = if item.is_part() { quote!(Part) } else { quote!(Wrapper) };
        let items = quote!(type Kind = __ni::#kind; const CLASS: &'static __ni::NodeClass = &Class_of_type;);
        impls.extend(shape::implement(item, &Extra::default(), &quote!(__ni::StandIn), &items));
    }
    // After an error the type may have been meant to have a class.
    if has_class || is_broken {
        impls.extend([implement(quote!(__ni::NodeType), constants(item, as_any))]);
    }
    if implements_regions(item) {
        impls.extend(implement(quote!(__ni::Regions), TokenStream::new()));
    }
    if has_class && item.is_enum() && item.cases().iter().all(|case| case.fields.is_empty()) {
        let names = item.cases().iter().map(|case| tokens::adopt(&case.name));
        let values = quote!(const VALUES: &'static [Self] = &[#(Self::#names {}),*];);
        impls.extend(implement(quote!(__ni::Fieldless), values));
    }
    impls
}

/// Whether the type may have nested nodes, and can tell those of its own type.
pub fn implements_regions(item: &Item) -> bool {
    (item.has_regions() || item.holds_nodes()) && AsAny::of(item) == AsAny::Always
}

/// The items of `NodeType`.
fn constants(item: &Item, as_any: AsAny) -> TokenStream {
    let mut constants = quote!(
        const TYPE: &'static __ni::NodeClass = &Class_of_type;
    );
    if as_any == AsAny::Never {
        constants.extend(quote!(
            const __IS_ANY: __ni::bool = false;
        ));
    }
    if let Some(count) = item.variants.as_ref().map(Vec::len) {
        constants.extend(quote!(const __POSITIONS: __ni::usize = #count;));
    }
    if item.holds_nodes() {
        let held = held_variants(item);
        constants.extend(quote! {
            const __HELD_VARIANTS: &'static [__ni::HeldVariant] = &[#held];
            const __HOLDINGS: __ni::Holdings = <Self as __ni::Holder>::holdings;
        });
    }
    constants
}

/// The impls of `Shaped` and `Layered`, for a type that is no `Child`.
pub fn layered(item: &Item) -> TokenStream {
    let extra = Extra { bounds: shape::node_bounds(item), ..Extra::default() };
    let as_any = AsAny::of(item);
    let methods = [layer(item, as_any), layer_mut(item, as_any), held(item)].into_iter().collect();
    let shape = quote!(
        type Shape = __ni::Own;
    );
    let impls = [
        shape::implement(item, &Extra::default(), &quote!(__ni::Shaped), &shape),
        shape::implement(item, &extra, &quote!(__ni::Layered<__ni::Own>), &methods),
    ];
    impls.into_iter().collect()
}

/// Whether `self` can be given out as `dyn Any`.
#[derive(Clone, Copy, PartialEq)]
pub enum AsAny {
    Always,
    /// Its last field may be unsized, which rustc must be asked.
    IfSized,
    Never,
}

impl AsAny {
    pub fn of(item: &Item) -> Self {
        if item.is_part() || !generics::are_static(&item.generics) {
            return Self::Never;
        }
        // Asking adds a tenth to a struct's build time. A node or a handle is sized, so need not
        // be.
        let Some(last) = item.root.fields.last().filter(|field| field.inner_mark().is_none())
        else {
            return Self::Always;
        };
        let is_edge =
            matches!(last.route, Some(Route::Handle { kind: Kind::Input | Kind::Successor, .. }));
        match types::is_sized(&last.ty) {
            _ if generics::is_relaxed_parameter(&last.ty, &item.generics) => Self::Never,
            Some(false) => Self::Never,
            // Nested nodes are told by their type, so one that has them must be sized.
            None if !is_edge && !item.has_regions() => Self::IfSized,
            _ => Self::Always,
        }
    }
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
    let (owner, method) = if case.is_transparent() {
        ("Transparent", of_transparent)
    } else {
        ("NodeType", of_parent)
    };
    let [owner, method] = [owner, method].map(|name| Ident::new(name, Span::call_site()));
    let (ty, value) = (&field.ty, refs.field(field));
    Some(quote!(<#ty as __ni::#owner>::#method(#value, #arguments)))
}

fn layer(item: &Item, as_any: AsAny) -> TokenStream {
    let inner = shape::dispatch(item, false, quote!(__ni::None), |case, refs| {
        inner_call(case, refs, ["__as_parent", "__as_inner"], &TokenStream::new())
            .filter(|_| is_usable(item, case))
    });
    let this = match as_any {
        AsAny::Always => quote!(Some(self)),
        AsAny::IfSized => quote!(MaybeSized::<Self>::LOOKUP.__as_any(self)),
        AsAny::Never => quote!(None),
    };
    let constructor = if has_fixed_summary(item) { quote!(of::<Self>) } else { quote!(new) };
    let body = quote!(__ni::Layer::#constructor(__ni::#this, #inner));
    quote!(#[inline] fn __layer(&self) -> __ni::Layer<'_> { #body })
}

fn layer_mut(item: &Item, as_any: AsAny) -> TokenStream {
    let inner = shape::dispatch(item, true, quote!(__ni::LayerMut::None), |case, refs| {
        inner_call(case, refs, ["__as_parent_mut", "__as_inner_mut"], &TokenStream::new())
            .filter(|_| is_usable(item, case))
    });
    let body = match as_any {
        AsAny::Always => quote!(if __wants_this { __ni::LayerMut::This(self) } else { #inner }),
        AsAny::IfSized => {
            quote!(if __wants_this { __ni::MaybeSized::<Self>::LOOKUP.__as_any_mut(self) } else { #inner })
        }
        AsAny::Never => inner,
    };
    quote!(#[inline] fn __layer_mut(&mut self, __wants_this: __ni::bool) -> __ni::LayerMut<'_> { #body })
}

/// False for a parent that is a type parameter, which has been reported.
fn is_usable(item: &Item, case: &Case) -> bool {
    case.parent_field()
        .is_none_or(|field| !generics::is_open(types::pointee(&field.ty).ty, &item.generics))
}

fn has_fixed_summary(item: &Item) -> bool {
    !item.is_enum() && !item.root.is_transparent() && !item.is_part()
}

/// The methods that read the type's constant tables, by the position of the variant.
fn tables(item: &Item) -> TokenStream {
    let summary = |body| quote!(#[inline(always)] fn __summary(&self) -> __ni::Summary { #body });
    if item.is_part() {
        return summary(quote!(__ni::Summary::of(&Class_of_type)));
    }
    let held_summary = || {
        shape::dispatch(item, false, quote!(__ni::Summary::of(&Class_of_type)), |case, refs| {
            let case = case.is_transparent().then_some(case)?;
            inner_call(case, refs, ["", "__summary"], &TokenStream::new())
        })
    };
    if item.root.is_transparent() {
        let inner = shape::dispatch(item, false, TokenStream::new(), |case, refs| {
            inner_call(case, refs, ["", "__tabled_cost"], &quote!(__dimension))
        });
        return [summary(held_summary()), tabled_cost(&inner)].into_iter().collect();
    }

    let (mut methods, count) = (TokenStream::new(), item.cases().len());
    let columns = dimension_count(item);
    if !item.is_enum() && columns == 0 {
        return methods;
    }
    let held = if item.holds_nodes() {
        quote!(<Self as __ni::NodeType>::__HELD_VARIANTS)
    } else {
        quote!(&[])
    };
    let position = quote!(__ni::NodeInfo::__position(self));
    if item.is_enum() {
        let arms = shape::dispatch(item, false, quote!(match *self {}), |_, refs| {
            let position = Literal::usize_unsuffixed(refs.position);
            Some(quote!(#position))
        });
        let table = quote!(const { &__ni::VariantSummaries::<#count>::of(&Class_of_type, #held) });
        methods.extend(quote!(#[inline(always)] fn __position(&self) -> __ni::usize { #arms }));
        methods.extend(summary(if item.holds_nodes() {
            let ask = held_summary();
            quote!(#table.get_or_else(#position, || #ask))
        } else {
            quote!(#table.get(#position))
        }));
    }
    if columns > 0 {
        let table =
            quote!(const { &__ni::DimensionTable::<#count, #columns>::of(&Class_of_type, #held) });
        methods.extend(tabled_cost(&quote!(#table.get(__dimension, #position))));
    }
    methods
}

/// The link is followed outside the `match`, so that arms which add nothing to it fold away.
fn row(item: &Item) -> TokenStream {
    if !item.holds_nodes() {
        return TokenStream::new();
    }
    let rest = shape::dispatch(item, false, quote!(__next), |case, refs| {
        let case = case.is_transparent().then_some(case)?;
        inner_call(case, refs, ["", "__row"], &quote!(__links, __next))
    });
    quote! {
        #[inline(always)]
        fn __row(&self, __links: __ni::Links<'_>, __first: __ni::usize) -> __ni::usize {
            let __next = __links.follow(__first + __ni::NodeInfo::__position(self));
            #rest
        }
    }
}

/// The provided method serves a struct with a parent, but would ask any other inner node through
/// `dyn`.
fn nested(item: &Item, is_broken: bool) -> TokenStream {
    let has_inner = item.cases().iter().any(|case| case.inner().is_some());
    let body = if is_broken || item.is_part() {
        return TokenStream::new();
    } else if item.has_regions() {
        quote!(__ni::walk_nested(self, __visit))
    } else if has_inner && item.root.parent_field().is_none() {
        shape::dispatch(item, false, TokenStream::new(), |case, refs| {
            inner_call(case, refs, ["__nested_in_parent", "__nested"], &quote!(__visit))
        })
    } else {
        return TokenStream::new();
    };
    quote!(#[inline] fn __nested(&self, __visit: &mut __ni::NestedVisitor<'_>) { #body })
}

fn held(item: &Item) -> TokenStream {
    let held = if item.holds_nodes() {
        quote!(holder(&Class_of_type, <Self as __ni::Holder>::holdings))
    } else {
        quote!(plain(&Class_of_type))
    };
    quote!(#[inline] fn __held() -> __ni::Held { __ni::Held::#held })
}

/// Only `nodeinfo-verify` asks for this, and only of a type whose nodes have other classes.
fn type_class(item: &Item) -> TokenStream {
    if !cfg!(feature = "registry") || has_fixed_summary(item) || item.is_part() {
        return TokenStream::new();
    }
    quote!(
        fn __type_class(&self) -> __ni::Option<&'static __ni::NodeClass> {
            __ni::Some(&Class_of_type)
        }
    )
}

fn tabled_cost(body: &TokenStream) -> TokenStream {
    quote!(#[inline(always)] fn __tabled_cost(&self, __dimension: __ni::Dimension) -> __ni::Cost { #body })
}

/// The position of each transparent variant, and the class of its field's type.
fn held_variants(item: &Item) -> TokenStream {
    let mut held = TokenStream::new();
    for (position, case) in item.cases().iter().enumerate() {
        let Some(field) = case.inner().filter(|_| case.is_transparent()) else { continue };
        let (ty, position) = (&field.ty, Literal::usize_unsuffixed(position));
        held.extend(quote!((#position, __ni::ClassOf::<#ty>::OWN),));
    }
    held
}

/// How many dimensions of the user's the type names, by the last segments of their paths.
fn dimension_count(item: &Item) -> usize {
    let listed = item.root.keys.dimensions.iter().flatten().filter_map(|name| match name {
        DimensionName::Constant(path) => Some(path),
        DimensionName::BuiltIn(_) => None,
    });
    let keys =
        item.variants_and_root().flat_map(|case| &case.keys.dimension_costs).map(|cost| &cost.key);
    let mut names = Vec::new();
    for last in listed.chain(keys).filter_map(|path| path.segments.last()) {
        if !names.contains(&&last.ident) {
            names.push(&last.ident);
        }
    }
    names.len()
}
