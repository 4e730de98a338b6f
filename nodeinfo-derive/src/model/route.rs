//! The way from a field to its edges, through the standard containers and tuples.

use std::mem;

use syn::{GenericArgument, Type};

use crate::parse::given::Keys;
use crate::parse::keys::Key;
use crate::syntax::spelling::Speller;
use crate::syntax::types;

/// What to do with a value of some type to reach the edges of one role in it, or all that it holds.
pub enum Route {
    /// It is a handle. `is_identical` is false where its path is not that of the key.
    Handle {
        ty: Type,
        is_identical: bool,
    },
    /// It is of a type that only rustc can judge: a part, a node, or a mistake.
    Leaf(Type),
    /// It is of a type in `handles`, which may be a part.
    Listed(Type),
    /// It is a list or a tuple in `handles`, with more to be found inside.
    ListedContainer {
        ty: Box<Type>,
        route: Box<Route>,
    },
    /// It is data here, but may be a holder's handle. So may what is inside it.
    Data {
        ty: Type,
        inside: Option<Box<Route>>,
    },
    Optional(Box<Route>),
    /// A `Vec`, an array or a slice.
    Sequence(Box<Route>),
    /// A `Box` or a `&mut`.
    Unique(Box<Route>),
    Shared(Box<Route>),
    /// Only the elements that lead to edges.
    Tuple(Vec<(usize, Route)>),
    /// A collection that is marked `each`.
    Collection {
        ty: Box<Type>,
        item: Box<Type>,
        route: Box<Route>,
    },
}

impl Route {
    /// The steps that come straight after this one. Data leads to none.
    fn next_steps(&self) -> Vec<&Self> {
        match self {
            Self::Handle { .. } | Self::Leaf(_) | Self::Listed(_) | Self::Data { .. } => Vec::new(),
            Self::Optional(route)
            | Self::Sequence(route)
            | Self::Unique(route)
            | Self::Shared(route)
            | Self::ListedContainer { route, .. }
            | Self::Collection { route, .. } => vec![route],
            Self::Tuple(elements) => elements.iter().map(|(_, route)| route).collect(),
        }
    }

    /// Whether `test` holds for this step or a later one.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.next_steps().into_iter().any(|route| route.any(test))
    }

    /// The types at its ends that are no handles.
    pub fn leaves(&self) -> Vec<&Type> {
        match self {
            Self::Leaf(ty) | Self::Listed(ty) => vec![ty],
            _ => self.next_steps().into_iter().flat_map(Self::leaves).collect(),
        }
    }

    /// The types on it that are data, with those inside them.
    pub fn data(&self) -> Vec<&Type> {
        match self {
            Self::Data { ty, inside } => {
                [ty].into_iter().chain(inside.iter().flat_map(|route| route.data())).collect()
            }
            _ => self.next_steps().into_iter().flat_map(Self::data).collect(),
        }
    }

    pub fn has_handle(&self) -> bool {
        self.any(&|step| matches!(step, Self::Handle { .. }))
    }

    /// Whether it leads to nothing but data.
    pub fn is_data(&self) -> bool {
        !self.has_handle() && self.leaves().is_empty()
    }

    /// Whether the route is one that `Edges` takes too: a handle, or an `Option` or list of them.
    pub fn is_plain(&self) -> bool {
        match self {
            Self::Optional(route) | Self::Sequence(route) => matches!(**route, Self::Handle { .. }),
            _ => matches!(self, Self::Handle { .. }),
        }
    }
}

/// Finds the routes of one field.
pub struct Router<'a> {
    pub speller: &'a Speller<'a>,
    /// The keys of the type.
    pub keys: &'a Keys,
    pub assumed_data: Vec<(Type, Type)>,
    /// A collection whose items could be of several of its type arguments.
    pub ambiguous: Option<Type>,
    /// The types that were taken for data by their names or shapes, which a user's own may share.
    pub taken_on_trust: Vec<Type>,
    /// The type at hand is inside one that is data.
    is_in_data: bool,
}

