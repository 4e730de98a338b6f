//! The way from a field to its handles, as far as the field's type shows it.

use std::mem;

use syn::{Error, GenericArgument, Result, Type};

use super::handles::{Handles, may_be_part};
use crate::parse::keys::{Key, Keys};
use crate::syntax::matcher::TypeMatcher;
use crate::syntax::{generics, print, types};

/// What the walk does with a value of some type.
pub enum Route {
    /// It is data that the walk passes over, and that spells those types.
    Hidden(Vec<Type>),
    /// It is a number or the like.
    Primitive(Box<Type>),
    /// It has the name of `String` or of `PhantomData`.
    Standard,
    /// It is visited whole. A walk that is not after it goes on inside.
    Handle {
        ty: Box<Type>,
        kind: Kind,
        inside: Box<Route>,
    },
    /// It is a handle of that kind or is inside one, and is entered if it is a part.
    MaybePart(Box<Type>, Kind),
    /// It is none that the macro knows, so it must be a part or a node.
    Part(Box<Type>),
    /// It is a `dyn` node in a region, which no walk enters.
    Nested,
    /// An `Option`, a `Vec`, an array or a slice.
    Items(Box<Route>),
    /// The route goes past those types, such as the keys of a map, and offers none of them.
    Beside(Vec<Type>, Box<Route>),
    Pointee {
        route: Box<Route>,
        is_shared: bool,
    },
    Tuple(Vec<Route>),
    /// A collection that is marked `each`. Where its name does not say whether it has `iter_mut`,
    /// rustc is asked.
    Each {
        ty: Box<Type>,
        item: Box<Type>,
        route: Box<Route>,
        is_mutable: Option<bool>,
    },
}

/// What a value that is visited whole is to its own type.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Input,
    Successor,
    /// A successor's type in a field that is marked `input`.
    PhiBlock,
    /// A type in `handles`.
    Other,
    /// A type in `data`, which a holder may have in its `handles`.
    Data,
}

impl Route {
    /// The steps that come straight after this one.
    pub fn next_steps(&self) -> &[Self] {
        match self {
            Self::Handle { inside: route, .. }
            | Self::Items(route)
            | Self::Beside(_, route)
            | Self::Pointee { route, .. }
            | Self::Each { route, .. } => std::slice::from_ref(route),
            Self::Tuple(routes) => routes,
            _ => &[],
        }
    }

    /// Calls `visit` on this step and every later one.
    pub fn for_each<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        self.next_steps().iter().for_each(|route| route.for_each(visit));
    }

    /// The types on it that must be parts or nodes.
    pub fn parts(&self) -> Vec<&Type> {
        let mut parts = Vec::new();
        self.for_each(&mut |step| {
            if let Self::Part(ty) = step {
                parts.push(&**ty);
            }
        });
        parts
    }

    /// Whether `test` holds for this step or a later one.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.next_steps().iter().any(|route| route.any(test))
    }

    /// Whether it may lead to a handle of the type's own, as data does not.
    pub fn has_handles(&self) -> bool {
        self.any(&|step| match step {
            Self::Handle { kind, .. } => *kind != Kind::Data,
            _ => matches!(step, Self::Part(_) | Self::MaybePart(..) | Self::Nested),
        })
    }

    /// Whether generated code follows it. One that finds nothing is followed if it takes a type for a
    /// standard one, for rustc to check that.
    pub fn is_followed(&self) -> bool {
        let has_name = |step: &Self| {
            matches!(
                step,
                Self::Standard | Self::Items(_) | Self::Pointee { .. } | Self::Each { .. }
            )
        };
        !self.is_empty() || self.any(&has_name)
    }

    /// Whether no walk finds anything on it.
    pub fn is_empty(&self) -> bool {
        !self.any(&|step| {
            matches!(step, Self::Handle { .. } | Self::Part(_) | Self::MaybePart(..) | Self::Nested)
        })
    }
}

/// What routes take for granted, and rustc is to check.
#[derive(Default)]
pub struct Assumptions {
    /// The keys of maps, which must hold no handles.
    pub map_keys: Vec<Type>,
    /// Each type in a field that was taken for one in a list, which has another path.
    pub namesakes: Vec<(Type, Type)>,
}

