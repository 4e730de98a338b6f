//! Impls that forward: a pointer to a node is that node, and a pointer to a provider is that provider.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
#[cfg(feature = "alloc")]
use alloc::rc::Rc;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
use alloc::sync::Arc;
use core::any::type_name;

use crate::class::NodeClass;
use crate::class::field::{InputType, InputTypes};
use crate::class::held::{Held, HeldVariant, Holder, Holding, Holdings, Links};
use crate::cost::amount::Cost;
use crate::cost::dimension::Dimension;
use crate::cost::term::Count;
use crate::cost::units::{NodeCycles, NodeSize};
use crate::node::layer::{Inner, Layer, LayerMut, Layered, PropertyVisitor};
use crate::node::tables::Summary;
use crate::node::{NodeInfo, NodeType, StandIn};
use crate::pricing::context::{CostWith, where_context_is_lost};
#[cfg(feature = "alloc")]
use crate::pricing::model::{CostModel, Entry};
use crate::pricing::provider::NodeCostProvider;
use crate::pricing::sums::AnyProvider;
use crate::shape::{Pointer, Shaped};
use crate::walk::contents::{Access, Accounted, Question};
use crate::walk::regions::NestedVisitor;
use crate::walk::visitors::Visitor;
use crate::walk::{FieldPath, HasHandle, Walk};

macro_rules! forward {
    ($(fn $method:ident(&self $(, $argument:ident: $ty:ty)*) $(-> $output:ty)?;)*) => {$(
        #[inline(always)]
        fn $method(&self $(, $argument: $ty)*) $(-> $output)? {
            T::$method(self $(, $argument)*)
        }
    )*};
}

/// The methods of [`NodeInfo`] that generated code calls on a `transparent` field.
///
/// It has no supertrait, so that a field that is no node raises one error again and again, which rustc
/// prints once.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a node",
    label = "not a node",
    note = "add `#[node_info]` to the type's definition"
)]
#[expect(missing_docs, reason = "each is documented in `NodeInfo` or `Layer`")]
pub trait Transparent {
    fn __as_inner(&self) -> Option<Inner<'_>>;
    fn __as_inner_mut(&mut self) -> LayerMut<'_>;
    fn __summary(&self) -> Summary;
    fn __tabled_cost(&self, dimension: Dimension) -> Cost;
    fn __row(&self, links: Links<'_>, first: usize) -> usize;
    fn __nested(&self, visit: &mut NestedVisitor<'_>);
}

#[diagnostic::do_not_recommend]
impl<T: NodeInfo> Transparent for T {
    #[inline]
    fn __as_inner(&self) -> Option<Inner<'_>> {
        Some(Inner::transparent(self))
    }

    #[inline]
    fn __as_inner_mut(&mut self) -> LayerMut<'_> {
        LayerMut::Inner(self)
    }

