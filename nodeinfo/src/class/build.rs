//! Inheritance: turns a declaration into a class, while the user's crate compiles.
//!
//! rustc interprets this for every class, at some thousands of instructions a statement. So it
//! resolves only what queries read; the rest is found by walking up when it is asked for.

use core::panic::Location;

use super::declaration::Declaration;
use super::{Costing, LINEAGE, NodeClass, Resolved};
use crate::cost::estimate::{Cost, Kind};

impl Declaration {
    /// The class. `this` is the `static` being initialized, which may be pointed to but not read.
    #[track_caller]
    pub const fn build(self, this: &'static NodeClass) -> NodeClass {
        let mut resolved = match self.parent {
            Some(parent) => parent.resolved,
            None => ABOVE_ROOT,
        };
        if resolved.chain_length < LINEAGE {
            resolved.lineage[resolved.chain_length] = Some(this);
        }
        resolved.chain_length += 1;

        macro_rules! resolve {
            ($cost:ident, $dynamic:ident) => {
                match self.$cost.0 {
                    Cost { kind: Kind::Unset, .. } if !self.$dynamic => {
                        resolved.$cost.reach |= self.bloom_bit
                    }
                    cost => {
                        resolved.$cost = Costing {
                            cost: if let Kind::Unset = cost.kind { Cost::UNKNOWN } else { cost },
                            origin: Some(this),
                            is_dynamic: self.$dynamic,
                            reach: self.bloom_bit,
                        }
                    }
                }
            };
        }
        resolve!(cycles, dynamic_cycles);
        resolve!(size, dynamic_size);

        NodeClass { declared: self, this, location: Location::caller(), resolved }
    }
}

/// What a class with no parent inherits.
const ABOVE_ROOT: Resolved = {
    let unset = Costing { cost: Cost::UNSET, origin: None, is_dynamic: false, reach: 0 };
    Resolved { cycles: unset, size: unset, chain_length: 0, lineage: [None; LINEAGE] }
};
