//! The one walk of a type that has `handles`. The runtime crate's `handle` module says how it is
//! used.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

use super::handle_bounds::{Bounds, roles};
use super::roles::ROLES;
use super::shape::{self, Extra, FieldRefs};
use super::{holdings, nested};
use crate::model::route::{Route, is_set};
use crate::model::{Case, Field, Item};
use crate::parse::keys::Key;
use crate::syntax::{generics, tokens, types};

pub fn impls(item: &Item, is_broken: bool) -> TokenStream {
    if !item.has_handles() {
        return TokenStream::new();
    }
    let (ty, speller) = (&item.self_type, item.speller());
    let handles = item.root.keys.all_handles(&speller);
    let Bounds { mut reading, writing } = Bounds::of(item);
    reading
        .extend(handles.iter().filter(|it| !is_concrete(item, it)).map(|it| quote!(#it: 'static)));

    let [reads, writes] = [false, true]
        .map(|is_mut| if is_broken { TokenStream::new() } else { Lending::body(item, is_mut) });
    let header = |bounds: &[TokenStream], head| {
        shape::impl_header(item, &Extra { bounds: bounds.to_vec(), ..Extra::default() }, &head)
    };
    let (mut impls, mut lend_mut) = (TokenStream::new(), TokenStream::new());
    if let Some(writing) = writing {
        let header = header(&[reading.clone(), writing].concat(), quote!(__ni::Rewritable for #ty));
        impls.extend(quote!(#header {}));
        lend_mut = quote! {
            #[inline(always)]
            fn __lend_mut<'__a>(&'__a mut self, __to: &mut impl __ni::BorrowerMut<'__a>, __trail: __ni::Trail) { #writes }
        };
    }
    let lend = header(&reading, quote!(__ni::Lend for #ty));
    impls.extend(quote! {
        #lend {
            #[inline(always)]
            fn __lend<'__a>(&'__a self, __to: &mut impl __ni::Borrower<'__a>, __trail: __ni::Trail) { #reads }
            #lend_mut
        }
    });
    // One that may be any type has been reported, and would conflict with the others.
    let is_distinct =
        |it: &&&Type| handles.len() == 1 || !generics::is_open(types::bare(it), &item.generics);
    for handle in handles.iter().filter(is_distinct) {
        let (parameters, _, clause) = item.generics.split_for_impl();
        let span = tokens::ours(handle.span());
        impls.extend(quote_spanned!(span=> impl #parameters __ni::HasDistinctHandle<#handle> for #ty #clause {}));
    }
    impls
}

/// For a field that is an edge only if some type in `handles` is a part: its input type if it is an
/// input, and whether it is an edge, as constants.
pub fn if_part(item: &Item, field: &Field) -> Option<[TokenStream; 2]> {
    let route =
        field.nested.as_ref()?.to_all.as_ref().filter(|_| !field.is_marked && field.is_edge())?;
    if route.any(&|step| matches!(step, Route::Handle { .. } | Route::Leaf(_))) {
        return None;
    }
    let listed = route.leaves().into_iter().map(|ty| holdings::named(item, ty));
    let listed = listed.collect::<Option<Vec<_>>>()?;
    let is_edge = quote!(#(__ni::ClassOf::<#listed>::IS_ANNOTATED)|*);
    let input = if let [only] = &listed[..] {
        quote!(__ni::ClassOf::<#only>::AS_INPUT)
    } else {
        quote!(const { if #is_edge { __ni::Some(__ni::Value) } else { __ni::None } })
    };
    Some([input, is_edge])
}

/// Whether the type has no parameter or lifetime in it, and so is `'static`.
fn is_concrete(item: &Item, ty: &Type) -> bool {
    generics::parameter_in(ty, &item.generics).is_none() && !generics::borrows(ty, &item.generics)
}

/// Writes the body of `__lend` or `__lend_mut`.
struct Lending<'a> {
    item: &'a Item,
    is_mut: bool,
    /// The local that holds the way into each type, by the text of its lookup.
    ways: BTreeMap<String, Ident>,
    lookups: TokenStream,
}

impl<'a> Lending<'a> {
    fn body(item: &'a Item, is_mut: bool) -> TokenStream {
        let mut lending = Self { item, is_mut, ways: BTreeMap::new(), lookups: TokenStream::new() };
        let calls = shape::dispatch(item, is_mut, TokenStream::new(), |case, refs| {
            Some(lending.case(case, refs)).filter(|calls| !calls.is_empty())
        });
        let lookups = lending.lookups;
        quote!(#lookups #calls)
    }

    fn case(&mut self, case: &'a Case, refs: &mut FieldRefs<'a>) -> TokenStream {
        let mut calls = if self.is_mut { TokenStream::new() } else { nested::data_checks(case) };
        if let Some(field) = case.inner() {
            let (route, value) = (Route::Leaf(field.ty.clone()), refs.field(field));
            calls.extend(self.route(field, &route, &quote!((*#value)), &quote!(__trail)));
        }
        let (class, mut listed) = (shape::class_name(case), 0_usize);
        for field in &case.fields {
            let index = listed;
            listed += usize::from(field.is_edge() || field.keys.has(Key::Property));
            let Some(route) = field.nested.as_ref().and_then(|it| it.to_all.as_ref()) else {
                continue;
            };
            let trail = match ROLES.map(|role| field.keys.has(role)) {
                _ if field.keys.has(Key::Output) => quote!(__trail.output()),
                [false, false] => quote!(__trail),
                [input, successor] if field.is_marked => {
                    quote!(__trail.field(&#class, #index).marked(#input, #successor))
                }
                _ => quote!(__trail.field(&#class, #index)),
            };
            if self.lends_anything(route) {
                // A struct's field is borrowed only where it is lent, since each loan lasts.
                let member = shape::member(field);
                let place = if self.item.is_enum() {
                    let value = refs.field(field);
                    quote!((*#value))
                } else {
                    quote!(self.#member)
                };
                calls.extend(self.route(field, route, &place, &trail));
            }
        }
        calls
    }

    fn lends_anything(&self, route: &Route) -> bool {
        route.any(&|step| match step {
            Route::Data { ty, inside } => {
                self.can_offer(ty) || inside.as_ref().is_some_and(|it| self.lends_anything(it))
            }
            Route::Handle { .. } | Route::Leaf(_) | Route::Listed(_) => true,
            _ => false,
        })
    }

    fn can_offer(&self, ty: &Type) -> bool {
        is_concrete(self.item, ty) && types::is_sized(ty) != Some(false)
    }

    fn route(
        &mut self,
        field: &Field,
        route: &Route,
        place: &TokenStream,
        trail: &TokenStream,
    ) -> TokenStream {
        let borrow = if self.is_mut { quote!(&mut #place) } else { quote!(&#place) };
        let item = quote!((*__item));
        let whole = |ty: &Type| quote!(__to.offer::<#ty>(#borrow, __ni::Role::Other, #trail););
        let whole_or = |ty: &Type, inside: &TokenStream| {
            let whole = whole(ty);
            quote!(if __to.wants::<#ty>() { #whole } else { #inside })
        };
        match route {
            _ if !self.lends_anything(route) => TokenStream::new(),
            Route::Handle { ty, .. } => {
                let (handle, role) = self.handle(field, ty);
                quote!(__to.offer::<#handle>(#borrow, __ni::Role::#role, #trail);)
            }
            Route::Leaf(ty) | Route::Listed(ty) => {
                let is_listed = matches!(route, Route::Listed(_));
                let method = if is_listed || is_concrete(self.item, ty) { "lend" } else { "enter" };
                let method = format_ident!("{method}{}", if self.is_mut { "_mut" } else { "" });
                let way = self.way_into(field, ty, is_listed);
                quote_spanned!(way.span()=> __ni::Inside::#method(#way, #borrow, __to, #trail);)
            }
            Route::ListedContainer { ty, route } => {
                whole_or(ty, &self.route(field, route, place, trail))
            }
            Route::Data { ty, inside } => {
                let inside = inside.as_ref().map(|route| self.route(field, route, place, trail));
                match inside.filter(|calls| !calls.is_empty()) {
                    Some(inside) if self.can_offer(ty) => whole_or(ty, &inside),
                    Some(inside) => inside,
                    None => whole(ty),
                }
            }
            Route::Optional(route) => {
                let inner = self.route(field, route, &item, trail);
                quote!(if let __ni::Some(__item) = #borrow { #inner })
            }
            Route::Sequence(route) => {
                let inner = self.route(field, route, &item, trail);
                quote!(for __item in #borrow { #inner if __to.is_done() { break; } })
            }
            Route::Unique(route) | Route::Shared(route) => match &**route {
                // Behind a pointer, a type of the user's may be unsized.
                Route::Data { ty, inside: None } if types::is_sized(ty).is_none() => {
                    let any = if self.is_mut {
                        quote!(__lend_any_mut(&mut *#place))
                    } else {
                        quote!(__as_any(&*#place))
                    };
                    quote!(__to.offer_any(__ni::Whole::<#ty>::LOOKUP.#any, __ni::Role::Other, #trail);)
                }
                _ => self.route(field, route, &quote!((*#place)), trail),
            },
            Route::Tuple(elements) => elements
                .iter()
                .map(|(at, route)| self.route(field, route, &nested::element(place, *at), trail))
                .collect(),
            // Most walks that rewrite want nothing from a set of data, and must not be refused.
            Route::Collection { ty, route, .. } if self.is_mut && is_set(ty) && route.is_data() => {
                let data = route.data().into_iter().filter(|ty| self.can_offer(ty));
                quote!(#(__ni::check_not_wanted::<#data>(__to);)*)
            }
            Route::Collection { ty, item: item_type, route } => {
                let inner = self.route(field, route, &item, trail);
                let method =
                    Ident::new(if self.is_mut { "write" } else { "read" }, tokens::ours(ty.span()));
                quote!(__ni::Each::<#ty, #item_type>::LOOKUP.#method(#borrow, __to, |__item, __to| { #inner __to.is_done() });)
            }
        }
    }

    /// The type in the keys that a handle is written like, and the handle's role.
    fn handle(&self, field: &Field, ty: &Type) -> (TokenStream, TokenStream) {
        let (keys, speller) = (&self.item.root.keys, self.item.speller());
        let like = |role| keys.handle(role).filter(|handle| speller.is_like(ty, handle));
        let is_only_successor = field.keys.has(Key::Successor) && !field.keys.has(Key::Input);
        match ROLES.map(like) {
            [Some(handle), successor] if successor.is_none() || !is_only_successor => {
                (handle.to_token_stream(), quote!(Input))
            }
            [_, handle] => (handle.to_token_stream(), quote!(Successor)),
        }
    }

    /// Each type is looked up once, so that one which is not accounted for is one error.
    fn way_into(&mut self, field: &Field, ty: &Type, is_listed: bool) -> Ident {
        let roles = roles(self.item, field);
        // Each use of the local has the bound, and rustc reports it once only if all spans agree.
        let span = tokens::ours(ty.span());
        let method = Ident::new(if is_listed { "way_into_handle" } else { "way_into_part" }, span);
        let lookup = quote_spanned!(span=> __ni::ByHand::<#ty, #roles>::LOOKUP.#method());
        let local = format_ident!("__way{}", self.ways.len(), span = span);
        let way = self.ways.entry(lookup.to_string()).or_insert_with(|| {
            self.lookups.extend(quote_spanned!(span=> let #local = #lookup;));
            local
        });
        way.clone()
    }
}
