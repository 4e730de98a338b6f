//! The shape of a struct with a parent, from which the runtime crate's `shape` derives its impls.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Type;

use super::contents::{self, Content};
use super::node::AsAny;
use super::shape;
use crate::model::handles::Handles;
use crate::model::route::{Kind, Route};
use crate::model::{Field, Item};
use crate::parse::keys::Key;
use crate::syntax::{generics, types};

/// The longest tuple of fields that the runtime crate walks.
const MOST_FIELDS: usize = 12;

/// A struct that has the runtime crate's shape `Child`.
pub struct Child<'a> {
    item: &'a Item,
    parent: &'a Field,
    /// The fields that its walk goes through, each with the type of its route. `None` if it has no
    /// walk, or one that takes generated code.
    routes: Option<Vec<(&'a Field, TokenStream)>>,
    /// The type of all its handles, if they are edges and it holds nothing else to account for.
    pub only_edge: Option<&'a Type>,
}

impl<'a> Child<'a> {
    pub fn of(item: &'a Item, is_broken: bool) -> Option<Self> {
        let (case, keys) = (&item.root, &item.root.keys);
        let parent = case.parent_field()?;
        // A constant cannot name a parameter, so only a type with none can be asked if it is sized.
        let is_static = match AsAny::of(item) {
            AsAny::Always => true,
            AsAny::IfSized => !generics::has_parameters(&item.generics),
            AsAny::Never => false,
        };
        if !is_static || item.has_quantities() || keys.context.is_some() || is_broken {
            return None;
        }
        // rustc lets a derive use what is deprecated, but not the `macro_rules!` that a derive calls.
        if item.has_deprecated {
            return None;
        }
        let routes = routes(item);
        let only_edge = routes.as_ref().and_then(|_| only_edge(item));
        Some(Self { item, parent, routes, only_edge })
    }

    /// Whether the runtime crate walks it, so that it needs no impl of `Walk`.
    pub fn has_routes(&self) -> bool {
        self.routes.is_some()
    }

    /// Whether it has no field beside its parent, and no key, that a walk would have to know of.
    pub fn is_only_parent(&self) -> bool {
        let case = &self.item.root;
        self.routes.as_ref().is_some_and(Vec::is_empty)
            && !case.keys.accounts_for_fields()
            && case.fields.iter().all(|field| field.route.is_none())
    }

    pub fn impls(&self) -> TokenStream {
        let (item, parent, ty) = (self.item, &self.parent.ty, &self.item.self_type);
        let fields = || self.routes.iter().flatten().map(|(field, _)| *field);
        let (members, types) = (fields().map(shape::member), fields().map(|field| &field.ty));
        let (parent_member, walk) = (shape::member(self.parent), self.walk());
        let is_sized = (AsAny::of(item) == AsAny::IfSized)
            .then(|| quote!(, { __ni::MaybeSized::<#ty>::IS_SIZED }));
        let (parameters, bounds) = generics::for_impl(&item.generics);
        quote! {
            __ni::child! {
                [#(#parameters,)*] #ty, [#(#bounds,)*]
                #parent_member: #parent, [#(#members: #types,)*] #walk #is_sized
            }
        }
    }

    fn walk(&self) -> TokenStream {
        match (&self.routes, &self.item.handles) {
            _ if self.is_only_parent() => quote!(__ni::OnlyParent),
            (Some(routes), Some(Handles { inputs, successors, .. })) => {
                let edges = if routes.is_empty() { quote!(NoEdges) } else { quote!(Edges) };
                let holds = self.only_edge.map(|edge| quote!(__ni::#edges<#edge>));
                let routes = routes.iter().map(|(_, route)| route);
                quote!(__ni::Routes<(#(#inputs,)*), (#(#successors,)*), (#(#routes,)*), #holds>)
            }
            _ => quote!(__ni::Own),
        }
    }
}

fn only_edge(item: &Item) -> Option<&Type> {
    let handles = item.handles.as_ref()?;
    let mut edges = handles.edges();
    let first = edges.next()?;
    let is_plain = |content: &Content<'_>| matches!(content, Content::Inner(_) | Content::Edge);
    (handles.others.is_empty()
        && edges.all(|other| item.matcher().is_identical(first, other))
        && contents::of(item, handles).iter().all(is_plain))
    .then_some(first)
}

/// The routes of the struct's fields, if types can describe them all.
fn routes(item: &Item) -> Option<Vec<(&Field, TokenStream)>> {
    let handles = item.handles.as_ref()?;
    let mut routes = Vec::new();
    for field in &item.root.fields {
        let route = match &field.route {
            Some(route) if route.is_followed() => {
                let has_mark = field.output.is_some() || field.keys.has(Key::Region);
                (!has_mark && !route.is_empty()).then(|| route_type(route))??
            }
            _ if field.is_listed() => quote!(__ni::Skip),
            _ => continue,
        };
        // The parent is borrowed whole, so it cannot be borrowed as a property too.
        if field.inner_mark().is_some() || types::is_sized(&field.ty) == Some(false) {
            return None;
        }
        routes
            .push((field, if field.is_listed() { route } else { quote!(__ni::Unlisted<#route>) }));
    }
    // A property only keeps the place of the fields after it.
    while routes
        .last()
        .is_some_and(|(field, _)| !field.route.as_ref().is_some_and(Route::is_followed))
    {
        routes.pop();
    }
    // The constants in a route cannot name a parameter.
    let is_described = (routes.is_empty() && handles.all().next().is_none()
        || !generics::has_parameters(&item.generics))
        && (routes.is_empty() || AsAny::of(item) == AsAny::Always)
        && routes.len() <= MOST_FIELDS
        && handles.inputs.len() <= 1
        && handles.successors.len() <= 1;
    is_described.then_some(routes)
}

/// `None` if the route takes a generated walk. One into a part does, since the part may hold the
/// struct in turn, and rustc refuses bounds that go round in a circle.
fn route_type(route: &Route) -> Option<TokenStream> {
    Some(match route {
        Route::Hidden(_) | Route::Primitive(_) => quote!(__ni::Skip),
        Route::Beside(_, route) => route_type(route)?,
        Route::Handle { ty, kind, inside } => {
            let inside = if inside.is_empty() { quote!(__ni::Skip) } else { route_type(inside)? };
            match kind {
                Kind::Input => quote!(__ni::Input<#inside>),
                Kind::Successor => quote!(__ni::Successor<#inside>),
                Kind::Other | Kind::Data => quote!(__ni::Other<#ty, #inside>),
                Kind::PhiBlock => return None,
            }
        }
        // A generic part may have a bound on the struct.
        Route::MaybePart(ty, kind) if types::arguments(ty).next().is_none() => {
            let inside = match kind {
                Kind::Input => quote!(InsideInput),
                Kind::Successor => quote!(InsideSuccessor),
                Kind::Other | Kind::Data => quote!(InsideOther),
                Kind::PhiBlock => return None,
            };
            quote!(__ni::#inside<{ __ni::Probe::<#ty>::IS_PART }>)
        }
        Route::Items(route) => {
            let route = route_type(route)?;
            quote!(__ni::Items<#route>)
        }
        Route::Pointee { route, is_shared: false } => {
            let route = route_type(route)?;
            quote!(__ni::Pointee<#route>)
        }
        Route::Tuple(routes) => {
            let routes: Vec<_> = routes.iter().map(route_type).collect::<Option<_>>()?;
            quote!((#(#routes,)*))
        }
        _ => return None,
    })
}
