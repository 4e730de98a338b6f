//! Gives a struct out as `dyn Any`, unless its last field is unsized.

#![expect(missing_debug_implementations, reason = "type-level questions")]

use core::any::Any;
use core::marker::PhantomData;
use core::ops::Deref;

use crate::node::layer::LayerMut;

/// Is the struct `T` sized, so that it can be given out as `dyn Any`?
pub struct Whole<T: ?Sized>(PhantomData<T>);

/// Stands for a struct that is not.
pub struct Unsized;

impl<T: ?Sized> Whole<T> {
    /// The one value.
    pub const LOOKUP: Self = Self(PhantomData);
}

impl<T: Any> Whole<T> {
    /// The value.
    #[inline]
    pub fn __as_any<'a>(&self, value: &'a T) -> Option<&'a dyn Any> {
        Some(value)
    }

    /// The value, to write to.
    #[inline]
    pub fn __as_any_mut<'a>(&self, value: &'a mut T) -> LayerMut<'a> {
        LayerMut::This(value)
    }
}

impl<T: ?Sized> Deref for Whole<T> {
    type Target = Unsized;

    #[inline]
    fn deref(&self) -> &Unsized {
        &Unsized
    }
}

#[expect(clippy::unused_self, reason = "method lookup is the point")]
impl Unsized {
    /// Nothing.
    #[inline]
    pub fn __as_any<T: ?Sized>(&self, _: &T) -> Option<&'static dyn Any> {
        None
    }

    /// Nothing.
    #[inline]
    pub fn __as_any_mut<'a, T: ?Sized>(&self, _: &'a mut T) -> LayerMut<'a> {
        LayerMut::None
    }
}
