//! A type's handles, from its keys and from the marks on its fields.

use syn::Type;
use syn::spanned::Spanned;

use super::route::{Assumptions, Kind, Route, Router};
use super::{Case, Field, route};
use crate::errors::Errors;
use crate::parse::keys::{Key, Keys};
use crate::syntax::matcher::TypeMatcher;
use crate::syntax::{print, types};

/// The handles of a type that can be walked.
#[derive(Default)]
pub struct Handles {
    /// That of `inputs`, or without that key, those of the marked fields, which may be aliases.
    pub inputs: Vec<Type>,
    /// The same for `successors`.
    pub successors: Vec<Type>,
    /// Those in `handles`, and those of results that are no inputs.
    pub others: Vec<Type>,
    /// Those of all three that no key names.
    pub from_marks: Vec<Type>,
    pub assumptions: Assumptions,
}

impl Handles {
    /// Finds the route of each field. `None` if the type has a field and does not account for it.
    pub fn of(
        keys: &Keys,
        fields: &mut [&mut Field],
        matcher: &TypeMatcher<'_>,
        errors: &mut Errors,
    ) -> Option<Self> {
        let is_marked = |field: &&mut Field| {
            field.keys.has(Key::Region) || MARKS.iter().any(|mark| field.keys.has(*mark))
        };
        if keys.is_container() {
            return Some(Self::named_by(keys));
        }
        let mut own: Vec<&mut Field> = fields.iter_mut().map(|field| &mut **field).collect();
        own.retain(|field| field.inner_mark().is_none() && !field.keys.has(Key::Skip));
        if !keys.accounts_for_fields() && !own.iter().any(is_marked) {
            return own.is_empty().then(Self::default);
        }
        let mut handles = Self::named_by(keys);
        // Results come last, since they are no kind of their own where they are of the input's type.
        for mark in MARKS {
            for field in own.iter().filter(|field| field.keys.has(mark)) {
                handles.add_marked(keys, mark, field, matcher);
            }
        }
        handles.check_data(keys, matcher, errors);
        for field in own {
            let mut router = Router::new(matcher, keys, &handles, &field.keys);
            match router.field(&field.ty) {
                Ok(route) => {
                    let Assumptions { map_keys, namesakes } = router.assumptions;
                    handles.assumptions.map_keys.extend(map_keys);
                    handles.assumptions.namesakes.extend(namesakes);
                    handles.imply_marks(field, &route);
                    field.route = Some(route);
                }
                Err(error) => errors.unless_key_is_lost(error),
            }
        }
        Some(handles)
    }

    /// The types of its edges.
    pub fn edges(&self) -> impl Iterator<Item = &Type> + Clone {
        self.inputs.iter().chain(&self.successors)
    }

    pub fn all(&self) -> impl Iterator<Item = &Type> + Clone {
        self.edges().chain(&self.others)
    }

    /// The handle that is written somewhere in that type, or is the type.
    pub fn mentioned_in(&self, ty: &Type, matcher: &TypeMatcher<'_>) -> Option<&Type> {
        // A namesake from another module may or may not be the handle, which rustc is asked.
        let is_namesake = |handle| matcher.is_like(ty, handle) && !matcher.is_identical(ty, handle);
        self.all().find(|handle| matcher.mentions(ty, handle) && !is_namesake(handle))
    }

    fn named_by(keys: &Keys) -> Self {
        Self {
            inputs: keys.inputs.as_deref().cloned().into_iter().collect(),
            successors: keys.successors.as_deref().cloned().into_iter().collect(),
            others: keys.handles.clone().unwrap_or_default(),
            ..Self::default()
        }
    }

    fn add_marked(&mut self, keys: &Keys, mark: Key, field: &Field, matcher: &TypeMatcher<'_>) {
        let Some(handle) = route::item_of_mark(&field.ty, field.keys.has(Key::Each)) else {
            return;
        };
        let is_it = |known: &Type| matcher.is_identical(known, handle);
        let list = match mark {
            Key::Input if keys.inputs.is_none() => &mut self.inputs,
            Key::Successor if keys.successors.is_none() => &mut self.successors,
            Key::Output
                if keys.inputs.is_none() && keys.handles.is_none() && !self.all().any(is_it) =>
            {
                &mut self.others
            }
            _ => return,
        };
        if !list.iter().any(is_it) {
            list.push(handle.clone());
            self.from_marks.push(handle.clone());
        }
    }

    fn check_data(&self, keys: &Keys, matcher: &TypeMatcher<'_>, errors: &mut Errors) {
        for listed in keys.data.iter().flatten() {
            if let Some(handle) = self.mentioned_in(listed, matcher) {
                let advice = if route::is_standard_container(listed)
                    || matcher.is_like(listed, handle)
                {
                    "remove it from `data`, and mark a field `skip` if it is no edge"
                } else {
                    "mark the field `each` if it is a collection, or `skip` if it is no edge; for a \
                     list in a pool, see the recipe \"Operands in a pool\""
                };
                let handle = print::text(handle);
                errors.on(
                    listed,
                    format!(
                        "this is or holds the handle `{handle}`, so it cannot be data; {advice}"
                    ),
                );
            }
        }
    }

    /// Gives the field the mark of each role that it may hold edges in, for its class to list.
    fn imply_marks(&self, field: &mut Field, route: &Route) {
        if field.keys.has(Key::Output) {
            field.output = Some(if field.keys.has(Key::Input) { "InputOutput" } else { "Output" });
        }
        let roles = [
            (Key::Input, Kind::Input, &self.inputs),
            (Key::Successor, Kind::Successor, &self.successors),
        ];
        for (mark, role, handles) in roles {
            let may_hold = route.any(&|step| match step {
                Route::Handle { kind, .. } => *kind == role,
                Route::Part(_) => !handles.is_empty(),
                _ => false,
            });
            if may_hold && !field.keys.has(mark) && field.output != Some("Output") {
                field.keys.given.push((mark, field.ty.span()));
            }
        }
    }
}

const MARKS: [Key; 3] = [Key::Input, Key::Successor, Key::Output];

impl Case {
    /// The fields that the walk goes through, each with its index among those that the class lists.
    pub fn routed_fields(&self) -> impl Iterator<Item = (Option<usize>, &Field, &Route)> {
        let mut listed = 0..;
        self.fields.iter().filter_map(move |field| {
            let index = field.is_listed().then(|| listed.next()).flatten();
            Some((index, field, field.route.as_ref()?))
        })
    }
}

/// Whether a handle of that type could be a part, which only rustc can tell.
pub fn may_be_part(handle: &Type) -> bool {
    let pointee = types::pointee(handle).ty;
    matches!(pointee, Type::Path(_) | Type::Macro(_)) && !types::is_plain_data(pointee)
}