/// Finds the route of one field.
pub struct Router<'a> {
    matcher: &'a TypeMatcher<'a>,
    /// The keys of the type.
    keys: &'a Keys,
    handles: &'a Handles,
    /// The keys of the field.
    marks: &'a Keys,
    /// What the type at hand is inside of.
    within: Option<Kind>,
    /// A walk that rewrites cannot get to the type at hand.
    is_shared: bool,
    pub assumptions: Assumptions,
}

impl<'a> Router<'a> {
    pub fn new(
        matcher: &'a TypeMatcher<'a>,
        keys: &'a Keys,
        handles: &'a Handles,
        marks: &'a Keys,
    ) -> Self {
        Self {
            matcher,
            keys,
            handles,
            marks,
            within: None,
            is_shared: false,
            assumptions: Assumptions::default(),
        }
    }

    pub fn field(&mut self, ty: &Type) -> Result<Route> {
        if let (Some(span), true) =
            (self.marks.span_of(Key::Successor), self.marks.has(Key::Output))
        {
            return Err(Error::new(
                span,
                "a result cannot be a successor; remove `output` or `successor`",
            ));
        }
        let route = self.route(ty, self.marks.has(Key::Each))?;
        match [Key::Input, Key::Successor, Key::Output]
            .into_iter()
            .find(|mark| self.marks.has(*mark))
        {
            Some(mark) if !route.has_handles() => {
                let message =
                    format!("this field is marked `{mark}`, but its type is data; remove the mark");
                Err(Error::new_spanned(ty, message))
            }
            _ => Ok(route),
        }
    }

    /// With `is_each`, the first type on the way that is no standard container is a collection.
    fn route(&mut self, ty: &Type, is_each: bool) -> Result<Route> {
        let (ty, matcher) = (types::bare(ty), self.matcher);
        if self.within == Some(Kind::Data) && !types::is_plain_data(ty) {
            return self.data(ty);
        }
        let data = self.keys.data.as_deref().unwrap_or_default();
        let is_handle = |handle: &&Type| matcher.is_identical(ty, handle);
        if self.handles.all().any(|handle| is_handle(&handle)) {
            return self.handle(ty, &|handle| is_handle(&handle), is_each);
        }
        if data.iter().any(|listed| matcher.is_identical(ty, listed)) {
            return self.data(ty);
        }
        if self.handles.all().any(|handle| matcher.is_like(ty, handle)) {
            // A namesake of an edge's type is an edge that the type does not declare.
            self.assume_same(
                ty,
                self.handles.others.iter().find(|handle| matcher.is_like(ty, handle)),
            );
            return self.handle(ty, &|handle| matcher.is_like(ty, handle), is_each);
        }
        if let listed @ Some(_) = data.iter().find(|listed| matcher.is_abbreviation(ty, listed)) {
            self.assume_same(ty, listed);
            return self.data(ty);
        }
        if types::is_one_of(ty, "String PhantomData")
            && types::is_plain_data(ty)
            && self.within.is_none()
        {
            return Ok(Route::Standard);
        }
        if types::is_plain_data(ty) {
            return Ok(Route::Primitive(Box::new(ty.clone())));
        }
        Ok(match (self.container(ty, is_each)?, self.within) {
            (Some(route), _) => route,
            (None, Some(kind)) => {
                Route::Beside(vec![ty.clone()], Box::new(self.maybe_part(ty, kind)))
            }
            (None, None) => self.part(ty),
        })
    }

    /// `is_it` tells the handles that the type is.
    fn handle(&mut self, ty: &Type, is_it: &dyn Fn(&Type) -> bool, is_each: bool) -> Result<Route> {
        let kinds = self.kinds(ty, is_it)?;
        let outer = self.within.replace(kinds[0]);
        // A pointer that is a handle leads to another node, which is no part of this one.
        let is_pointer = types::pointee(ty).depth > 0;
        let inside =
            if is_pointer && may_be_part(ty) { Ok(None) } else { self.container(ty, is_each) };
        self.within = outer;
        let inside = inside?.unwrap_or_else(|| self.maybe_part(ty, kinds[0]));
        let visit = |inside, kind: &Kind| Route::Handle {
            ty: Box::new(ty.clone()),
            kind: *kind,
            inside: Box::new(inside),
        };
        Ok(kinds.iter().rev().fold(inside, visit))
    }

