//! The long form: a class for each operator, so that a sheet can reprice any one of them.

use nodeinfo::prelude::*;
use wasmparser::Operator;

use crate::FUEL;

macro_rules! mirror {
    ($(@$proposal:ident $name:ident $({ $($fields:tt)* })? => $visit:ident $arity:tt)*) => {
        #[node_info(from = Operator<'_>, dimensions = [FUEL], FUEL = 1)]
        #[node_info(variant(Nop | Drop | Block | Loop | Else | End | Return | Unreachable, FUEL = 0))]
        #[node_info(variant(MemoryCopy | MemoryFill | MemoryInit, FUEL = 1 + bytes, quantity(bytes)))]
        #[node_info(variant(MemoryGrow, FUEL = 1 + pages, quantity(pages)))]
        #[node_info(variant(
            TableCopy | TableFill | TableInit | TableGrow | ArrayCopy | ArrayFill | ArrayInitData
                | ArrayInitElem | ArrayNew | ArrayNewDefault | ArrayNewData | ArrayNewElem,
            FUEL = 1 + elements,
            quantity(elements),
        ))]
        pub enum Op {
            $($name,)*
            /// `Operator` is non-exhaustive, so rustc asks for this arm.
            #[node_info(from = _, FUEL = UNKNOWN, rationale(FUEL = "nobody has priced it"))]
            Unlisted,
        }
    };
}

wasmparser::for_each_operator!(mirror);
