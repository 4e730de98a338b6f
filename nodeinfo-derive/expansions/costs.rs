const _: () = {
    use ::nodeinfo::__private as __ni;
    static Class_of_type: __ni::NodeClass = __ni::NodeClass {
        0: __ni::subclass(
            &Class_of_type,
            __ni::concat!(__ni::module_path!(), "::DivNode"),
            0,
            __ni::CYCLES_8,
            __ni::SIZE_4,
            <BinaryNode as __ni::NodeType>::TYPE,
        ),
    };
    __ni::register! {
        Class_of_type
    }
    #[automatically_derived]
    impl __ni::NodeInfo for DivNode {
        #[inline]
        fn __layer(&self) -> __ni::Layer<'_> {
            <BinaryNode as __ni::NodeType>::__layer_of_child(&self.base, self)
        }
        #[inline]
        fn __layer_mut(&mut self, __wants_this: __ni::bool) -> __ni::LayerMut<'_> {
            if __wants_this {
                __ni::LayerMut::This(self)
            } else {
                <BinaryNode as __ni::NodeType>::__as_parent_mut(&mut self.base)
            }
        }
        #[inline]
        fn __held() -> __ni::Held {
            __ni::Held::plain(&Class_of_type)
        }
    }
    #[automatically_derived]
    impl __ni::NodeType for DivNode {
        const TYPE: &'static __ni::NodeClass = &Class_of_type;
    }
    #[automatically_derived]
    impl<AnyContext: ?__ni::Sized, AnyFuel> __ni::CostWith<AnyContext, AnyFuel>
    for DivNode
    where
        BinaryNode: __ni::CostWith<AnyContext, AnyFuel>,
    {
        #[inline(always)]
        fn __quantity_with(
            &self,
            __context: &AnyContext,
            __name: &__ni::str,
        ) -> __ni::Option<__ni::Count> {
            <BinaryNode as __ni::CostWith<
                AnyContext,
                AnyFuel,
            >>::__quantity_with(&self.base, __context, __name)
        }
    }
    __ni::check_costs(&Class_of_type)
};