    /// What a handle in this field is, which is two things where it is marked so.
    fn kinds(&self, ty: &Type, is_it: &dyn Fn(&Type) -> bool) -> Result<&'static [Kind]> {
        let [is_input, is_successor, is_other] =
            [&self.handles.inputs, &self.handles.successors, &self.handles.others]
                .map(|list| list.iter().any(is_it));
        let [input, successor, output] =
            [Key::Input, Key::Successor, Key::Output].map(|mark| self.marks.has(mark));
        let [by_inputs, by_successors] = [
            is_input && self.keys.inputs.is_some(),
            is_successor && self.keys.successors.is_some(),
        ];
        let message = |advice: &str| {
            Err(Error::new_spanned(ty, format!("`{}` is {advice}", print::text(ty))))
        };
        match () {
            () if is_input && is_successor && input && successor => {
                Ok(&[Kind::Input, Kind::Successor])
            }
            () if is_successor && successor => Ok(&[Kind::Successor]),
            () if is_input && (input || output) => Ok(&[Kind::Input]),
            () if is_successor && input => Ok(&[Kind::PhiBlock]),
            () if by_inputs && by_successors => message(
                "the handle of both `inputs` and `successors`; mark this field `input`, `successor` or `skip`",
            ),
            () if by_inputs => Ok(&[Kind::Input]),
            () if by_successors || is_successor && output => Ok(&[Kind::Successor]),
            () if is_other && (output || self.keys.handles.is_some()) => Ok(&[Kind::Other]),
            () => message(
                "the handle of a marked field, and this field has no mark; mark it `input`, `successor` or `output`, \
                 or `skip` if it is no edge",
            ),
        }
    }

    /// A holder may have the part as a handle, so it is offered whole, as data is.
    fn part(&self, ty: &Type) -> Route {
        let inside = Box::new(Route::Part(Box::new(ty.clone())));
        let is_dyn = matches!(ty, Type::TraitObject(_));
        if is_dyn && self.marks.has(Key::Region) {
            Route::Nested
        } else if is_dyn || types::is_itself(ty, self.matcher.name) {
            *inside
        } else if generics::is_static(ty, self.matcher.generics) {
            Route::Handle { ty: Box::new(ty.clone()), kind: Kind::Data, inside }
        } else {
            Route::Beside(vec![ty.clone()], inside)
        }
    }

    fn maybe_part(&self, ty: &Type, kind: Kind) -> Route {
        let pointee = types::pointee(ty).ty;
        let is_own_node = types::is_itself(pointee, self.matcher.name) && !self.keys.is_part();
        if may_be_part(ty) && !is_own_node && !generics::is_open(pointee, self.matcher.generics) {
            Route::MaybePart(Box::new(ty.clone()), kind)
        } else {
            Route::Hidden(Vec::new())
        }
    }

    fn assume_same(&mut self, ty: &Type, listed: Option<&Type>) {
        let listed = listed.filter(|_| !generics::borrows(ty, self.matcher.generics));
        self.assumptions.namesakes.extend(listed.map(|listed| (ty.clone(), listed.clone())));
    }

    fn data(&mut self, ty: &Type) -> Result<Route> {
        let outer = self.within.replace(Kind::Data);
        // Listing a type is the way to say that it is not the standard one of its name.
        let is_known = is_list(ty) || !types::is_from_elsewhere(ty);
        let inside = if is_known { self.container(ty, is_list(ty)) } else { Ok(None) };
        self.within = outer;
        let inside = inside?.unwrap_or_else(|| {
            Route::Hidden(types::with_descendants(ty).skip(1).cloned().collect())
        });
        Ok(if generics::is_static(ty, self.matcher.generics) && !self.is_shared {
            Route::Handle { ty: Box::new(ty.clone()), kind: Kind::Data, inside: Box::new(inside) }
        } else {
            Route::Hidden(types::with_descendants(ty).cloned().collect())
        })
    }

    /// `None` if the type is none that the macro goes through.
    fn container(&mut self, ty: &Type, is_each: bool) -> Result<Option<Route>> {
        let route = match (ty, standard_item(ty)) {
            (Type::Tuple(tuple), _) if tuple.elems.is_empty() => Route::Hidden(Vec::new()),
            (Type::Tuple(tuple), _) => Route::Tuple(
                tuple
                    .elems
                    .iter()
                    .map(|element| self.route(element, is_each))
                    .collect::<Result<_>>()?,
            ),
            (_, Some(Standard::Pointer { pointee, is_shared })) => {
                Route::Pointee { route: self.behind(is_shared, pointee, is_each)?, is_shared }
            }
            (_, Some(Standard::Option(item))) => Route::Items(Box::new(self.route(item, is_each)?)),
            // In a list, a generic type is more likely a part than a second collection.
            (_, Some(Standard::List(item))) => {
                Route::Items(Box::new(self.route(item, is_each && is_collection(item))?))
            }
            (_, Some(Standard::Map { key, value })) => {
                let values =
                    Route::Items(Box::new(self.route(value, is_each && is_collection(value))?));
                Route::Beside(self.keys_of_map(&[key])?, Box::new(values))
            }
            (Type::Path(_), None) if is_each => return self.collection(ty),
            _ => return Ok(None),
        };
        Ok(Some(route))
    }

    fn behind(&mut self, is_shared: bool, ty: &Type, is_each: bool) -> Result<Box<Route>> {
        let is_shared = self.is_shared || is_shared;
        let was_shared = mem::replace(&mut self.is_shared, is_shared);
        let route = self.route(ty, is_each);
        self.is_shared = was_shared;
        route.map(Box::new)
    }

    /// The types that those keys spell, if none is a handle.
    fn keys_of_map(&mut self, keys: &[&Type]) -> Result<Vec<Type>> {
        for key in keys.iter().filter(|_| self.within != Some(Kind::Data)) {
            if let Some(handle) = self.handles.mentioned_in(key, self.matcher) {
                let message = format!(
                    "the walk cannot rewrite the handle `{}` in the key of a map; hold a `Vec` of pairs, \
                     or make the map a `container` of your own",
                    print::text(handle)
                );
                return Err(Error::new_spanned(key, message));
            }
            self.assumptions.map_keys.push((*key).clone());
        }
        Ok(keys.iter().flat_map(|key| types::with_descendants(key)).cloned().collect())
    }

    fn collection(&mut self, ty: &Type) -> Result<Option<Route>> {
        let generics = self.matcher.generics;
        let Some((item, others)) = self.items_of(ty)? else { return Ok(None) };
        let is_mutable = match () {
            () if is_named(ty, "Set") || generics::is_open(ty, generics) => Some(false),
            () if is_list(ty) || generics::parameter_in(ty, generics).is_some() => Some(true),
            () => None,
        };
        let route = self.behind(is_mutable != Some(true), item, is_collection(item))?;
        let each = Route::Each {
            ty: Box::new(ty.clone()),
            item: Box::new(item.clone()),
            route,
            is_mutable,
        };
        Ok(Some(Route::Beside(self.keys_of_map(&others)?, Box::new(each))))
    }

    /// The type of a collection's items, and its other arguments, such as the key of a map.
    fn items_of<'t>(&self, ty: &'t Type) -> Result<Option<(&'t Type, Vec<&'t Type>)>>
    where
        'a: 't,
    {
        let is_length = |(index, argument): &(usize, &Type)| {
            // A map's second argument is its value, whatever that is called.
            *index > usize::from(is_named(ty, "Map"))
                && types::may_be_constant(argument)
                && self.handles.mentioned_in(argument, self.matcher).is_none()
                && !types::is_plain_data(argument)
                && !generics::is_open(argument, self.matcher.generics)
                || matches!(types::name(argument), Some(name) if self.matcher.generics.const_params().any(|param| param.ident == *name))
        };
        let mut arguments: Vec<&Type> = types::arguments(ty)
            .enumerate()
            .filter(|argument| !is_length(argument))
            .map(|(_, argument)| argument)
            .collect();
        let positions = |test: &dyn Fn(&Type) -> bool| -> Vec<usize> {
            (0..arguments.len()).filter(|index| test(arguments[*index])).collect()
        };
        let is_data = |argument: &Type| {
            let mut router = Router::new(self.matcher, self.keys, self.handles, self.marks);
            router.route(argument, is_collection(argument)).is_ok_and(|route| !route.has_handles())
        };
        let with_handles =
            positions(&|argument| self.handles.mentioned_in(argument, self.matcher).is_some());
        let position = match (&with_handles[..], &positions(&|argument| !is_data(argument))[..]) {
            _ if arguments.is_empty() => {
                return self.item_by_mark(ty).map(|item| item.map(|item| (item, Vec::new())));
            }
            _ if is_named(ty, "Map") && arguments.len() > 1 => 1,
            ([position], _) | ([], [position]) => *position,
            ([], []) => 0,
            _ => {
                let message = "several type arguments of this collection may be its items; list the others in `data = [..]`";
                return Err(Error::new_spanned(ty, message));
            }
        };
        let item = item_of(arguments.remove(position));
        Ok(Some((item, arguments)))
    }

    /// A collection that does not show its items has the handles of its mark.
    fn item_by_mark(&self, ty: &Type) -> Result<Option<&'a Type>> {
        let handles =
            match [Key::Input, Key::Output, Key::Successor].map(|mark| self.marks.has(mark)) {
                [false, false, false] => return Ok(None),
                [_, _, true] => &self.handles.successors,
                _ => &self.handles.inputs,
            };
        let message = "this collection does not show its items; name the handle with `inputs = ..` or `successors = ..`";
        handles.first().map(Some).ok_or_else(|| Error::new_spanned(ty, message))
    }
}

