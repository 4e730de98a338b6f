//! The long form: a class for each operator, so that a sheet can reprice any one of them.

use nodeinfo::prelude::*;
use wasmparser::Operator;

use crate::FUEL;

macro_rules! mirror {
    ($(@$proposal:ident $name:ident $({ $($fields:tt)* })? => $visit:ident $arity:tt)*) => {
        #[node_info(from = Operator<'_>, dimensions = [FUEL], FUEL = 1)]
        #[node_info(variant(Nop | Drop | Block | Loop | Else | End | Return | Unreachable, FUEL = 0))]
        pub enum Op {
            $($name,)*
            /// `Operator` is non-exhaustive, so rustc asks for this arm.
            #[node_info(from = _, FUEL = UNKNOWN, rationale(FUEL = "nobody has priced it"))]
            Unlisted,
        }
    };
}

wasmparser::for_each_operator!(mirror);
