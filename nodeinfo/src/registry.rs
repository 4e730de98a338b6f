//! Every class in the binary. Needs the `registry` feature, which `nodeinfo-verify` turns on.
//!
//! Each type adds its classes from a start-up constructor, so only crates that the linker kept are
//! here. No cost query depends on the registry.

use alloc::vec::Vec;
use core::iter;

use crate::class::NodeClass;
use crate::class::flag;

/// Every registered class, variants included, sorted by path and then location.
pub fn classes() -> impl ExactSizeIterator<Item = &'static NodeClass> + DoubleEndedIterator + Clone
{
    classes_of(|_| true).into_iter()
}

/// The classes of the types that `is_wanted` accepts. Sorting is the dear part, so it comes last.
pub(crate) fn classes_of(is_wanted: impl Fn(&NodeClass) -> bool) -> Vec<&'static NodeClass> {
    let types = registered().filter(|class| !class.has(WRAPS) && is_wanted(class));
    sorted(types.flat_map(|class| iter::once(class).chain(class.variants())))
}

/// The types that [`classes`] leaves out because they only wrap other nodes: transparent structs,
/// and enums whose variants are all transparent. Give them to a `Hierarchy` to
/// learn what they hold.
pub(crate) fn wrappers() -> Vec<&'static NodeClass> {
    sorted(registered().filter(|class| class.has(WRAPS)))
}

const WRAPS: u32 = flag::TRANSPARENT | flag::ONLY_WRAPS;

fn registered() -> impl Iterator<Item = &'static NodeClass> {
    inventory::iter::<Registration>.into_iter().map(|registration| registration.0)
}

fn sorted(classes: impl Iterator<Item = &'static NodeClass>) -> Vec<&'static NodeClass> {
    let mut classes: Vec<_> = classes.filter(|class| !class.has(flag::UNREGISTERED)).collect();
    classes.sort_unstable();
    classes
}

/// A type's class, which brings its variants.
#[doc(hidden)]
#[derive(Debug)]
pub struct Registration(pub &'static NodeClass);

inventory::collect!(Registration);