    forward! {
        fn __summary(&self) -> Summary;
        fn __tabled_cost(&self, dimension: Dimension) -> Cost;
        fn __row(&self, links: Links<'_>, first: usize) -> usize;
        fn __nested(&self, visit: &mut NestedVisitor<'_>);
    }
}

macro_rules! pointer {
    (shared $pointer:ty) => {
        pointer!($pointer, fn __layer_mut(&mut self, _: bool) -> LayerMut<'_> {
            LayerMut::None
        });

        #[diagnostic::do_not_recommend]
        impl<'a, V: Visitor<'a>, A: Access, T: Walk<'a, V, A> + NodeInfo + ?Sized> Walk<'a, V, A, Pointer> for $pointer
        where
            A::Shared: Unpin,
        {
            forward! {
                fn __is_part(&self) -> bool;
            }

            #[inline(always)]
            fn __walk(&'a self, visitor: &mut V, path: FieldPath<A>) -> bool {
                T::__walk(self, visitor, path)
            }
        }

        impl<T: Accounted + ?Sized> Accounted<Pointer> for $pointer {
            type Contents<Q: Question> = (Q::Shared, Q::Entered<T>);
        }
    };

    (unique $pointer:ty) => {
        pointer!($pointer, fn __layer_mut(&mut self, wants_this: bool) -> LayerMut<'_> {
            T::__layer_mut(self, wants_this)
        });

        #[diagnostic::do_not_recommend]
        impl<'a, V: Visitor<'a>, A: Access, T: Walk<'a, V, A> + NodeInfo + ?Sized> Walk<'a, V, A, Pointer> for $pointer {
            forward! {
                fn __is_part(&self) -> bool;
            }

            #[inline(always)]
            fn __walk(&'a self, visitor: &mut V, path: FieldPath<A>) -> bool {
                T::__walk(self, visitor, path)
            }

            #[inline(always)]
            fn __walk_mut(&'a mut self, visitor: &mut V, path: FieldPath<A>) -> bool {
                T::__walk_mut(self, visitor, path)
            }
        }

        impl<T: Accounted + ?Sized> Accounted<Pointer> for $pointer {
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
                fn __summary(&self) -> Summary;
                fn __type_class(&self) -> Option<&'static NodeClass>;
                fn __position(&self) -> usize;
                fn __row(&self, links: Links<'_>, first: usize) -> usize;
                fn __tabled_cost(&self, dimension: Dimension) -> Cost;
                fn __quantity(&self, name: &str) -> Option<Count>;
                fn __nested(&self, visit: &mut NestedVisitor<'_>);
                fn __nested_and_size(&self, visit: &mut NestedVisitor<'_>) -> NodeSize;
                fn __type_name(&self) -> &'static str;
                fn __own_usages(&self) -> InputTypes;
                fn __own_properties(&self, visit: &mut PropertyVisitor<'_>);
            }
        }

        impl<T: ?Sized> Shaped for $pointer {
            type Shape = Pointer;
        }

        impl<T: NodeInfo + ?Sized> Layered<Pointer> for $pointer {
            forward! {
                fn __layer(&self) -> Layer<'_>;
            }

            fn __held() -> Held {
                Held::Behind(type_name::<T>())
            }

            #[inline]
            $($layer_mut)*
        }

        impl<T: NodeType + ?Sized> NodeType for $pointer {
            const TYPE: &'static NodeClass = T::TYPE;
            const __POSITIONS: usize = T::__POSITIONS;
            const __HELD_VARIANTS: &'static [HeldVariant] = T::__HELD_VARIANTS;
            const __HOLDINGS: Holdings = T::__HOLDINGS;
            const __IS_ANY: bool = false;
        }

        #[diagnostic::do_not_recommend]
        impl<H: ?Sized, T: HasHandle<H> + ?Sized> HasHandle<H, Pointer> for $pointer {}

        impl<T: StandIn + ?Sized> StandIn for $pointer {
            type Kind = T::Kind;
            const CLASS: &'static NodeClass = T::CLASS;
        }

        impl<T: Holder + ?Sized> Holder for $pointer {
            fn holdings(list: &mut dyn FnMut(Holding)) {
                T::holdings(list);
            }
        }

        #[diagnostic::do_not_recommend]
        impl<Cx: ?Sized, Fuel, T: CostWith<Cx, Fuel> + ?Sized> CostWith<Cx, [Fuel; 1], Pointer> for $pointer {
            forward! {
                fn __quantity_with(&self, context: &Cx, name: &str) -> Option<Count>;
            }
        }

        #[diagnostic::do_not_recommend]
        impl<Cx: ?Sized, T: NodeInfo + ?Sized> CostWith<Cx, (), Pointer> for $pointer {
            fn __quantity_with(&self, _: &Cx, name: &str) -> Option<Count> {
                where_context_is_lost(T::__quantity(self, name))
            }
        }

        impl<N: NodeInfo + ?Sized, T: NodeCostProvider<N> + ?Sized> NodeCostProvider<N> for $pointer {
            forward! {
                fn cycles(&self, node: &N) -> NodeCycles;
                fn size(&self, node: &N) -> NodeSize;
                fn custom_cost(&self, dimension: Dimension, node: &N) -> Cost;
                fn node_quantity(&self, name: &str, node: &N) -> Option<u64>;
                fn __for_nested(&self, ask: &mut dyn FnMut(&dyn AnyProvider));
                fn __nested_and_size(&self, node: &N, visit: &mut NestedVisitor<'_>) -> NodeSize;
                fn __follows_attributes(&self) -> bool;
                fn __count(&self, name: &str, node: &N) -> Count;
                fn __cost(&self, dimension: Dimension, node: &N) -> Cost;
            }

            #[cfg(feature = "alloc")]
            forward! {
                fn __model(&self) -> Option<&CostModel>;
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
