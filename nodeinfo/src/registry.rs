//! Every class in the binary. Needs the `registry` feature, which `nodeinfo-verify` turns on.
//!
//! Each type adds its classes from a start-up constructor, so only crates that the linker kept are
//! here. No cost query depends on the registry.

use alloc::vec::Vec;
use core::iter;

use crate::class::NodeClass;

/// Every registered class, variants included, sorted by path and then location.
pub fn classes() -> impl ExactSizeIterator<Item = &'static NodeClass> + DoubleEndedIterator + Clone
{
    let mut classes: Vec<&'static NodeClass> = __unsorted().collect();
    classes.sort_unstable();
    classes.into_iter()
}

#[doc(hidden)]
pub fn __unsorted() -> impl Iterator<Item = &'static NodeClass> {
    inventory::iter::<Registration>
        .into_iter()
        .flat_map(|&Registration(class)| iter::once(class).chain(class.variants()))
        .filter(|class| !class.declared.unregistered)
}

/// A type's class, which brings its variants.
#[doc(hidden)]
#[derive(Debug)]
pub struct Registration(pub &'static NodeClass);

inventory::collect!(Registration);