impl<'a> Router<'a> {
    pub fn new(speller: &'a Speller<'a>, keys: &'a Keys) -> Self {
        Self {
            speller,
            keys,
            assumed_data: Vec::new(),
            ambiguous: None,
            taken_on_trust: Vec::new(),
            is_in_data: false,
        }
    }

    /// `None` if the type holds no edges in that role. The role `Key::Handles` leads to every handle,
    /// and to data as well. With `is_each`, the first type on the way that is no standard container
    /// is a collection.
    pub fn route(&mut self, ty: &Type, role: Key, is_each: bool) -> Option<Route> {
        let (ty, keys, speller) = (types::bare(ty), self.keys, self.speller);
        let [data, listed] =
            [&keys.data, &keys.handles].map(|it| it.as_deref().unwrap_or_default());
        if self.is_in_data || data.iter().any(|it| speller.is_identical(ty, it)) {
            return self.through_data(ty, role);
        }
        let like = |role| keys.handle(role).filter(|handle| speller.is_like(ty, handle));
        let of_either_role = like(Key::Input).or(like(Key::Successor));
        let is_listed = listed.iter().any(|it| speller.is_identical(ty, it));
        if is_listed && !of_either_role.is_some_and(|it| speller.is_identical(ty, it)) {
            return self.through_listed(ty, role, is_each);
        }
        if of_either_role.is_some() {
            let handle = if role == Key::Handles { of_either_role } else { like(role) }?;
            return Some(Route::Handle {
                ty: ty.clone(),
                is_identical: speller.is_identical(ty, handle),
            });
        }
        if let Some(listed) = listed.iter().find(|it| speller.is_abbreviation(ty, it)) {
            self.assumed_data.push((ty.clone(), listed.clone()));
            return self.through_listed(ty, role, is_each);
        }
        if types::is_plain_data(ty) {
            if !data.iter().any(|listed| speller.is_like(ty, listed)) {
                self.taken_on_trust.push(ty.clone());
            }
            return self.through_data(ty, role);
        }
        if let Some(listed) = data.iter().find(|listed| speller.is_abbreviation(ty, listed)) {
            self.assumed_data.push((ty.clone(), listed.clone()));
            return self.through_data(ty, role);
        }
        let route = self.through_container(ty, role, is_each);
        if route.as_ref().is_some_and(|route| !route.is_data()) {
            return route;
        }
        if matches!(ty, Type::Path(_)) {
            self.taken_on_trust.push(ty.clone());
        }
        (role == Key::Handles).then(|| data_route(ty, route))
    }

    /// Listing a container must not hide what is in it. Behind a pointer, rustc finds that out.
    fn through_listed(&mut self, ty: &Type, role: Key, is_each: bool) -> Option<Route> {
        let is_container = matches!(ty, Type::Array(_) | Type::Tuple(_))
            || types::is_one_of(ty, "Vec Option") && types::arguments(ty).next().is_some()
            || is_each && is_collection(ty);
        if !is_container {
            return Some(Route::Listed(ty.clone()));
        }
        let inside = self.through_container(ty, role, is_each);
        match inside.filter(|route| !route.is_data()) {
            inside if role != Key::Handles => inside,
            Some(route) => {
                Some(Route::ListedContainer { ty: Box::new(ty.clone()), route: Box::new(route) })
            }
            None => Some(Route::Listed(ty.clone())),
        }
    }

    fn through_data(&mut self, ty: &Type, role: Key) -> Option<Route> {
        if role != Key::Handles {
            return None;
        }
        let was_in_data = mem::replace(&mut self.is_in_data, true);
        let inside = self.through_container(ty, role, is_collection(ty)).filter(Route::is_data);
        self.is_in_data = was_in_data;
        Some(data_route(ty, inside))
    }

