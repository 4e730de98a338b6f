//! What the walk of a type that has `handles` asks of the types in its fields.
//!
//! Types may hold each other, and then bounds on each other would be circular, which rustc refuses
//! or never finishes with. So a bound goes on a parameter wherever that will do.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::Type;

use super::roles::ROLES;
use crate::model::route::Route;
use crate::model::{Field, Item};
use crate::parse::keys::Key;
use crate::syntax::{generics, types};

/// Which of the holder's handles a part in that field must have as its own, as a type.
pub fn roles(item: &Item, field: &Field) -> TokenStream {
    let [inputs, successors] = ROLES.map(|role| {
        item.root
            .keys
            .handle(role)
            .map_or_else(|| quote!(__ni::Undeclared), ToTokens::to_token_stream)
    });
    match ROLES.map(|role| field.is_marked && field.keys.has(role)) {
        _ if field.inner_mark().is_some() || field.keys.has(Key::Output) => quote!(__ni::AnyRoles),
        [true, false] => quote!(__ni::OnlyInputs<#inputs>),
        [false, true] => quote!(__ni::OnlySuccessors<#successors>),
        _ => quote!(__ni::BothRoles<#inputs, #successors>),
    }
}

pub struct Bounds {
    pub reading: Vec<TokenStream>,
    /// `None` if some handle is behind a shared pointer.
    pub writing: Option<Vec<TokenStream>>,
}

/// A type in a field that the walk must enter.
struct Entered<'a> {
    field: &'a Field,
    ty: &'a Type,
    /// No pointer or collection is on the way to it.
    is_inline: bool,
}

/// A type parameter that no key names as a handle or as data, and so may stand for a part or a node.
struct PartParameter<'a> {
    name: &'a Ident,
    /// It then surely does. Otherwise it may be data to the type around it.
    is_entered_alone: bool,
}

impl Bounds {
    pub fn of(item: &Item) -> Self {
        let (mut entered, mut is_shared) = (Vec::new(), false);
        for field in item.cases().iter().flat_map(|case| &case.fields) {
            if field.inner_mark().is_some() {
                entered.push(Entered { field, ty: &field.ty, is_inline: true });
            } else if let Some(route) = field.nested.as_ref().and_then(|it| it.to_all.as_ref()) {
                is_shared |= route.any(&|step| matches!(step, Route::Shared(_)));
                collect(field, route, true, &mut entered);
            }
        }
        is_shared |= entered.iter().any(|it| types::pointee(it.ty).is_shared);

        let mut bounds = Self { reading: Vec::new(), writing: (!is_shared).then(Vec::new) };
        let itself = Type::Verbatim(item.name().to_token_stream());
        let parameters = part_parameters(item, &entered);
        for one in entered.iter().filter(|it| !item.speller().mentions(it.ty, &itself)) {
            bounds.add(item, one, &parameters);
        }
        bounds
    }

    fn add(&mut self, item: &Item, entered: &Entered, parameters: &[PartParameter]) {
        let &Entered { field, ty, is_inline } = entered;
        let (speller, roles) = (item.speller(), roles(item, field));
        let is_in_type =
            |it: &&PartParameter| speller.mentions(ty, &Type::Verbatim(it.name.to_token_stream()));
        let parts: Vec<_> = parameters.iter().filter(is_in_type).collect();

        let is_open = generics::is_open(types::pointee(ty).ty, &item.generics)
            || field.inner_mark().is_some() && generics::parameter_in(ty, &item.generics).is_some();
        let needs_own_bound = is_open || !parts.iter().all(|it| it.is_entered_alone);
        if needs_own_bound {
            self.reading.push(quote!(#ty: __ni::Enterable<#roles>));
        } else {
            let names = parts.iter().map(|it| it.name);
            self.reading.extend(names.map(|name| quote!(#name: __ni::Enterable<#roles>)));
        }
        // Types can hold each other only through a pointer, so the bounds stop at one.
        let may_borrow = needs_own_bound || generics::borrows(ty, &item.generics);
        if let Some(writing) = self.writing.as_mut().filter(|_| is_open || is_inline && may_borrow)
        {
            writing.push(quote!(#ty: __ni::Rewritable));
        }
    }
}

fn part_parameters<'a>(item: &'a Item, entered: &[Entered]) -> Vec<PartParameter<'a>> {
    let keys = &item.root.keys;
    let listed = [keys.all_handles(&item.speller()), keys.data.iter().flatten().collect()].concat();
    let parameter = |name: &'a Ident| {
        let is_it = |ty: &Type| matches!(ty, Type::Path(it) if it.path.is_ident(name));
        let is_entered_alone = entered.iter().any(|it| is_it(types::pointee(it.ty).ty));
        PartParameter { name, is_entered_alone }
    };
    let names = item.generics.type_params().map(|it| &it.ident);
    names.filter(|name| !listed.iter().any(|it| generics::names(it, name))).map(parameter).collect()
}

fn collect<'a>(field: &'a Field, route: &'a Route, is_inline: bool, found: &mut Vec<Entered<'a>>) {
    match route {
        Route::Handle { .. } | Route::Listed(_) | Route::Data { .. } => {}
        Route::Leaf(ty) => found.push(Entered { field, ty, is_inline }),
        Route::Optional(route) | Route::ListedContainer { route, .. } => {
            collect(field, route, is_inline, found);
        }
        Route::Sequence(route)
        | Route::Unique(route)
        | Route::Shared(route)
        | Route::Collection { route, .. } => collect(field, route, false, found),
        Route::Tuple(elements) => {
            for (_, route) in elements {
                collect(field, route, is_inline, found);
            }
        }
    }
}
