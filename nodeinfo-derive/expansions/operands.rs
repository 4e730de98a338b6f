const _: () = {
    use ::nodeinfo::__private as __ni;
    use __ni::Otherwise as _;
    static Class_of_variant_Cast: __ni::NodeClass = __ni::Declaration::build(
        __ni::Declaration {
            path: __ni::concat!(__ni::module_path!(), "::Inst::Cast"),
            name_length: 10,
            flags: __ni::VARIANT,
            ancestry: &__ANCESTRY,
            fields: &[("0", __ni::Some(__ni::Value), false, false)],
            ..__ni::Declaration::EMPTY
        },
        &Class_of_variant_Cast,
    );
    static Class_of_variant_Branch: __ni::NodeClass = __ni::Declaration::build(
        __ni::Declaration {
            path: __ni::concat!(__ni::module_path!(), "::Inst::Branch"),
            name_length: 12,
            flags: __ni::VARIANT,
            ancestry: &__ANCESTRY,
            fields: &[
                ("condition", __ni::Some(__ni::Value), false, false),
                ("targets", __ni::Some(__ni::Value), true, false),
            ],
            ..__ni::Declaration::EMPTY
        },
        &Class_of_variant_Branch,
    );
    static Class_of_type: __ni::NodeClass = __ni::NodeClass {
        __facts: &[
            __ni::Fact::Dimensions(&[]),
            __ni::Fact::Variants(&[&Class_of_variant_Cast, &Class_of_variant_Branch]),
            __ni::Fact::PassedOver("Type"),
            __ni::Fact::Accounts(|| const {
                &__ni::Accounts {
                    handles: ["Value", "Block"],
                    has_handles: [true, false],
                    kinds: &[],
                    held_kinds: &[],
                    entries: &[
                        __ni::Account {
                            field: "",
                            ty: "Type",
                            held: __ni::Held::Type {
                                class: __ni::HeldClass::of_argument(
                                    __ni::ClassOf::<Type>::OWN,
                                    __ni::ClassOf::<Type>::STAND_IN,
                                ),
                                arguments: __ni::ClassOf::<Type>::ARGUMENTS,
                                written: &[],
                            },
                            treatment: __ni::Treatment::Listed,
                        },
                        __ni::Account {
                            field: "Branch.targets",
                            ty: "Target",
                            held: __ni::Held::Type {
                                class: __ni::HeldClass::of_argument(
                                    __ni::ClassOf::<Target>::OWN,
                                    __ni::ClassOf::<Target>::STAND_IN,
                                ),
                                arguments: __ni::ClassOf::<Target>::ARGUMENTS,
                                written: &[],
                            },
                            treatment: __ni::Treatment::Walked([true, true]),
                        },
                    ],
                }
            }),
        ],
        ..__ni::Declaration::build(
            __ni::Declaration {
                path: __ni::concat!(__ni::module_path!(), "::Inst"),
                name_length: 4,
                flags: __ni::ABSTRACT | __ni::ENUM | __ni::LISTS_DIMENSIONS
                    | __ni::NAMES_DIMENSIONS,
                ..__ni::Declaration::EMPTY
            },
            &Class_of_type,
        )
    };
    static __ANCESTRY: __ni::Ancestry = __ni::Ancestry::of_variants(&Class_of_type);
    __ni::register! {
        Class_of_type
    }
    #[automatically_derived]
    impl __ni::NodeInfo for Inst {
        #[inline]
        fn __layer(&self) -> __ni::Layer<'_> {
            __ni::Layer::new(__ni::Some(self), __ni::None)
        }
        #[inline]
        fn __layer_mut(&mut self, __wants_this: __ni::bool) -> __ni::LayerMut<'_> {
            if __wants_this { __ni::LayerMut::This(self) } else { __ni::LayerMut::None }
        }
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
        #[inline(always)]
        fn __is_of(
            &self,
            __class: &__ni::NodeClass,
            __depth: __ni::usize,
        ) -> __ni::bool {
            __ni::Lineages::<2usize>::is_of(self, __class, __depth)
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
    impl<__V> __ni::Walk<__V> for Inst
    where
        Value: __ni::VisitField<__V, (__ni::AsHandle, __ni::NoEdges)>,
        Block: __ni::VisitField<__V, (__ni::NoEdges, __ni::AsHandle)>,
    {
        #[inline(always)]
        fn __walk(&self, __visitor: &mut __V) {
            match self {
                Self::Cast { 0: __field0, .. } => {
                    <Value as __ni::VisitField<
                        __V,
                        (__ni::AsHandle, __ni::NoEdges),
                    >>::visit(&(*__field0), &Class_of_variant_Cast, 0usize, __visitor);
                }
                Self::Branch { condition: __field0, targets: __field1, .. } => {
                    if let __ni::Some(__item) = &(*__field0) {
                        <Value as __ni::VisitField<
                            __V,
                            (__ni::AsHandle, __ni::NoEdges),
                        >>::visit(
                            &(*__item),
                            &Class_of_variant_Branch,
                            0usize,
                            __visitor,
                        );
                    }
                    for __item in &(*__field1) {
                        __ni::Unmarked::<
                            Value,
                            Block,
                            (__ni::AsHandle, __ni::NoEdges),
                        >::inputs::<
                            Target,
                            _,
                        >(&(*__item), &Class_of_variant_Branch, 1usize, __visitor);
                    }
                    for __item in &(*__field1) {
                        __ni::Unmarked::<
                            Value,
                            Block,
                            (__ni::NoEdges, __ni::AsHandle),
                        >::successors::<
                            Target,
                            _,
                        >(&(*__item), &Class_of_variant_Branch, 1usize, __visitor);
                    }
                }
            }
        }
        #[inline(always)]
        fn __walk_mut(&mut self, __visitor: &mut __V) {
            match self {
                Self::Cast { 0: __field0, .. } => {
                    <Value as __ni::VisitField<
                        __V,
                        (__ni::AsHandle, __ni::NoEdges),
                    >>::visit_mut(
                        &mut (*__field0),
                        &Class_of_variant_Cast,
                        0usize,
                        __visitor,
                    );
                }
                Self::Branch { condition: __field0, targets: __field1, .. } => {
                    if let __ni::Some(__item) = &mut (*__field0) {
                        <Value as __ni::VisitField<
                            __V,
                            (__ni::AsHandle, __ni::NoEdges),
                        >>::visit_mut(
                            &mut (*__item),
                            &Class_of_variant_Branch,
                            0usize,
                            __visitor,
                        );
                    }
                    for __item in &mut (*__field1) {
                        __ni::ByWalk::<
                            Target,
                            __ni::InputRole,
                            Value,
                            (__ni::AsHandle, __ni::NoEdges),
                        >::LOOKUP
                            .__rewrite(
                                &mut (*__item),
                                &Class_of_variant_Branch,
                                1usize,
                                __visitor,
                            );
                    }
                    for __item in &mut (*__field1) {
                        __ni::ByWalk::<
                            Target,
                            __ni::SuccessorRole,
                            Block,
                            (__ni::NoEdges, __ni::AsHandle),
                        >::LOOKUP
                            .__rewrite(
                                &mut (*__item),
                                &Class_of_variant_Branch,
                                1usize,
                                __visitor,
                            );
                    }
                }
            }
        }
    }
};
