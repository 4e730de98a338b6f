//! Decides which fields are edges, from `inputs`, `successors`, `data`, `handles` and `part`.

use syn::spanned::Spanned;

use super::route::{Route, Router};
use super::{Field, Nested};
use crate::errors::Errors;
use crate::parse::given::Keys;
use crate::parse::keys::Key;
use crate::syntax::spelling::Speller;

const ROLES: [Key; 2] = [Key::Input, Key::Successor];

/// The keys of a type that bear on its fields' edges.
pub struct Handles<'a> {
    pub speller: Speller<'a>,
    pub keys: &'a Keys,
}

impl Handles<'_> {
    pub fn mark(&self, field: &mut Field, errors: &mut Errors) {
        if field.inner_mark().is_some() || field.keys.has(Key::Skip) {
            return;
        }
        field.is_marked = field.is_edge();
        if self.keys.handles.is_some() {
            self.account_for_every_handle(field, errors);
        } else if field.keys.has(Key::Output) {
            // It has been reported.
        } else if self.keys.accounts_for_fields() {
            self.account_for(field, errors);
        } else if !field.is_edge() && self.roles().next().is_some() {
            self.mark_by_mention(field, errors);
        }
    }

    fn roles(&self) -> impl Iterator<Item = Key> {
        ROLES.into_iter().filter(|role| self.keys.handle(*role).is_some())
    }

    fn router(&self) -> Router<'_> {
        Router::new(&self.speller, self.keys)
    }

    /// Without `data`, a field is an edge if its type has a handle written in it.
    fn mark_by_mention(&self, field: &mut Field, errors: &mut Errors) {
        let is_mentioned = |role: &Key| {
            self.keys.handle(*role).is_some_and(|it| self.speller.mentions(&field.ty, it))
        };
        match ROLES.into_iter().filter(is_mentioned).collect::<Vec<_>>()[..] {
            [] => field.is_unchecked = self.router().route(&field.ty, Key::Input, false).is_some(),
            [role] => field.keys.given.push((role, field.ty.span())),
            _ => both_roles(field, errors),
        }
    }

    fn account_for(&self, field: &mut Field, errors: &mut Errors) {
        let (mut router, is_each, is_marked) =
            (self.router(), field.keys.has(Key::Each), field.is_edge());
        if is_marked
            && ROLES.iter().any(|role| field.keys.has(*role) && self.keys.handle(*role).is_none())
        {
            // With no handle to look for, the field as a whole must be `Edges`.
            return;
        }
        if self.roles().next().is_none() && router.route(&field.ty, Key::Input, is_each).is_some() {
            let fault = "this field may hold edges, and the type names no handle; add `inputs = ..` or \
                         `successors = ..` to the type, or mark the field `input`, `successor` or `skip`";
            return errors.missing(&field.ty, fault);
        }
        let Some(routes) = self.routes_to_edges(&mut router, field, errors) else { return };
        // These are walked as they are without `data`: a mark with nothing to be found by syntax,
        // or a collection whose items need no descent, or cannot be seen.
        let is_whole = |role: Key, route: &Option<Route>| match route {
            None => field.keys.has(role),
            Some(Route::Collection { route, .. }) => route.is_plain(),
            Some(Route::Leaf(_)) => is_each && is_marked,
            Some(_) => false,
        };
        let mut edges = ROLES.into_iter().zip(&routes).filter(|(role, _)| field.keys.has(*role));
        if !field.is_edge() || !edges.all(|(role, route)| is_whole(role, route)) {
            field.nested = Some(Box::new(Nested {
                routes,
                to_all: None,
                is_marked,
                assumed_data: router.assumed_data,
            }));
        }
    }

    /// The routes to the field's inputs and successors, unless it has a mistake. An unmarked field
    /// gets the mark of each role that it has a route for.
    fn routes_to_edges(
        &self,
        router: &mut Router<'_>,
        field: &mut Field,
        errors: &mut Errors,
    ) -> Option<[Option<Route>; 2]> {
        let (is_each, is_marked) = (field.keys.has(Key::Each), field.is_marked);
        let routes = ROLES.map(|role| {
            let is_wanted =
                if is_marked { field.keys.has(role) } else { self.keys.handle(role).is_some() };
            let is_wanted = is_wanted && !field.keys.has(Key::Output);
            is_wanted.then(|| router.route(&field.ty, role, is_each)).flatten()
        });
        if let Some(collection) = router.ambiguous.take() {
            let fault = "several type arguments of this collection may be its items; list the others in `data = [..]`";
            // With no routes the field is not walked, so no error of rustc's follows this one.
            field.nested = Some(Box::new(Nested {
                routes: [None, None],
                to_all: None,
                is_marked,
                assumed_data: Vec::new(),
            }));
            errors.lose_key(syn::Error::new_spanned(collection, fault));
            return None;
        }
        let has_one_handle_type = self.keys.has_one_handle_type(&self.speller);
        if !is_marked && has_one_handle_type && routes.iter().flatten().any(Route::has_handle) {
            both_roles(field, errors);
            return None;
        }
        for (role, route) in ROLES.into_iter().zip(&routes) {
            if !is_marked && route.is_some() {
                field.keys.given.push((role, field.ty.span()));
            }
        }
        Some(routes)
    }

    fn account_for_every_handle(&self, field: &mut Field, errors: &mut Errors) {
        let (mut router, is_each) = (self.router(), field.keys.has(Key::Each));
        let marks: Vec<Key> = ROLES.into_iter().filter(|role| field.keys.has(*role)).collect();
        if let Some(role) = marks.iter().find(|role| self.keys.handle(**role).is_none()) {
            let fault = format!(
                "beside `handles`, `{role}` needs to know the handle; add `{role}s = ..` to the type"
            );
            return errors.missing(&field.ty, fault);
        }
        let mut to_all = router.route(&field.ty, Key::Handles, is_each);
        let Some(routes) = self.routes_to_edges(&mut router, field, errors) else { return };
        let has_one_handle_type = self.keys.has_one_handle_type(&self.speller);
        match (&to_all, &marks[..]) {
            (Some(route), [_, _]) if has_one_handle_type && route.has_handle() => {
                let fault =
                    "beside `handles`, each handle has one role; remove `input` or `successor`";
                return errors.on(&field.ty, fault);
            }
            (Some(route), [role, ..]) if route.is_data() => {
                let fault =
                    format!("this field is marked `{role}`, but its type is data; remove the mark");
                return errors.on(&field.ty, fault);
            }
            _ => {}
        }
        // A collection that does not show its items has those of its mark. Results are values.
        let item = match marks[..] {
            [role] => self.keys.handle(role),
            [] if field.keys.has(Key::Output) => self.keys.handle(Key::Input),
            _ => None,
        };
        if let (Some(Route::Leaf(ty)), Some(item), true) = (&to_all, item, is_each) {
            to_all = Some(Route::Collection {
                ty: Box::new(ty.clone()),
                item: Box::new(item.clone()),
                route: Box::new(Route::Handle { ty: item.clone(), is_identical: true }),
            });
        }
        let (is_marked, assumed_data) = (field.is_marked, router.assumed_data);
        field.nested = Some(Box::new(Nested { routes, to_all, is_marked, assumed_data }));
    }

    /// Whether a type in `data = [..]` is a handle, or holds one, as far as its spelling shows.
    pub fn holds_handle(&self, listed: &syn::Type) -> bool {
        let without_data = Keys {
            inputs: self.keys.inputs.clone(),
            successors: self.keys.successors.clone(),
            handles: self.keys.handles.clone(),
            ..Keys::default()
        };
        let mut router = Router::new(&self.speller, &without_data);
        let is_handle = |step: &Route| match step {
            Route::Handle { is_identical, .. } => *is_identical,
            Route::Listed(ty) => {
                self.keys.handles.iter().flatten().any(|it| self.speller.is_identical(ty, it))
            }
            Route::ListedContainer { .. } => true,
            _ => false,
        };
        let mut roles = self.roles().chain([Key::Handles]);
        roles.any(|role| {
            router.route(listed, role, false).is_some_and(|route| route.any(&is_handle))
        })
    }
}

fn both_roles(field: &Field, errors: &mut Errors) {
    let fault = "this field's type mentions the handles of both `inputs` and `successors`; mark it \
                 `input`, `successor` or both (with `each` for a collection to iterate), or `skip`";
    errors.lose_key(syn::Error::new_spanned(&field.ty, fault));
}
