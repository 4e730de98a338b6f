const _: () = {
    use ::nodeinfo::__private::scope::*;
    static Class_of_variant_Cast: __ni::NodeClass = __ni::NodeClass {
        own_fields: &[
            (
                "0",
                __ni::FieldRoles {
                    input_type: __ni::Some(__ni::Value),
                    is_successor: __ni::Probe::<Value>::IS_PART,
                    is_property: false,
                },
            ),
        ],
        ..__ni::subclass(
            &Class_of_variant_Cast,
            __ni::concat!(__ni::module_path!(), "::Inst::Cast"),
            __ni::VARIANT,
            __ni::CYCLES_UNSET,
            __ni::SIZE_UNSET,
            &Class_of_type,
        )
    };
    static Class_of_variant_Branch: __ni::NodeClass = __ni::NodeClass {
        own_fields: &[
            (
                "condition",
                __ni::FieldRoles {
                    input_type: __ni::Some(__ni::Value),
                    is_successor: __ni::Probe::<Value>::IS_PART,
                    is_property: false,
                },
            ),
            (
                "targets",
                __ni::FieldRoles {
                    input_type: __ni::Some(__ni::Value),
                    is_successor: true,
                    is_property: false,
                },
            ),
        ],
        ..__ni::subclass(
            &Class_of_variant_Branch,
            __ni::concat!(__ni::module_path!(), "::Inst::Branch"),
            __ni::VARIANT,
            __ni::CYCLES_UNSET,
            __ni::SIZE_UNSET,
            &Class_of_type,
        )
    };
    static Class_of_type: __ni::NodeClass = __ni::NodeClass {
        own_details: &[
            __ni::Detail::Dimensions(&[]),
            __ni::Detail::Variants(&[&Class_of_variant_Cast, &Class_of_variant_Branch]),
            __ni::Detail::Entered(|__list| {
                __list(__ni::EnteredField {
                    name: "Branch.targets",
                    is_region: false,
                    class: __ni::ClassOf::<Target>::OWN
                        .or(__ni::ClassOf::<Target>::STAND_IN.0),
                });
            }),
        ],
        ..__ni::root_class(
            &Class_of_type,
            __ni::concat!(__ni::module_path!(), "::Inst"),
            __ni::ABSTRACT | __ni::ENUM | __ni::LISTS_DIMENSIONS
                | __ni::NAMES_DIMENSIONS,
            __ni::CYCLES_UNSET,
            __ni::SIZE_UNSET,
        )
    };
    __ni::register! {
        Class_of_type
    }
    #[automatically_derived]
    impl __ni::Shaped for Inst {
        type Shape = __ni::Own;
    }
    #[automatically_derived]
    impl __ni::Layered<__ni::Own> for Inst {
        #[inline]
        fn __layer(&self) -> __ni::Layer<'_> {
            __ni::Layer::new(__ni::Some(self), __ni::None)
        }
        #[inline]
        fn __layer_mut(&mut self, __wants_this: __ni::bool) -> __ni::LayerMut<'_> {
            if __wants_this { __ni::LayerMut::This(self) } else { __ni::LayerMut::None }
        }
        #[inline]
        fn __held() -> __ni::Held {
            __ni::Held::plain(&Class_of_type)
        }
    }
    #[automatically_derived]
    impl<
        AnyContext: ?__ni::Sized,
        AnyFuel,
    > __ni::CostWith<AnyContext, AnyFuel, __ni::Own> for Inst {}
    #[automatically_derived]
    impl __ni::NodeInfo for Inst {
        #[inline(always)]
        fn __position(&self) -> __ni::usize {
            match self {
                Self::Cast { .. } => 0,
                Self::Branch { .. } => 1,
            }
        }
        #[inline(always)]
        fn __summary(&self) -> __ni::Summary {
            const { &__ni::VariantSummaries::<2usize>::of(&Class_of_type, &[]) }
                .get(__ni::NodeInfo::__position(self))
        }
        fn __type_class(&self) -> __ni::Option<&'static __ni::NodeClass> {
            __ni::Some(&Class_of_type)
        }
    }
    #[automatically_derived]
    impl __ni::NodeType for Inst {
        const TYPE: &'static __ni::NodeClass = &Class_of_type;
        const __POSITIONS: __ni::usize = 2usize;
    }
    #[automatically_derived]
    impl<
        '__walk,
        AnyVisitor: __ni::Visitor<'__walk>,
        AnyAccess: __ni::Access,
    > __ni::Walk<'__walk, AnyVisitor, AnyAccess, __ni::Own> for Inst
    where
        AnyVisitor: __ni::Visit<'__walk, AnyAccess::Input, Value>,
        AnyVisitor: __ni::Visit<'__walk, AnyAccess::Successor, Block>,
        AnyAccess::Entered<
            __ni::If<{ __ni::Probe::<Target>::IS_ACCOUNTED }, Target, __ni::AnyNode>,
        >: __ni::Unpin,
        AnyAccess::Entered<
            __ni::If<{ __ni::Probe::<Value>::IS_PART }, Value, __ni::AnyNode>,
        >: __ni::Unpin,
    {
        #[inline(always)]
        fn __walk(
            &'__walk self,
            __visitor: &mut AnyVisitor,
            __path: __ni::FieldPath<AnyAccess>,
        ) -> __ni::bool {
            let __route0 = __ni::Input(
                __ni::Probe::<
                    Value,
                >::enter_handle::<
                    AnyVisitor,
                    AnyAccess,
                    __ni::Unchecked<__ni::OtherSlot, AnyAccess::Successor>,
                >(),
            );
            let __route1 = __ni::Items(
                __ni::Input(
                    __ni::Probe::<
                        Value,
                    >::enter_handle::<
                        AnyVisitor,
                        AnyAccess,
                        __ni::Unchecked<__ni::OtherSlot, AnyAccess::Successor>,
                    >(),
                ),
            );
            let __route2 = __ni::Items(
                __ni::Other::<
                    Target,
                    _,
                >(
                    __ni::Probe::<
                        Target,
                    >::enter_part::<
                        AnyVisitor,
                        AnyAccess,
                        __ni::Unchecked<AnyAccess::Input, AnyAccess::Successor>,
                    >(),
                    __ni::PhantomData,
                ),
            );
            match self {
                Self::Cast { 0: __field0, 1: __field1, .. } => {
                    __ni::Route::field(
                        __route0,
                        __field0,
                        __visitor,
                        __path,
                        &Class_of_variant_Cast,
                        0usize,
                    )
                        || __ni::Route::walk(
                            __ni::Other::<Type, _>(__ni::Skip, __ni::PhantomData),
                            __field1,
                            __visitor,
                            __path,
                        )
                }
                Self::Branch { condition: __field0, targets: __field1, .. } => {
                    __ni::Route::field(
                        __route1,
                        __field0,
                        __visitor,
                        __path,
                        &Class_of_variant_Branch,
                        0usize,
                    )
                        || __ni::Route::field(
                            __route2,
                            __field1,
                            __visitor,
                            __path,
                            &Class_of_variant_Branch,
                            1usize,
                        )
                }
            }
        }
        #[inline(always)]
        fn __walk_mut(
            &'__walk mut self,
            __visitor: &mut AnyVisitor,
            __path: __ni::FieldPath<AnyAccess>,
        ) -> __ni::bool {
            let __route0 = __ni::Input(
                __ni::Probe::<
                    Value,
                >::enter_handle::<
                    AnyVisitor,
                    AnyAccess,
                    __ni::Unchecked<__ni::OtherSlot, AnyAccess::Successor>,
                >(),
            );
            let __route1 = __ni::Items(
                __ni::Input(
                    __ni::Probe::<
                        Value,
                    >::enter_handle::<
                        AnyVisitor,
                        AnyAccess,
                        __ni::Unchecked<__ni::OtherSlot, AnyAccess::Successor>,
                    >(),
                ),
            );
            let __route2 = __ni::Items(
                __ni::Other::<
                    Target,
                    _,
                >(
                    __ni::Probe::<
                        Target,
                    >::enter_part::<
                        AnyVisitor,
                        AnyAccess,
                        __ni::Unchecked<AnyAccess::Input, AnyAccess::Successor>,
                    >(),
                    __ni::PhantomData,
                ),
            );
            match self {
                Self::Cast { 0: __field0, 1: __field1, .. } => {
                    __ni::Route::field_mut(
                        __route0,
                        __field0,
                        __visitor,
                        __path,
                        &Class_of_variant_Cast,
                        0usize,
                    )
                        || __ni::Route::walk_mut(
                            __ni::Other::<Type, _>(__ni::Skip, __ni::PhantomData),
                            __field1,
                            __visitor,
                            __path,
                        )
                }
                Self::Branch { condition: __field0, targets: __field1, .. } => {
                    __ni::Route::field_mut(
                        __route1,
                        __field0,
                        __visitor,
                        __path,
                        &Class_of_variant_Branch,
                        0usize,
                    )
                        || __ni::Route::field_mut(
                            __route2,
                            __field1,
                            __visitor,
                            __path,
                            &Class_of_variant_Branch,
                            1usize,
                        )
                }
            }
        }
    }
    #[automatically_derived]
    impl __ni::HasHandle<Value, __ni::Own> for Inst {}
    #[automatically_derived]
    impl __ni::HasHandle<
        __ni::If<
            { __ni::Same::<Block, Value>::IS_SAME },
            Repeated_handle<1usize>,
            Block,
        >,
        __ni::Own,
    > for Inst {}
    pub struct Repeated_handle<const INDEX: __ni::usize>;
    pub struct Contents_of_type<AnyQuestion: __ni::Question>(
        AnyQuestion::Skipped<
            __ni::If<{ __ni::Probe::<Type>::IS_ACCOUNTED }, Type, __ni::AnyNode>,
        >,
        AnyQuestion::Edge,
        AnyQuestion::Entered<
            __ni::If<{ __ni::Probe::<Value>::IS_PART }, Value, __ni::AnyNode>,
        >,
        AnyQuestion::Data<Type>,
        AnyQuestion::Data<Target>,
        AnyQuestion::Entered<
            __ni::If<{ __ni::Probe::<Target>::IS_ACCOUNTED }, Target, __ni::AnyNode>,
        >,
    );
    #[automatically_derived]
    impl __ni::Accounted<__ni::Own> for Inst {
        type Contents<AnyQuestion: __ni::Question> = Contents_of_type<AnyQuestion>;
    }
    fn _check_handles<OwnHandles>()
    where
        OwnHandles: __ni::NoEdge<Value, Verdict = __ni::Refused>,
        OwnHandles: __ni::NoEdge<Block, Verdict = __ni::Refused>,
        OwnHandles: __ni::NoHandle<Value, Verdict = __ni::Refused>,
        OwnHandles: __ni::NoHandle<Block, Verdict = __ni::Refused>,
    {
        __ni::Probe::<Target>::check_entered::<(Value, Block), OwnHandles>();
        __ni::Probe::<Target, Value>::check_container();
        __ni::Probe::<Target, Block>::check_container();
        __ni::Probe::<Value>::check_handle::<(Value, Block), OwnHandles>();
        __ni::Probe::<Type>::check_skipped::<OwnHandles>();
        __ni::Probe::<Type>::check_skipped_items::<OwnHandles>();
        __ni::Probe::<Type, Value, _>::check_not_handle();
        __ni::Probe::<Type, Block, _>::check_not_handle();
    }
};
