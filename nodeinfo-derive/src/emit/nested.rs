//! The walk through a field by the syntax of its type, for `data` and parts.
//!
//! A visitor is after one role, so a field is gone through once for each, and the optimizer drops
//! the pass that visits nothing.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::{GenericArgument, Type};

use super::roles::{ROLES, as_handle};
use crate::model::route::Route;
use crate::model::{Case, Item, Nested};
use crate::parse::keys::Key;
use crate::syntax::types;

/// Has rustc confirm that each type which is taken for data is the one in the list.
pub fn data_checks(case: &Case) -> TokenStream {
    let mut checks = TokenStream::new();
    for nested in case.fields.iter().filter_map(|field| field.nested.as_ref()) {
        for (ty, listed) in &nested.assumed_data {
            checks.extend(quote!(__ni::Data::<#listed>::is::<#ty>();));
        }
    }
    checks
}

/// One field of a class.
pub struct Descent<'a> {
    pub item: &'a Item,
    pub class: &'a proc_macro2::Ident,
    pub index: usize,
    pub nested: &'a Nested,
}

/// A type, and the accesses by which the impl must be bounded on it.
type Bound = (TokenStream, TokenStream);

impl Descent<'_> {
    pub fn reads(&self, reference: &TokenStream) -> TokenStream {
        self.routes().map(|(role, route)| self.read(route, role, &quote!((*#reference)))).collect()
    }

    pub fn writes(&self, reference: &TokenStream, bounds: &mut Vec<Bound>) -> TokenStream {
        let write = |(role, route)| {
            self.bound_writing(route, role, true, bounds);
            self.write(route, role, &quote!((*#reference)))
        };
        self.routes().map(write).collect()
    }

    fn routes(&self) -> impl Iterator<Item = (Key, &Route)> {
        ROLES
            .into_iter()
            .zip(&self.nested.routes)
            .filter_map(|(role, route)| Some((role, route.as_ref()?)))
    }

    fn read(&self, route: &Route, role: Key, place: &TokenStream) -> TokenStream {
        let Self { class, index, .. } = self;
        let (handle, how) = (self.handle(role), as_handle(role));
        let arguments = quote!((&#place, &#class, #index, __visitor));
        let of_item = |route| self.read(route, role, &quote!((*__item)));
        match route {
            Route::Handle { is_identical: true, .. } => {
                quote!(<#handle as __ni::VisitField<__V, #how>>::visit #arguments;)
            }
            Route::Handle { ty, .. } => {
                quote!(__ni::FixedHandle::<#handle, #how, __ni::ThroughEdges>::visit::<#ty, _> #arguments;)
            }
            Route::Leaf(ty) if self.nested.is_marked => {
                let (lookup, method) =
                    (self.lookup(true, ty, &role_type(role), role), spanned("read_handles", ty));
                quote!(#lookup.#method #arguments;)
            }
            Route::Leaf(ty) => {
                let [inputs, successors] = ROLES.map(|role| self.handle(role));
                let method = if role == Key::Input { quote!(inputs) } else { quote!(successors) };
                quote!(__ni::Unmarked::<#inputs, #successors, #how>::#method::<#ty, _> #arguments;)
            }
            Route::Optional(route) => {
                let inner = of_item(route);
                quote!(if let __ni::Some(__item) = &#place { #inner })
            }
            Route::Sequence(route) => {
                let inner = of_item(route);
                quote!(for __item in &#place { #inner })
            }
            Route::Unique(route) | Route::Shared(route) => {
                self.read(route, role, &quote!((*#place)))
            }
            Route::Tuple(elements) => elements
                .iter()
                .map(|(at, route)| self.read(route, role, &element(place, *at)))
                .collect(),
            Route::Collection { ty, item, route } => {
                let inner = of_item(route);
                quote!(__ni::Items::<#item>::read::<#ty>(&#place, |__item| { #inner });)
            }
            // Only a type with `handles` has these, and `emit::handles` walks that.
            Route::Listed(_) | Route::ListedContainer { .. } | Route::Data { .. } => {
                TokenStream::new()
            }
        }
    }

    fn write(&self, route: &Route, role: Key, place: &TokenStream) -> TokenStream {
        let Self { class, index, .. } = self;
        let arguments = quote!((&mut #place, &#class, #index, __visitor));
        let of_item = |route| self.write(route, role, &quote!((*__item)));
        match route {
            Route::Handle { is_identical: true, .. } => {
                let (handle, how) = (self.handle(role), as_handle(role));
                quote!(<#handle as __ni::VisitField<__V, #how>>::visit_mut #arguments;)
            }
            Route::Handle { ty, .. } | Route::Leaf(ty) => {
                let tries_edges = self.nested.is_marked || matches!(route, Route::Handle { .. });
                let lookup = self.lookup(tries_edges, ty, &role_type(role), role);
                quote!(#lookup.__rewrite #arguments;)
            }
            Route::Optional(route) => {
                let inner = of_item(route);
                quote!(if let __ni::Some(__item) = &mut #place { #inner })
            }
            Route::Sequence(route) => {
                let inner = of_item(route);
                quote!(for __item in &mut #place { #inner })
            }
            Route::Unique(route) => self.write(route, role, &quote!((*#place))),
            // A bound keeps writers away.
            Route::Shared(_)
            | Route::Listed(_)
            | Route::ListedContainer { .. }
            | Route::Data { .. } => TokenStream::new(),
            Route::Tuple(elements) => elements
                .iter()
                .map(|(at, route)| self.write(route, role, &element(place, *at)))
                .collect(),
            Route::Collection { ty, item, route } => {
                let (lookup, inner) =
                    (self.lookup(false, ty, &item.to_token_stream(), role), of_item(route));
                quote!(#lookup.__rewrite_each(&mut #place, __visitor, |__item, __visitor| { #inner });)
            }
        }
    }

    /// Adds the bounds by which `cargo check` refuses to rewrite what cannot be. `is_inline` says
    /// that no pointer has been passed, so that a bound on a leaf cannot be circular.
    fn bound_writing(&self, route: &Route, role: Key, is_inline: bool, bounds: &mut Vec<Bound>) {
        let only = |access| {
            if role == Key::Input {
                quote!((#access, __ni::NoEdges))
            } else {
                quote!((__ni::NoEdges, #access))
            }
        };
        match route {
            Route::Shared(_) => bounds.push((self.handle(role), only(quote!(__ni::Shared)))),
            Route::Leaf(ty) if is_inline && !self.nested.is_marked && borrows(ty) => {
                let role = role_type(role);
                bounds.push((
                    ty.to_token_stream(),
                    only(quote!(__ni::WriteOnly<__ni::ThroughWalk<#role>>)),
                ));
            }
            Route::Handle { .. }
            | Route::Leaf(_)
            | Route::Listed(_)
            | Route::ListedContainer { .. }
            | Route::Data { .. } => {}
            Route::Optional(route) => self.bound_writing(route, role, is_inline, bounds),
            Route::Sequence(route) | Route::Unique(route) | Route::Collection { route, .. } => {
                self.bound_writing(route, role, false, bounds);
            }
            Route::Tuple(elements) => elements
                .iter()
                .for_each(|(_, route)| self.bound_writing(route, role, is_inline, bounds)),
        }
    }

    /// The value on which method lookup finds how `ty` is visited.
    fn lookup(
        &self,
        tries_edges: bool,
        ty: &Type,
        role_or_item: &TokenStream,
        role: Key,
    ) -> TokenStream {
        let first = if tries_edges { quote!(ByEdges) } else { quote!(ByWalk) };
        let (handle, how) = (self.handle(role), as_handle(role));
        quote!(__ni::#first::<#ty, #role_or_item, #handle, #how>::LOOKUP)
    }

    fn handle(&self, role: Key) -> TokenStream {
        self.item
            .root
            .keys
            .handle(role)
            .map_or_else(|| quote!(__ni::Undeclared), ToTokens::to_token_stream)
    }
}

fn role_type(role: Key) -> TokenStream {
    if role == Key::Input { quote!(__ni::InputRole) } else { quote!(__ni::SuccessorRole) }
}

pub fn element(place: &TokenStream, index: usize) -> TokenStream {
    let index = Literal::usize_unsuffixed(index);
    quote!((#place.#index))
}

fn borrows(ty: &Type) -> bool {
    let has = |test: fn(&GenericArgument) -> bool| types::all_arguments(ty).any(test);
    has(|it| matches!(it, GenericArgument::Lifetime(_)))
        && !has(|it| matches!(it, GenericArgument::Type(_)))
}

/// A method's name, at the place that rustc should blame if its bounds fail.
fn spanned(name: &str, blamed: &Type) -> proc_macro2::Ident {
    proc_macro2::Ident::new(name, syn::spanned::Spanned::span(blamed))
}
