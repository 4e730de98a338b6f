//! What the walk takes on trust, as facts by which a sweep can tell that it drops edges.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;
use syn::Type;

use super::holdings;
use super::roles::ROLES;
use crate::model::route::{Route, Router};
use crate::model::{Case, Field, Item};
use crate::parse::keys::Key;
use crate::syntax::{generics, print, types};

pub fn facts(item: &Item, is_broken: bool) -> Vec<TokenStream> {
    let is_accounted = item.root.keys.accounts_for_fields();
    let types = passed_over(item);
    let mut facts = Vec::new();
    if !types.is_empty() {
        let lines =
            Vec::from_iter(types.iter().map(print::text).collect::<BTreeSet<_>>()).join("\n");
        facts.push(quote!(__ni::Fact::PassedOver(#lines)));
    }
    let parameters = item.generics.type_params().map(|it| &it.ident);
    let parameters = parameters.filter(|name| types.iter().any(|ty| generics::names(ty, name)));
    let positions: Vec<_> =
        parameters.filter_map(|name| generics::position_of(name, &item.generics)).collect();
    if !is_accounted && !positions.is_empty() {
        facts.push(quote!(__ni::Fact::ParametersPassedOver(&[#(#positions),*])));
    }
    if is_accounted && !is_broken {
        facts.push(Ledger::of(item).into_fact());
    }
    facts
}

/// The types that the walk passes over, where no mark says that this is meant.
fn passed_over(item: &Item) -> Vec<&Type> {
    let fields = item.cases().iter().flat_map(|case| &case.fields);
    if item.root.keys.accounts_for_fields() {
        // A phi's block is data beside the value that it marks.
        let is_only_beside_inputs = |listed: &Type| {
            let mut holders = fields.clone().filter(|it| item.speller().mentions(&it.ty, listed));
            holders.clone().next().is_some()
                && holders.all(|it| it.is_marked && it.keys.has(Key::Input))
        };
        let data = item.root.keys.data.iter().flatten();
        return data.filter(|it| !is_only_beside_inputs(it)).collect();
    }
    let is_passed_over = |field: &&Field| {
        let holds_no_value = matches!(types::bare(&field.ty), Type::FnPtr(_))
            || types::is_one_of(types::bare(&field.ty), "PhantomData");
        !field.is_edge()
            && field.inner_mark().is_none()
            && !field.keys.has(Key::Skip)
            && !field.keys.has(Key::Quantity)
            && !holds_no_value
    };
    fields.filter(is_passed_over).map(|field| &field.ty).collect()
}

struct Ledger<'a> {
    item: &'a Item,
    has_handles: [bool; 2],
    entries: Vec<TokenStream>,
    /// The type and the treatment of each entry, as text.
    seen: BTreeSet<(String, String)>,
}

impl<'a> Ledger<'a> {
    fn of(item: &'a Item) -> Self {
        let mut ledger =
            Self { item, has_handles: [false; 2], entries: Vec::new(), seen: BTreeSet::new() };
        let keys = &item.root.keys;
        // No walk can enter a parameter that is listed, whatever is put in for it.
        let is_opaque = |ty: &&Type| {
            generics::is_open(ty, &item.generics)
                && !ROLES
                    .iter()
                    .filter_map(|it| keys.handle(*it))
                    .any(|it| item.speller().is_like(ty, it))
        };
        let parameters = keys.handles.iter().flatten().filter(is_opaque);
        for listed in keys.data.iter().flatten().chain(parameters) {
            ledger.add("", listed, &quote!(Listed));
        }
        for case in item.cases() {
            for field in case
                .fields
                .iter()
                .filter(|field| !field.keys.has(Key::Skip) && !field.keys.has(Key::Output))
            {
                ledger.add_field(case, field);
            }
        }
        ledger
    }

    fn add_field(&mut self, case: &Case, field: &Field) {
        let (item, name) = (self.item, case.name_of(field));
        if field.inner_mark().is_some() {
            return self.add(&name, &field.ty, &quote!(Walked([true, true])));
        }
        let (keys, speller) = (&item.root.keys, item.speller());
        let mut router = Router::new(&speller, keys);
        let routes = ROLES.map(|role| router.route(&field.ty, role, field.keys.has(Key::Each)));
        let walked = ROLES.map(|role| !field.is_marked || field.keys.has(role));
        let has_handle =
            routes.each_ref().map(|route| route.as_ref().is_some_and(Route::has_handle));
        for (index, role) in ROLES.into_iter().enumerate() {
            // What a mark stands on may implement `Edges`.
            self.has_handles[index] |=
                field.keys.has(role) && (field.is_marked || has_handle[index]);
        }
        let [inputs, successors] = walked;
        for leaf in routes.iter().flatten().flat_map(Route::leaves) {
            self.add(&name, leaf, &quote!(Walked([#inputs, #successors])));
        }
        // Where both roles have one type, the mark is what tells them apart.
        if !inputs && has_handle[0] && !item.has_one_handle_type() {
            self.add(&name, &field.ty, &quote!(HiddenInputs));
        }
        let is_data_in_both_roles = |ty: &&Type| {
            ROLES
                .into_iter()
                .all(|role| Router::new(&speller, keys).route(ty, role, true).is_none())
        };
        for ty in router.taken_on_trust.iter().filter(is_data_in_both_roles) {
            if !types::is_plain_data(ty) {
                self.add(&name, ty, &quote!(Container));
            } else if let Some(named) =
                holdings::named(item, ty).filter(|_| types::name(ty).is_some())
            {
                self.add(
                    &name,
                    ty,
                    &quote!(Plain { is_standard: __ni::Standard::<#named>::IS_STANDARD }),
                );
            }
        }
    }

    fn add(&mut self, field: &str, ty: &Type, treatment: &TokenStream) {
        let text = print::text(ty);
        if self.seen.insert((text.clone(), treatment.to_string())) {
            let held = holdings::anywhere(self.item, ty);
            self.entries.push(quote!(__ni::Account { field: #field, ty: #text, held: #held, treatment: __ni::Treatment::#treatment }));
        }
    }

    fn into_fact(self) -> TokenStream {
        let Self { item, has_handles, entries, .. } = self;
        let handles =
            ROLES.map(|role| item.root.keys.handle(role).map(print::text).unwrap_or_default());
        let [kinds, held_kinds] = kinds(item);
        quote!(__ni::Fact::Accounts(|| const {
            &__ni::Accounts {
                handles: [#(#handles),*],
                has_handles: [#(#has_handles),*],
                kinds: &[#(#kinds),*],
                held_kinds: &[#(#held_kinds),*],
                entries: &[#(#entries),*],
            }
        }))
    }
}

/// The types that a walk of `handles` can be asked for, and those of them that some field holds.
fn kinds(item: &Item) -> [Vec<String>; 2] {
    let speller = item.speller();
    let kinds = if item.has_handles() { item.root.keys.all_handles(&speller) } else { Vec::new() };
    let fields = item.cases().iter().flat_map(|case| &case.fields);
    let routes = fields.filter_map(|field| field.nested.as_ref()?.to_all.as_ref());
    let is_held = |kind: &&&Type| {
        let is_it = |step: &Route| match step {
            Route::Handle { ty, .. } | Route::Listed(ty) => speller.is_like(ty, kind),
            _ => false,
        };
        routes.clone().any(|route| route.any(&is_it))
    };
    [
        kinds.iter().map(print::text).collect(),
        kinds.iter().filter(is_held).map(print::text).collect(),
    ]
}
