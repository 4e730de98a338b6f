//! The impl of `Walk`, from which all four edge traits follow. The runtime crate's `edge::walk`
//! shows an example of it.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{GenericParam, Type, TypeParam};

use super::nested::{self, Descent};
use super::roles::{ROLES, as_handle};
use super::shape::{self, Extra, FieldRefs};
use crate::model::{Case, Field, Item};
use crate::parse::keys::Key;
use crate::syntax::generics;

pub fn walk_impl(item: &Item) -> TokenStream {
    let mut walk = Walk {
        item,
        bounded: BTreeMap::new(),
        write_bounds: BTreeSet::new(),
        bounds: outer_bounds(item),
    };
    let [reads, writes] = if item.has_handles() {
        walk.bounds.push(quote!(__V: __ni::PicksEdges<Self>));
        [quote!(read), quote!(write)]
            .map(|method| quote!(__ni::PicksEdges::#method(__visitor, self);))
    } else {
        [false, true].map(|is_mut| {
            shape::dispatch(item, is_mut, TokenStream::new(), |case, refs| {
                let calls = if is_mut { walk.writes(case, refs) } else { walk.reads(case, refs) };
                Some(calls).filter(|calls| !calls.is_empty())
            })
        })
    };
    let methods = (!reads.is_empty()).then(|| {
        quote! {
            #[inline(always)]
            fn __walk(&self, __visitor: &mut __V) { #reads }

            #[inline(always)]
            fn __walk_mut(&mut self, __visitor: &mut __V) { #writes }
        }
    });
    let visitor = GenericParam::Type(TypeParam::from(Ident::new("__V", Span::call_site())));
    let extra = Extra { parameters: vec![visitor], bounds: walk.bounds };
    let ty = &item.self_type;
    let header = shape::impl_header(item, &extra, &quote!(__ni::Walk<__V> for #ty));
    quote!(#header { #methods })
}

/// The `VisitField` for the inner field of the case at that position, if plain `Walk` will not do.
fn inner_visit(item: &Item, field: &Field, position: usize) -> Option<TokenStream> {
    let may_differ_by_lifetime = item.is_enum() && item.generics.lifetimes().next().is_some();
    (may_differ_by_lifetime && field.recursion.is_none())
        .then(|| quote!(__ni::VisitField::<__V, __ni::InnerNode, [(); #position]>))
}

/// The bounds for the inner fields, and those that fix the handles.
fn outer_bounds(item: &Item) -> Vec<TokenStream> {
    let inners = item.cases().iter().enumerate().filter_map(|(position, case)| {
        let field = case.inner()?;
        let ty = shape::bounded_type(item, field);
        let walk = inner_visit(item, field, position).unwrap_or_else(|| quote!(__ni::Walk<__V>));
        match &field.recursion {
            None => Some(quote!(#ty: #walk)),
            // A bound on the type itself would be circular.
            Some(recursion) => recursion.is_shared.then(|| quote!(__V: __ni::Reading)),
        }
    });
    let handles = ROLES.into_iter().filter_map(|role| {
        let (handle, how) = (item.root.keys.handle(role)?, as_handle(role));
        Some(quote!(#handle: __ni::VisitField<__V, #how>))
    });
    inners.chain(handles).collect()
}

fn access(field: &Field) -> TokenStream {
    if field.keys.has(Key::Each) {
        quote!(__ni::ThroughIterator)
    } else {
        quote!(__ni::ThroughEdges)
    }
}

/// The case's own edges, each with its index among the fields that its class lists.
fn edge_fields(case: &Case) -> impl Iterator<Item = (usize, &Field)> {
    let listed = case.listed_fields().enumerate();
    listed.filter(|(_, field)| field.is_edge() && field.inner_mark().is_none())
}

struct Walk<'a> {
    item: &'a Item,
    /// The arguments of `VisitField` for each distinct type and marks. rustc searches the `where`
    /// clause for every call, so each is in it once.
    bounded: BTreeMap<(String, [bool; 3]), TokenStream>,
    /// The text of each bound that a nested field has added.
    write_bounds: BTreeSet<String>,
    bounds: Vec<TokenStream>,
}

impl<'a> Walk<'a> {
    fn reads(&mut self, case: &'a Case, refs: &mut FieldRefs<'a>) -> TokenStream {
        let mut calls = self.inner_call(case, refs, ["__walk", "visit"]).unwrap_or_default();
        calls.extend(nested::data_checks(case));
        let class = shape::class_name(case);
        for (index, field) in edge_fields(case) {
            let (ty, value) = (&field.ty, refs.field(field));
            if let Some(nested) = &field.nested {
                calls.extend(
                    Descent { item: self.item, class: &class, index, nested }.reads(&value),
                );
                continue;
            }
            let arguments = quote!((#value, &#class, #index, __visitor));
            let mut has_open_role = false;
            for role in ROLES.into_iter().filter(|role| field.keys.has(*role)) {
                let Some(handle) = self.fixed_handle(field, role) else {
                    has_open_role = true;
                    continue;
                };
                let (how, access) = (as_handle(role), access(field));
                calls.extend(quote! {
                    __ni::FixedHandle::<#handle, #how, #access>::visit::<#ty, _> #arguments;
                });
            }
            if has_open_role {
                let bound = self.bound(field);
                calls.extend(quote!(__ni::VisitField::<#bound>::visit #arguments;));
            }
        }
        calls
    }

    fn writes(&mut self, case: &'a Case, refs: &mut FieldRefs<'a>) -> TokenStream {
        let mut calls =
            self.inner_call(case, refs, ["__walk_mut", "visit_mut"]).unwrap_or_default();
        let class = shape::class_name(case);
        for (index, field) in edge_fields(case) {
            let value = refs.field(field);
            if let Some(nested) = &field.nested {
                let mut bounds = Vec::new();
                calls.extend(
                    Descent { item: self.item, class: &class, index, nested }
                        .writes(&value, &mut bounds),
                );
                for (ty, how) in bounds {
                    let distinct = self.write_bounds.len();
                    if self.write_bounds.insert(format!("{ty}: {how}")) {
                        self.bounds.push(quote!(#ty: __ni::VisitField<__V, #how, [(); #distinct]>));
                    }
                }
                continue;
            }
            let bound = self.bound(field);
            calls.extend(
                quote!(__ni::VisitField::<#bound>::visit_mut(#value, &#class, #index, __visitor);),
            );
        }
        calls
    }

    /// Walks the inner field, by that method of `Walk` or that of `VisitField`.
    fn inner_call(
        &self,
        case: &'a Case,
        refs: &mut FieldRefs<'a>,
        methods: [&str; 2],
    ) -> Option<TokenStream> {
        let field = case.inner()?;
        let [walk, visit] = methods.map(|name| Ident::new(name, Span::call_site()));
        let value = refs.field(field);
        Some(if let Some(owner) = inner_visit(self.item, field, refs.position) {
            quote!(#owner::#visit(#value, &Class_of_type, 0, __visitor);)
        } else {
            quote!(__ni::Walk::<__V>::#walk(#value, __visitor);)
        })
    }

    /// The handle that the field must hold in that role, where that can be checked here and now.
    fn fixed_handle(&self, field: &Field, role: Key) -> Option<&'a Type> {
        let item = self.item;
        let is_concrete = || generics::parameter_in(&field.ty, &item.generics).is_none();
        let handle = item.root.keys.handle(role);
        handle.filter(|handle| is_concrete() || item.speller().mentions(&field.ty, handle))
    }

    /// Bounds the impl by the field, and gives the arguments of its `VisitField`.
    fn bound(&mut self, field: &Field) -> TokenStream {
        let ty = &field.ty;
        let marks = [Key::Input, Key::Successor, Key::Each].map(|key| field.keys.has(key));
        let key = (ty.to_token_stream().to_string(), marks);
        if let Some(arguments) = self.bounded.get(&key) {
            return arguments.clone();
        }
        let in_role =
            |role| match (field.keys.has(role), self.fixed_handle(field, role), access(field)) {
                (false, ..) => quote!(__ni::NoEdges),
                (true, None, access) => access,
                (true, Some(_), access) => quote!(__ni::WriteOnly<#access>),
            };
        let is_plain = marks == [true, false, false] && self.item.root.keys.inputs.is_none();
        let mut arguments = if is_plain {
            quote!(__V, __ni::PlainInput)
        } else {
            let [to_inputs, to_successors] = ROLES.map(in_role);
            quote!(__V, (#to_inputs, #to_successors))
        };
        if self.item.generics.lifetimes().next().is_some() {
            let distinct = self.bounded.len();
            arguments.extend(quote!(, [(); #distinct]));
        }
        self.bounds.push(quote!(#ty: __ni::VisitField<#arguments>));
        self.bounded.insert(key, arguments.clone());
        arguments
    }
}
