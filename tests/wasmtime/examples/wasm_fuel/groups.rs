//! The short form: operators that cost alike share a class.

use nodeinfo::prelude::*;
use wasmparser::Operator;

use crate::FUEL;

#[node_info(from = Operator<'_>, dimensions = [FUEL])]
pub enum Group {
    #[node_info(from = Nop | Drop, FUEL = 0)]
    NoCode,
    #[node_info(from = Block { .. } | Loop { .. } | Else | End | Return | Unreachable, FUEL = 0)]
    Structure,
    #[node_info(from = Call { .. } | CallIndirect { .. }, FUEL = 1)]
    Call,
    #[node_info(from = I32DivS | I32DivU | I64DivS | I64DivU, FUEL = 1)]
    Division,
    #[node_info(from = MemoryCopy { .. } | MemoryFill { .. } | MemoryInit { .. })]
    #[node_info(FUEL = 1 + bytes, quantity(bytes))]
    BulkMemory,
    #[node_info(from = MemoryGrow { .. }, FUEL = 1 + pages, quantity(pages))]
    Growth,
    #[node_info(from = TableCopy { .. } | TableFill { .. } | TableInit { .. } | TableGrow { .. }
        | ArrayCopy { .. } | ArrayFill { .. } | ArrayInitData { .. } | ArrayInitElem { .. }
        | ArrayNew { .. } | ArrayNewDefault { .. } | ArrayNewData { .. } | ArrayNewElem { .. })]
    #[node_info(FUEL = 1 + elements, quantity(elements))]
    BulkElements,
    #[node_info(from = _, FUEL = 1, rationale(FUEL = "one for each operator"))]
    Other,
}
