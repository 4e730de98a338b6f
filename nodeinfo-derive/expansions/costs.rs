const _: () = {
    use ::nodeinfo::__private as __ni;
    static Class_of_type: __ni::NodeClass = __ni::subclass(
        &Class_of_type,
        __ni::concat!(__ni::module_path!(), "::DivNode"),
        0,
        __ni::CYCLES_8,
        __ni::SIZE_4,
        <BinaryNode as __ni::NodeType>::TYPE,
    );
    __ni::register! {
        Class_of_type
    }
    #[automatically_derived]
    impl<TheShape> __ni::Shaped for DivNode
    where
        __ni::Child<BinaryNode, (), __ni::Own>: __ni::Is<This = TheShape>,
    {
        type Shape = TheShape;
    }
    #[automatically_derived]
    impl __ni::HasFields<BinaryNode, ()> for DivNode {
        #[inline]
        fn fields(&self) -> (__ni::Parent<'_, BinaryNode>, ()) {
            (<BinaryNode as __ni::NodeType>::__typed_parent(&self.base), ())
        }
        #[inline]
        fn fields_mut(&mut self) -> (&mut BinaryNode, ()) {
            (&mut self.base, ())
        }
    }
    #[automatically_derived]
    impl __ni::NodeInfo for DivNode {}
    #[automatically_derived]
    impl __ni::NodeType for DivNode {
        const TYPE: &'static __ni::NodeClass = &Class_of_type;
    }
};
