//! What declaring and querying nodes needs: `use nodeinfo::prelude::*;`.

#[doc(no_inline)]
pub use crate::cost::units::{cycles::*, size::*};
#[doc(no_inline)]
pub use crate::{
    CostIn, Handles, HandlesMut, InputType, InputsExt, NodeCostProvider, NodeCycles, NodeExt,
    NodeInfo, NodeIteratorExt, NodeSize, NodeType, Regions, Role, SuccessorsExt, node_info,
};
