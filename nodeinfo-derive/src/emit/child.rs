//! The shape of a struct with a parent, from which the runtime crate's `shape` derives its impls.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::node::AsAny;
use super::shape::{self, Extra};
use crate::model::handles::Handles;
use crate::model::route::{Kind, Route};
use crate::model::{Field, Item};
use crate::parse::keys::Key;
use crate::syntax::{generics, tokens, types};

/// The longest tuple of fields that the runtime crate walks.
const MOST_FIELDS: usize = 12;

/// A struct that has the runtime crate's shape `Child`.
pub struct Child<'a> {
    item: &'a Item,
    parent: &'a Field,
    /// The fields that its walk goes through, each with the type of its route. `None` if it has no
    /// walk, or one that takes generated code.
    routes: Option<Vec<(&'a Field, TokenStream)>>,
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
        let has_quantities =
            case.gives_quantities() || keys.costs.iter().any(|cost| cost.dynamic.is_some());
        (is_static && !has_quantities && keys.context.is_none() && !is_broken).then(|| Self {
            item,
            parent,
            routes: routes(item),
        })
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
        let types: Vec<_> = fields().map(|field| &field.ty).collect();
        let members: Vec<_> = fields().map(shape::member).collect();
        let parent_member = shape::member(self.parent);

        let walk = self.walk();
        let is_sized = (AsAny::of(item) == AsAny::IfSized)
            .then(|| quote!(, { __ni::MaybeSized::<#ty>::IS_SIZED }));
        let extra = Extra {
            parameters: vec![quote!(TheShape)],
            bounds: vec![
                quote!(__ni::Child<#parent, (#(#types,)*), #walk #is_sized>: __ni::Is<This = TheShape>),
            ],
        };
        let shaped = shape::impl_header(item, &extra, &quote!(__ni::Shaped for #ty));
        let head = quote!(__ni::HasFields<#parent, (#(#types,)*)> for #ty);
        let has_fields = shape::impl_header(item, &Extra::default(), &head);
        quote! {
            #shaped { type Shape = TheShape; }

            #has_fields {
                #[inline]
                fn fields(&self) -> (__ni::Parent<'_, #parent>, (#(&#types,)*)) {
                    (<#parent as __ni::NodeType>::__typed_parent(&self.#parent_member), (#(&self.#members,)*))
                }

                #[inline]
                fn fields_mut(&mut self) -> (&mut #parent, (#(&mut #types,)*)) {
                    (&mut self.#parent_member, (#(&mut self.#members,)*))
                }
            }
        }
    }

    fn walk(&self) -> TokenStream {
        match (&self.routes, &self.item.handles) {
            _ if self.is_only_parent() => quote!(__ni::OnlyParent),
            (Some(routes), Some(Handles { inputs, successors, .. })) => {
                let routes = routes.iter().map(|(_, route)| route);
                quote!(__ni::Routes<(#(#inputs,)*), (#(#successors,)*), (#(#routes,)*)>)
            }
            _ => quote!(__ni::Own),
        }
    }

    /// Statements that fail if a handle is a part with edges that the struct does not declare. A
    /// generated walk would fail by itself.
    pub fn checks(&self) -> Vec<TokenStream> {
        let mut checks = Vec::new();
        let Some(Handles { inputs, successors, .. }) = &self.item.handles else { return checks };
        self.item.for_each_step(&mut |step| {
            let (Route::MaybePart(ty, kind), true) = (step, self.has_routes()) else { return };
            let input = if *kind == Kind::Input { quote!(OtherSlot) } else { quote!(InputSlot) };
            let successor =
                if *kind == Kind::Successor { quote!(OtherSlot) } else { quote!(SuccessorSlot) };
            let arguments = quote! {
                __ni::TakesOnly<(#(#inputs,)*), (#(#successors,)*)>, (), __ni::Unchecked<__ni::#input, __ni::#successor>
            };
            let arguments = tokens::respan(&arguments, ty.span());
            checks.push(
                quote_spanned!(tokens::ours(ty.span())=> __ni::Probe::<#ty>::enter_handle::<#arguments>();),
            );
        });
        checks
    }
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
