//! The types that an edge field may have.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, vec::Vec};

/// A field that holds any number of handles of type `H`.
///
/// A handle is whatever you refer to a node by, and implements nothing of ours. This trait holds
/// for `H`, `Option<H>`, `[H; N]`, `Vec<H>`, `Box<[H]>`, `Vec<Option<H>>` and `&[H]`. That list is
/// final, since another impl would change what existing code infers. For another crate's
/// collection, mark the field `each`; for a type of your own, implement the trait:
///
/// ```
/// use nodeinfo::Edges;
///
/// struct Address {
///     base: u32,
///     index: Option<u32>,
/// }
///
/// impl Edges<u32> for Address {
///     fn for_each_edge(&self, mut visit: impl FnMut(&u32)) {
///         visit(&self.base);
///         self.index.iter().for_each(visit);
///     }
/// }
/// ```
pub trait Edges<H> {
    /// Calls `visit` on each handle, in order.
    fn for_each_edge(&self, visit: impl FnMut(&H));
}

/// An edge field whose handles can be rewritten: all of ours but `&[H]`.
pub trait EdgesMut<H>: Edges<H> {
    /// Calls `visit` on each handle, in order.
    fn for_each_edge_mut(&mut self, visit: impl FnMut(&mut H));
}

impl<H> Edges<H> for H {
    #[inline]
    fn for_each_edge(&self, mut visit: impl FnMut(&H)) {
        visit(self);
    }
}

impl<H> EdgesMut<H> for H {
    #[inline]
    fn for_each_edge_mut(&mut self, mut visit: impl FnMut(&mut H)) {
        visit(self);
    }
}

impl<H> Edges<H> for &[H] {
    #[inline]
    fn for_each_edge(&self, visit: impl FnMut(&H)) {
        self.iter().for_each(visit);
    }
}

macro_rules! collection {
    ($ty:ty $(, const $length:ident)? $(, .$adapter:ident())?) => {
        impl<H $(, const $length: usize)?> Edges<H> for $ty {
            #[inline]
            fn for_each_edge(&self, visit: impl FnMut(&H)) {
                self.iter()$(.$adapter())?.for_each(visit);
            }
        }

        impl<H $(, const $length: usize)?> EdgesMut<H> for $ty {
            #[inline]
            fn for_each_edge_mut(&mut self, visit: impl FnMut(&mut H)) {
                self.iter_mut()$(.$adapter())?.for_each(visit);
            }
        }
    };
}

collection!(Option<H>);
collection!([H; N], const N);
#[cfg(feature = "alloc")]
collection!(Vec<H>);
#[cfg(feature = "alloc")]
collection!(Box<[H]>);
#[cfg(feature = "alloc")]
collection!(Vec<Option<H>>, .flatten());