/// A standard container with one kind of item.
enum Standard<'t> {
    Pointer { pointee: &'t Type, is_shared: bool },
    Option(&'t Type),
    List(&'t Type),
    Map { key: &'t Type, value: &'t Type },
}

fn standard_item(ty: &Type) -> Option<Standard<'_>> {
    let arguments: Vec<&Type> = types::arguments(ty).collect();
    let has_only_types = arguments.len() == types::all_arguments(ty).count();
    let is = |names| has_only_types && types::is_one_of(ty, names);
    Some(match (types::bare(ty), &arguments[..]) {
        (Type::Reference(reference), _) => Standard::Pointer {
            pointee: &reference.elem,
            is_shared: reference.mutability.is_none(),
        },
        (
            Type::Array(syn::TypeArray { elem, .. }) | Type::Slice(syn::TypeSlice { elem, .. }),
            _,
        ) => Standard::List(elem),
        (_, &[pointee]) if is("Box Rc Arc") => Standard::Pointer { pointee, is_shared: !is("Box") },
        (_, &[item]) if is("Option") => Standard::Option(item),
        (_, &[item]) if is("Vec") => Standard::List(item),
        (_, &[key, value]) if is("BTreeMap") => Standard::Map { key, value },
        _ => return None,
    })
}

pub fn is_standard_container(ty: &Type) -> bool {
    standard_item(ty).is_some() || matches!(types::bare(ty), Type::Tuple(_))
}

/// The handle of a marked field whose type names none: the field's type, out of any lists. `None`
/// for a collection that does not show its items.
pub fn item_of_mark(ty: &Type, is_each: bool) -> Option<&Type> {
    match standard_item(ty) {
        Some(Standard::Option(item)) => item_of_mark(item, is_each),
        Some(Standard::List(item) | Standard::Map { value: item, .. }) => {
            item_of_mark(item, is_each && is_collection(item))
        }
        Some(Standard::Pointer { pointee, .. })
            if is_each || matches!(standard_item(pointee), Some(Standard::List(_))) =>
        {
            item_of_mark(pointee, is_each)
        }
        None if is_each => {
            let item = item_of(types::arguments(ty).nth(is_named(ty, "Map").into())?);
            item_of_mark(item, is_collection(item))
        }
        _ => Some(types::bare(ty)),
    }
}

/// `SmallVec<[T; 2]>` and `VecDeque<[T; 2]>` are both taken to have items of type `T`.
fn item_of(argument: &Type) -> &Type {
    if let Type::Array(array) = types::bare(argument) { &array.elem } else { argument }
}

/// Whether the type is one of the well-known collections that can be iterated to write.
fn is_list(ty: &Type) -> bool {
    has_items(ty) && types::is_one_of(ty, "SmallVec ArrayVec TinyVec ThinVec VecDeque LinkedList")
}

/// Whether a type inside a list is a well-known collection, to which `each` reaches too.
fn is_collection(ty: &Type) -> bool {
    is_list(ty) || is_named(ty, "Set") || is_named(ty, "Map")
}

fn is_named(ty: &Type, ending: &str) -> bool {
    has_items(ty) && types::name(ty).is_some_and(|name| name.to_string().ends_with(ending))
}

fn has_items(ty: &Type) -> bool {
    types::all_arguments(ty).any(|argument| matches!(argument, GenericArgument::Type(_)))
}
