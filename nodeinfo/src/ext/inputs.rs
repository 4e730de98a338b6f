//! A node's inputs by number and by value.

use core::mem;

use super::node::NodeExt;
use crate::edge::traits::{Inputs, InputsMut};

/// Counts, reads, sets and replaces the inputs of any node.
///
/// Inputs are numbered from 0 in the order of [`for_each_input`](NodeExt::for_each_input). Each
/// method walks all of them, and allocates nothing. Where the node's type has `inputs = ..`, rustc
/// infers `H`.
///
/// ```
/// use nodeinfo::InputsExt;
/// use nodeinfo::prelude::*;
///
/// #[node_info(inputs = u32, data = [], cycles = 1, size = 1)]
/// struct Select(u32, [u32; 2]);
///
/// let mut select = Select(7, [8, 7]);
/// assert_eq!((select.input_count(), select.input_at(1)), (3, Some(8)));
/// assert_eq!(select.set_input(1, 9), Some(8));
/// assert_eq!(select.replace_input(&7, &1), 2);
/// assert_eq!((select.0, select.1), (1, [9, 1]));
/// ```
pub trait InputsExt<H>: Inputs<H> {
    /// How many inputs the node has.
    #[inline]
    fn input_count(&self) -> usize {
        let mut count = 0;
        self.for_each_input(|_: &H, _| count += 1);
        count
    }

    /// The input at that index, if there are that many.
    #[inline]
    fn input_at(&self, index: usize) -> Option<H>
    where
        H: Clone,
    {
        let (mut next, mut found) = (0, None);
        self.for_each_input(|input: &H, _| {
            if next == index {
                found = Some(input.clone());
            }
            next += 1;
        });
        found
    }

    /// Sets the input at that index, and gives the old one. If there is none, nothing changes.
    #[inline]
    fn set_input(&mut self, index: usize, handle: H) -> Option<H>
    where
        Self: InputsMut<H>,
    {
        let (mut next, mut carried) = (0, handle);
        self.for_each_input_mut(|input: &mut H, _| {
            if next == index {
                mem::swap(input, &mut carried);
            }
            next += 1;
        });
        (index < next).then_some(carried)
    }

    /// Replaces every input that equals `old` by `new`, and gives how many there were.
    #[inline]
    fn replace_input(&mut self, old: &H, new: &H) -> usize
    where
        Self: InputsMut<H>,
        H: Clone + PartialEq,
    {
        let mut count = 0;
        self.for_each_input_mut(|input: &mut H, _| {
            if input == old {
                input.clone_from(new);
                count += 1;
            }
        });
        count
    }
}

impl<H, N: Inputs<H> + ?Sized> InputsExt<H> for N {}