    fn through_container(&mut self, ty: &Type, role: Key, is_each: bool) -> Option<Route> {
        let mut through = |step: fn(Box<Route>) -> Route, inner, is_each| {
            self.route(inner, role, is_each).map(|route| step(Box::new(route)))
        };
        match (ty, types::arguments(ty).next()) {
            (Type::Reference(it), _) if it.mutability.is_some() => {
                through(Route::Unique, &it.elem, is_each)
            }
            (Type::Reference(it), _) => through(Route::Shared, &it.elem, is_each),
            (
                Type::Array(syn::TypeArray { elem, .. }) | Type::Slice(syn::TypeSlice { elem, .. }),
                _,
            ) => through(Route::Sequence, elem, is_each && is_collection(elem)),
            (_, Some(item)) if types::is_one_of(ty, "Vec") => {
                through(Route::Sequence, item, is_each && is_collection(item))
            }
            (_, Some(inner)) if types::is_one_of(ty, "Option") => {
                through(Route::Optional, inner, is_each)
            }
            (_, Some(inner)) if types::is_one_of(ty, "Box") => {
                through(Route::Unique, inner, is_each)
            }
            (Type::Tuple(tuple), _) => {
                let elements = tuple.elems.iter().enumerate();
                let routes: Vec<_> = elements
                    .filter_map(|(index, it)| Some((index, self.route(it, role, is_each)?)))
                    .collect();
                (!routes.is_empty()).then_some(Route::Tuple(routes))
            }
            (_, Some(_)) if is_each => self.collection(ty, role),
            _ => Some(Route::Leaf(ty.clone())),
        }
    }

    /// The items are of the one type argument that may hold edges, or else the one that has
    /// handles.
    fn collection(&mut self, ty: &Type, role: Key) -> Option<Route> {
        let mut candidates = Vec::new();
        for (index, argument) in types::arguments(ty).enumerate() {
            let item = item_of(argument);
            let routes = [Key::Input, Key::Successor]
                .map(|role| self.route(item, role, is_collection(item)));
            let is_handle = |step: &Route| matches!(step, Route::Handle { .. } | Route::Listed(_));
            let has_handle = routes.iter().flatten().any(|route| route.any(&is_handle));
            let is_length = index > 0 && types::may_be_constant(item);
            if has_handle || routes.iter().any(Option::is_some) && !is_length {
                candidates.push((item, has_handle));
            }
        }
        if candidates.iter().any(|(_, has_handle)| *has_handle) {
            candidates.retain(|(_, has_handle)| *has_handle);
        }
        let item = match candidates[..] {
            [(item, _)] => item,
            // With `data` alone this has always passed for a collection of data.
            [] if self.keys.handles.is_some() && !is_collection(ty) => {
                return Some(Route::Leaf(ty.clone()));
            }
            // A set cannot lend its items to a walk that rewrites, so only a mark leads into one.
            [] if role == Key::Handles && !(self.is_in_data && is_set(ty)) => {
                item_of(types::arguments(ty).next()?)
            }
            _ => {
                self.ambiguous = (candidates.len() > 1).then(|| ty.clone());
                return None;
            }
        };
        let route = Box::new(self.route(item, role, is_collection(item))?);
        Some(Route::Collection { ty: Box::new(ty.clone()), item: Box::new(item.clone()), route })
    }
}

/// Data behind a shared reference is not looked into, since it could not be rewritten.
fn data_route(ty: &Type, inside: Option<Route>) -> Route {
    let inside = inside.filter(|route| !matches!(route, Route::Shared(_)));
    Route::Data { ty: ty.clone(), inside: inside.map(Box::new) }
}

/// `SmallVec<[T; 2]>` and `VecDeque<[T; 2]>` both have items that are `Edges<T>`.
fn item_of(argument: &Type) -> &Type {
    if let Type::Array(array) = types::bare(argument) { &array.elem } else { argument }
}

/// Whether a type inside a list is one of the well-known collections, to which `each` reaches too.
fn is_collection(ty: &Type) -> bool {
    let has_items = types::all_arguments(ty).any(|it| matches!(it, GenericArgument::Type(_)));
    has_items
        && types::is_one_of(
            ty,
            "SmallVec ArrayVec TinyVec ThinVec VecDeque LinkedList BTreeSet HashSet",
        )
}

pub fn is_set(ty: &Type) -> bool {
    types::is_one_of(ty, "BTreeSet HashSet")
}
