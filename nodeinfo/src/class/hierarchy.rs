//! Some classes, with all the others that their values can be.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec;
use alloc::vec::Vec;

use super::held::{Held, HeldType};
use super::layout::Finder;
use super::{NodeClass, flag};
use crate::cost::dimension::Dimension;

/// Some classes, their variants, and the classes that their transparent fields hold.
///
/// Sweeps, tables, price tables and sheets all start from one.
///
/// ```
/// use nodeinfo::__shared::Hierarchy;
/// use nodeinfo::prelude::*;
///
/// #[node_info]
/// struct Rotate;
///
/// #[node_info]
/// enum Op {
///     Add,
///     #[node_info(transparent)]
///     Rotate(Box<Rotate>),
/// }
///
/// let names: Vec<_> = Hierarchy::of([Op::TYPE]).classes().map(|class| class.name()).collect();
/// assert_eq!(names, ["Op", "Op::Add", "Rotate"]);
/// ```
///
/// A field that is `dyn`, or a type parameter that is not filled in, may hold any class, and
/// brings none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Hierarchy {
    /// Each class and wrapper, and the enums and wrappers that hold it, at any remove.
    holders: BTreeMap<&'static NodeClass, BTreeSet<&'static NodeClass>>,
    unfollowed: BTreeSet<(&'static NodeClass, &'static str)>,
}

impl Hierarchy {
    /// The hierarchy of those classes.
    pub fn of(classes: impl IntoIterator<Item = &'static NodeClass>) -> Self {
        Self::of_types(classes.into_iter().map(HeldType::of))
    }

    pub(crate) fn of_types(types: impl IntoIterator<Item = HeldType>) -> Self {
        let mut hierarchy = Self::default();
        for ty in types {
            hierarchy.add(ty, &[], &mut Finder::default(), &mut BTreeSet::new());
        }
        hierarchy
    }

    /// The classes, sorted by path and then location.
    pub fn classes(&self) -> impl Iterator<Item = &'static NodeClass> + Clone {
        self.holders.keys().copied().filter(|class| !class.is_wrapper())
    }

    /// The transparent structs on the way, and the transparent variants that declare something.
    /// Each is a stand-in, which no node has as its class.
    pub fn wrappers(&self) -> impl Iterator<Item = &'static NodeClass> + Clone {
        self.holders.keys().copied().filter(|class| class.is_wrapper())
    }

    /// The enums and wrappers that hold that class or wrapper, directly or through others.
    pub fn holders(&self, class: &NodeClass) -> impl Iterator<Item = &'static NodeClass> + Clone {
        self.holders.get(class).into_iter().flatten().copied()
    }

    /// The dimensions in which the class must have a cost: [its own](NodeClass::dimensions), and
    /// those that an enum which holds it lists.
    pub fn dimensions(&self, class: &NodeClass) -> impl Iterator<Item = Dimension> + use<> {
        let mut dimensions = Vec::new();
        let mut add = |list: &[Dimension]| {
            for dimension in list {
                if !dimensions.contains(dimension) {
                    dimensions.push(*dimension);
                }
            }
        };
        class.required().into_iter().for_each(&mut add);
        self.holders(class).filter_map(NodeClass::listed_dimensions).for_each(add);
        dimensions.into_iter()
    }

    /// Each generic type whose class could not be reached, by name, after the type that holds it.
    ///
    /// That happens where the holder's type parameters have bounds of your own. Give one
    /// instantiation of the held type beside the holder.
    pub fn unfollowed(&self) -> impl Iterator<Item = (&'static NodeClass, &'static str)> + Clone {
        self.unfollowed.iter().copied()
    }

    /// Whether the class must have a cost in that dimension, or has one.
    pub fn needs_cost(&self, class: &NodeClass, dimension: Dimension) -> bool {
        class.origin_in(dimension).is_some()
            || self.dimensions(class).any(|listed| listed == dimension)
    }

    /// The types that a value of that one can hold in more than one way.
    pub fn held_twice(root: &'static NodeClass) -> BTreeSet<&'static NodeClass> {
        let (mut finder, mut visits) = (Finder::default(), BTreeMap::<_, usize>::new());
        let (mut seen, mut twice, mut pending) =
            (BTreeSet::new(), BTreeSet::new(), vec![HeldType::of(root)]);
        while let Some(ty) = pending.pop() {
            if !seen.insert(ty.class) {
                twice.insert(ty.class);
            }
            // A second visit marks all that the type holds, and a third would add nothing.
            let count = visits.entry(ty.identity()).or_default();
            *count += 1;
            if *count <= 2 {
                pending.extend(finder.fields(ty).into_iter().filter_map(
                    |field| match field.held {
                        Held::Type(held) => Some(held),
                        _ => None,
                    },
                ));
            }
        }
        twice
    }

    /// The abstract structs that a transparent field holds, whose values have no costs.
    pub fn held_abstract_classes(&self) -> impl Iterator<Item = &'static NodeClass> {
        self.classes().filter(|class| {
            class.is_abstract()
                && !class.has(flag::ENUM | flag::VARIANT)
                && self.holders(class).next().is_some()
        })
    }

    /// `seen` has each type that has been followed from the same root, with each holder that it was
    /// followed for. Types may hold each other, and this ends the search.
    fn add(
        &mut self,
        ty: HeldType,
        holders: &[&'static NodeClass],
        finder: &mut Finder,
        seen: &mut BTreeSet<([usize; 2], &'static NodeClass)>,
    ) {
        let class = ty.class;
        for member in class.variants().chain([class]) {
            self.holders.entry(member).or_default().extend(holders);
        }
        if !class.holds_nodes() {
            return;
        }
        let is_new = |holder: &&'static NodeClass| seen.insert((ty.identity(), *holder));
        let holders: Vec<_> = holders.iter().copied().chain([class]).filter(is_new).collect();
        if holders.is_empty() {
            return;
        }
        for field in finder.fields(ty) {
            let mut holders = holders.clone();
            if let Some(wrapper) = field.wrapper {
                self.holders.entry(wrapper).or_default().extend(&holders);
                holders.push(wrapper);
            }
            match field.held {
                Held::Type(held) => self.add(held, &holders, finder, seen),
                Held::Unnameable(name) => self.unfollowed.extend([(class, name)]),
                Held::Behind(_) | Held::Any => {}
            }
        }
    }
}
