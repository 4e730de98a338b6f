//! Some classes, with all the others that their values can be.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::NodeClass;
use super::held::Held;
use super::instance::Instance;
use crate::cost::dimension::Dimension;

/// Some classes, their variants, and the classes that their transparent fields hold.
///
/// Sweeps, tables, price tables and sheets all start from one. Use it for a tool of your own.
///
/// ```
/// use nodeinfo::Hierarchy;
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
        let mut hierarchy = Self::default();
        for class in classes {
            hierarchy.add(&Instance::of(class), &[], &mut BTreeSet::new());
        }
        hierarchy
    }

    /// The classes, sorted by path and then location.
    pub fn classes(&self) -> impl Iterator<Item = &'static NodeClass> + Clone {
        self.holders.keys().copied().filter(|class| !class.is_wrapper())
    }

    /// The transparent structs on the way, and the transparent variants that declare something.
    /// Each is a [stand-in](NodeClass::is_wrapper).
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

    /// A wrapper around the class that has a dynamic cost, which an entry would erase.
    #[doc(hidden)]
    pub fn __dynamic_wrapper(
        &self,
        class: &NodeClass,
        dimension: Dimension,
    ) -> Option<&'static NodeClass> {
        self.holders(class).find(|holder| holder.is_wrapper() && holder.is_dynamic_in(dimension))
    }

    /// `seen` has each instance that has been followed from the same root, with each holder that it
    /// was followed for. Types may hold each other, and this ends the search.
    fn add(
        &mut self,
        instance: &Instance,
        holders: &[&'static NodeClass],
        seen: &mut BTreeSet<(Instance, &'static NodeClass)>,
    ) {
        let class = instance.class;
        for member in class.variants().chain([class]) {
            self.holders.entry(member).or_default().extend(holders);
        }
        if !class.holds_nodes() {
            return;
        }
        let is_new = |holder: &&'static NodeClass| seen.insert((instance.clone(), *holder));
        let holders: Vec<_> = holders.iter().copied().chain([class]).filter(is_new).collect();
        for holding in class.holdings().iter().filter(|_| !holders.is_empty()) {
            let mut holders = holders.clone();
            if let Some(wrapper) = holding.wrapper {
                self.holders.entry(wrapper).or_default().extend(&holders);
                holders.push(wrapper);
            }
            if let Held::Unnameable(name) = holding.held {
                self.unfollowed.insert((class, name));
            }
            if let Some(held) = instance.resolve(&holding.held) {
                self.add(&held, &holders, seen);
            }
        }
    }
}
