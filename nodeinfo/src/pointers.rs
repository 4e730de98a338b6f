//! A pointer to a node is that node, and a pointer to a provider is that provider.

#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
use alloc::sync::Arc;
#[cfg(feature = "alloc")]
use alloc::{boxed::Box, rc::Rc};

use crate::class::NodeClass;
use crate::class::held::{Held, HeldVariant, Links};
use crate::class::input_type::{InputType, InputTypes};
use crate::cost::amount::Cost;
use crate::cost::dimension::{BuiltIn, Dimension};
use crate::cost::estimate::Estimate;
use crate::cost::quantity::{QuantityKey, QuantityName};
use crate::cost::units::{NodeCycles, NodeSize};
use crate::node::layer::{Count, Layer, LayerMut, PropertyVisitor};
use crate::node::summary::Summary;
use crate::node::{HoldsArguments, NodeInfo, NodeType, StandIn};
use crate::pricing::context::CostWith;
#[cfg(feature = "alloc")]
use crate::pricing::in_force::Entry;
use crate::pricing::provider::NodeCostProvider;
use crate::walk::contents::{Access, Accounted, Question};
use crate::walk::role::Trail;
use crate::walk::visitors::Visitor;
use crate::walk::{HasHandle, Walk};

macro_rules! forward {
    ($(fn $method:ident(&self $(, $argument:ident: $ty:ty)*) $(-> $output:ty)?;)*) => {$(
        #[inline(always)]
        fn $method(&self $(, $argument: $ty)*) $(-> $output)? {
            T::$method(self $(, $argument)*)
        }
    )*};
}

macro_rules! pointer {
    (shared $pointer:ty) => {
        pointer!($pointer, fn __layer_mut(&mut self, _: bool) -> LayerMut<'_> {
            LayerMut::None
        });

        #[diagnostic::do_not_recommend]
        impl<'a, V: Visitor<'a>, A: Access, T: Walk<'a, V, A> + ?Sized> Walk<'a, V, A> for $pointer
        where
            A::Shared: Unpin,
        {
            #[inline(always)]
            fn __walk(&'a self, visitor: &mut V, trail: Trail) -> bool {
                T::__walk(self, visitor, trail)
            }
        }

        impl<T: Accounted + ?Sized> Accounted for $pointer {
            type Contents<Q: Question> = (Q::Shared, Q::Entered<T>);
        }
    };

    (unique $pointer:ty) => {
        pointer!($pointer, fn __layer_mut(&mut self, wants_this: bool) -> LayerMut<'_> {
            T::__layer_mut(self, wants_this)
        });

        #[diagnostic::do_not_recommend]
        impl<'a, V: Visitor<'a>, A: Access, T: Walk<'a, V, A> + ?Sized> Walk<'a, V, A> for $pointer {
            #[inline(always)]
            fn __walk(&'a self, visitor: &mut V, trail: Trail) -> bool {
                T::__walk(self, visitor, trail)
            }

            #[inline(always)]
            fn __walk_mut(&'a mut self, visitor: &mut V, trail: Trail) -> bool {
                T::__walk_mut(self, visitor, trail)
            }
        }

        impl<T: Accounted + ?Sized> Accounted for $pointer {
            type Contents<Q: Question> = Q::Entered<T>;
        }
    };

    ($pointer:ty, $($layer_mut:tt)*) => {
        impl<T: NodeInfo + ?Sized> NodeInfo for $pointer {
            forward! {
                fn node_class(&self) -> &'static NodeClass;
                fn estimated_cycles(&self) -> NodeCycles;
                fn estimated_size(&self) -> NodeSize;
                fn estimated_in(&self, dimension: Dimension) -> Cost;
                fn allows_usage(&self, ty: InputType) -> bool;
                fn __layer(&self) -> Layer<'_>;
                fn __summary(&self) -> Summary;
                fn __type_class(&self) -> Option<&'static NodeClass>;
                fn __is_of(&self, class: &NodeClass, depth: usize) -> bool;
                fn __position(&self) -> usize;
                fn __row(&self, links: Links<'_>, first: usize) -> usize;
                fn __tabled_cost(&self, dimension: Dimension) -> Cost;
                fn __own_cost(&self, which: BuiltIn) -> Option<Estimate>;
                fn __dynamic_cost(&self, which: BuiltIn) -> Estimate;
                fn __own_quantity(&self, key: QuantityKey) -> Option<Count>;
                fn __own_usages(&self) -> InputTypes;
                fn __own_properties(&self, visit: &mut PropertyVisitor<'_>);
            }

            #[inline]
            $($layer_mut)*
        }

        impl<T: NodeType + ?Sized> NodeType for $pointer {
            const TYPE: &'static NodeClass = T::TYPE;
            const __POSITIONS: usize = T::__POSITIONS;
            const __HELD_VARIANTS: &'static [HeldVariant] = T::__HELD_VARIANTS;
            const __IS_ANY: bool = false;
        }

        #[diagnostic::do_not_recommend]
        impl<H: ?Sized, T: HasHandle<H> + ?Sized> HasHandle<H> for $pointer {}

        impl<T: StandIn + ?Sized> StandIn for $pointer {
            type Kind = T::Kind;
            const CLASS: &'static NodeClass = T::CLASS;
        }

        impl<T: HoldsArguments + ?Sized> HoldsArguments for $pointer {
            const ARGUMENTS: &'static [Held] = T::ARGUMENTS;
        }

        #[diagnostic::do_not_recommend]
        impl<Cx: ?Sized, T: CostWith<Cx> + ?Sized> CostWith<Cx> for $pointer {
            forward! {
                fn own_cost_with(&self, context: &Cx, which: BuiltIn) -> Option<Estimate>;
                fn own_quantity_with(&self, context: &Cx, key: QuantityKey) -> Option<Count>;
                fn inner_with_context(&self) -> Option<&dyn CostWith<Cx>>;
            }
        }

        impl<N: NodeInfo + ?Sized, T: NodeCostProvider<N> + ?Sized> NodeCostProvider<N> for $pointer {
            forward! {
                fn cycles(&self, node: &N) -> NodeCycles;
                fn size(&self, node: &N) -> NodeSize;
                fn cost_in(&self, dimension: Dimension, node: &N) -> Cost;
                fn node_quantity(&self, name: &str, node: &N) -> Option<u64>;
                fn __follows_attributes(&self) -> bool;
                fn __quantity(&self, name: QuantityName<'_>, node: &N) -> Option<u64>;
            }

            #[cfg(feature = "alloc")]
            forward! {
                fn __entry(&self, dimension: Dimension, class: &'static NodeClass) -> Option<Entry<'_>>;
            }
        }
    };
}

pointer!(shared & T);
pointer!(unique &mut T);
#[cfg(feature = "alloc")]
pointer!(unique Box<T>);
#[cfg(feature = "alloc")]
pointer!(shared Rc<T>);
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pointer!(shared Arc<T>);
