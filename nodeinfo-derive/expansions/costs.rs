const _: () = {
    use ::nodeinfo::__private::scope::*;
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
    __ni::child! {
        [] DivNode, [] base : BinaryNode, [] __ni::Own
    }
    #[automatically_derived]
    impl __ni::NodeInfo for DivNode {}
    #[automatically_derived]
    impl __ni::NodeType for DivNode {
        const TYPE: &'static __ni::NodeClass = &Class_of_type;
    }
};
