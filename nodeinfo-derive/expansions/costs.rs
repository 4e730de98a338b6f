const _: () = {
    use ::nodeinfo::__private as __ni;
    static Class_of_type: __ni::NodeClass = __ni::NodeClass {
        0: __ni::Declaration {
            path: __ni::concat!(__ni::module_path!(), "::DivNode"),
            name_length: 7,
            location: __ni::Location::caller(),
            this: __ni::Some(&Class_of_type),
            ancestry: <BinaryNode as __ni::NodeType>::__ANCESTRY,
            cycles: __ni::CYCLES_8,
            size: __ni::SIZE_4,
            ..__ni::Declaration::EMPTY
        },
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
