//! What can be told about a type from the way that it is written.

use proc_macro2::Ident;
use syn::{GenericArgument, Path, PathArguments, Type, TypePath};

/// The type, out of any parentheses and invisible groups.
pub fn bare(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => bare(&group.elem),
        Type::Paren(paren) => bare(&paren.elem),
        _ => ty,
    }
}

/// A type behind the pointers through which a node is still a node.
pub struct Pointee<'a> {
    pub ty: &'a Type,
    /// One of the pointers does not allow writing.
    pub is_shared: bool,
    /// How many pointers there are.
    pub depth: usize,
}

pub fn pointee(ty: &Type) -> Pointee<'_> {
    let behind = |ty, is_shared: bool| {
        let inner = pointee(ty);
        Pointee { ty: inner.ty, is_shared: inner.is_shared || is_shared, depth: inner.depth + 1 }
    };
    let ty = bare(ty);
    if let Type::Reference(reference) = ty {
        behind(&reference.elem, reference.mutability.is_none())
    } else if let Some(inner) = arguments(ty).next().filter(|_| is_one_of(ty, "Box Rc Arc")) {
        behind(inner, !is_one_of(ty, "Box"))
    } else {
        Pointee { ty, is_shared: false, depth: 0 }
    }
}

/// The last segment of the type's path.
pub fn name(ty: &Type) -> Option<&Ident> {
    let Type::Path(path) = bare(ty) else { return None };
    path.path.segments.last().map(|last| &last.ident)
}

/// Whether the type's [`name`] is among those, which have spaces between them.
pub fn is_one_of(ty: &Type, names: &str) -> bool {
    name(ty).map(Ident::to_string).is_some_and(|name| names.split(' ').any(|one| one == name))
}

/// The generic arguments of the type's last segment.
pub fn all_arguments(ty: &Type) -> impl Iterator<Item = &GenericArgument> {
    let last = if let Type::Path(path) = bare(ty) { path.path.segments.last() } else { None };
    let list = match last.map(|last| &last.arguments) {
        Some(PathArguments::AngleBracketed(list)) => Some(&list.args),
        _ => None,
    };
    list.into_iter().flatten()
}

/// Those of them that are types, or constants that look like one.
pub fn arguments(ty: &Type) -> impl Iterator<Item = &Type> {
    all_arguments(ty).filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    })
}

/// Whether a generic argument may be a constant, by its name: `N`, `MAX_ARGS`.
pub fn may_be_constant(argument: &Type) -> bool {
    let is_camel_case =
        |name: String| name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    matches!(bare(argument), Type::Path(path) if path.path.get_ident().is_some_and(|name| !is_camel_case(name.to_string())))
}

/// Whether the type is a primitive, `String` or `PhantomData`.
pub fn is_plain_data(ty: &Type) -> bool {
    const NAMES: &str = "u32 u8 u16 u64 u128 usize i8 i16 i32 i64 i128 isize f16 f32 f64 f128 \
                         bool char str String PhantomData";

    let is_projection = matches!(bare(ty), Type::Path(path) if path.qself.is_some());
    matches!(bare(ty), Type::Never(_)) || !is_projection && is_one_of(ty, NAMES)
}

/// Whether a value of the type has a size, if that shows.
pub fn is_sized(ty: &Type) -> Option<bool> {
    match bare(ty) {
        Type::Slice(_) | Type::TraitObject(_) => Some(false),
        Type::Path(_) if is_one_of(ty, "str") => Some(false),
        Type::Path(_) if is_plain_data(ty) || is_one_of(ty, "Option Vec Box Rc Arc") => Some(true),
        Type::Path(_) | Type::Macro(_) => None,
        _ => Some(true),
    }
}

/// Whether the type is the one of that name, which is being declared.
pub fn is_itself(ty: &Type, name: &Ident) -> bool {
    let Type::Path(path) = ty else { return false };
    let mut names =
        path.path.segments.iter().map(|segment| &segment.ident).filter(|name| *name != "self");
    path.qself.is_none()
        && names.next().is_some_and(|only| only == name || only == "Self")
        && names.next().is_none()
}

/// The path of a generic type without its arguments, which an expression may leave to inference.
pub fn without_arguments(ty: &Type) -> Option<Path> {
    let Type::Path(TypePath { qself: None, path, .. }) = ty else { return None };
    let mut path = path.clone();
    let arguments = std::mem::take(&mut path.segments.last_mut()?.arguments);
    (!arguments.is_none()).then_some(path)
}

/// The type that is just that name.
pub fn named(name: &Ident) -> Type {
    Type::Path(TypePath { attrs: Vec::new(), qself: None, path: name.clone().into() })
}

/// Whether the type's path starts in a module that is not the standard library.
pub fn is_from_elsewhere(ty: &Type) -> bool {
    let Type::Path(TypePath { path, .. }) = bare(ty) else { return false };
    path.segments.len() > 1
        && !["std", "core", "alloc"].iter().any(|root| path.segments[0].ident == root)
}

/// The types that are written straight inside this one, but for those that may be constants.
fn children(ty: &Type) -> Vec<&Type> {
    match bare(ty) {
        Type::Reference(syn::TypeReference { elem, .. })
        | Type::Array(syn::TypeArray { elem, .. })
        | Type::Slice(syn::TypeSlice { elem, .. }) => vec![elem],
        Type::Tuple(tuple) => tuple.elems.iter().collect(),
        _ if is_plain_data(ty) => Vec::new(),
        _ if is_standard(ty) => arguments(ty).collect(),
        _ => arguments(ty).filter(|argument| !may_be_constant(argument)).collect(),
    }
}

fn is_standard(ty: &Type) -> bool {
    is_one_of(ty, "Option Vec Box Rc Arc BTreeMap")
        && !is_from_elsewhere(ty)
        && arguments(ty).next().is_some()
}

/// The type, and then every type that is written inside it.
pub fn with_descendants(ty: &Type) -> impl Iterator<Item = &Type> {
    let inside: Vec<&Type> = children(ty).into_iter().flat_map(with_descendants).collect();
    std::iter::once(bare(ty)).chain(inside)
}

/// What the type holds, out of any standard containers and tuples.
pub fn items_in(ty: &Type) -> impl Iterator<Item = &Type> {
    let is_container = is_standard(ty)
        || matches!(
            bare(ty),
            Type::Reference(_) | Type::Array(_) | Type::Slice(_) | Type::Tuple(_)
        );
    let items = if is_container {
        children(ty).into_iter().flat_map(items_in).collect()
    } else {
        vec![bare(ty)]
    };
    items.into_iter()
}
