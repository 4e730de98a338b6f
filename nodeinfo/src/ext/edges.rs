//! A node's inputs and successors, by number and by value.

use core::mem;

use super::node::NodeExt;
use crate::walk::traits::{Inputs, InputsMut, Successors, SuccessorsMut};

macro_rules! edges_ext {
    (
        $(#[$doc:meta])*
        $name:ident: $read:ident::$for_each:ident, $write:ident::$for_each_mut:ident;
        $count:ident, $at:ident, $set:ident, $replace:ident
    ) => {
        $(#[$doc])*
        pub trait $name<H>: $read<H> {
            /// How many the node has.
            #[inline]
            fn $count(&self) -> usize {
                let mut count = 0;
                self.$for_each(|_: &H, _| count += 1);
                count
            }

            /// The one at that index, if there are that many.
            #[inline]
            fn $at(&self, index: usize) -> Option<H>
            where
                H: Clone,
            {
                let (mut next, mut found) = (0, None);
                self.$for_each(|edge: &H, _| {
                    if next == index {
                        found = Some(edge.clone());
                    }
                    next += 1;
                });
                found
            }

            /// Sets the one at that index, and gives the old one. If there is none, nothing changes.
            #[inline]
            fn $set(&mut self, index: usize, handle: H) -> Option<H>
            where
                Self: $write<H>,
            {
                let (mut next, mut carried) = (0, handle);
                self.$for_each_mut(|edge: &mut H, _| {
                    if next == index {
                        mem::swap(edge, &mut carried);
                    }
                    next += 1;
                });
                (index < next).then_some(carried)
            }

            /// Replaces each that equals `old` by `new`, and gives how many there were.
            #[inline]
            fn $replace(&mut self, old: &H, new: &H) -> usize
            where
                Self: $write<H>,
                H: Clone + PartialEq,
            {
                let mut count = 0;
                self.$for_each_mut(|edge: &mut H, _| {
                    if edge == old {
                        edge.clone_from(new);
                        count += 1;
                    }
                });
                count
            }
        }

        impl<H, N: $read<H> + ?Sized> $name<H> for N {}
    };
}

edges_ext! {
    /// Counts, reads, sets and replaces the inputs of any node.
    ///
    /// Inputs are numbered from 0 in the order of [`for_each_input`](NodeExt::for_each_input). Each
    /// method walks all of them, and allocates nothing.
    ///
    /// ```
    /// use nodeinfo::prelude::*;
    ///
    /// #[node_info(inputs = u32, cycles = 1, size = 1)]
    /// struct Select(u32, [u32; 2]);
    ///
    /// let mut select = Select(7, [8, 7]);
    /// assert_eq!((select.input_count(), select.input_at(1)), (3, Some(8)));
    /// assert_eq!(select.set_input(1, 9), Some(8));
    /// assert_eq!(select.replace_input(&7, &1), 2);
    /// assert_eq!((select.0, select.1), (1, [9, 1]));
    /// ```
    InputsExt: Inputs::for_each_input, InputsMut::for_each_input_mut;
    input_count, input_at, set_input, replace_input
}

edges_ext! {
    /// Counts, reads, sets and replaces the successors of any node, as [`InputsExt`] does its inputs.
    SuccessorsExt: Successors::for_each_successor, SuccessorsMut::for_each_successor_mut;
    successor_count, successor_at, set_successor, replace_successor
}
