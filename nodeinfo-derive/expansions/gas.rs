const _: () = {
    use ::nodeinfo::__private::scope::*;
    static Class_of_variant_Add: __ni::NodeClass = __ni::NodeClass {
        own_details: &[__ni::Detail::Cost(__ni::key(GAS), __ni::Cost::new(3i64), &[])],
        ..__ni::subclass(
            &Class_of_variant_Add,
            __ni::concat!(__ni::module_path!(), "::Op::Add"),
            __ni::VARIANT | __ni::NAMES_DIMENSIONS,
            __ni::CYCLES_UNSET,
            __ni::SIZE_UNSET,
            &Class_of_type,
        )
    };
    static Class_of_variant_Hash: __ni::NodeClass = __ni::NodeClass {
        own_details: &[
            {
                let __dimension = __ni::key(GAS);
                __ni::Detail::Cost {
                    0: __dimension,
                    1: __ni::base(__dimension, 30),
                    2: &[__ni::term(__dimension, 6, "words", 1)],
                }
            },
            __ni::Detail::Quantities(&["words"]),
            __ni::Detail::Expression("words", "bytes.div_ceil(32)"),
        ],
        ..__ni::subclass(
            &Class_of_variant_Hash,
            __ni::concat!(__ni::module_path!(), "::Op::Hash"),
            __ni::VARIANT | __ni::NAMES_DIMENSIONS | __ni::GIVES_QUANTITIES,
            __ni::CYCLES_UNSET,
            __ni::SIZE_UNSET,
            &Class_of_type,
        )
    };
    static Class_of_type: __ni::NodeClass = __ni::NodeClass {
        own_details: &[
            __ni::Detail::Dimensions(&[GAS]),
            __ni::Detail::Variants(&[&Class_of_variant_Add, &Class_of_variant_Hash]),
        ],
        ..__ni::root_class(
            &Class_of_type,
            __ni::concat!(__ni::module_path!(), "::Op"),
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
    impl __ni::Shaped for Op {
        type Shape = __ni::Own;
    }
    #[automatically_derived]
    impl __ni::Layered<__ni::Own> for Op {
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
    > __ni::CostWith<AnyContext, AnyFuel, __ni::Own> for Op {
        #[inline(always)]
        fn __quantity_with(
            &self,
            __context: &AnyContext,
            __name: &__ni::str,
        ) -> __ni::Option<__ni::Count> {
            match (self, __name) {
                (Self::Hash { .. }, "words") => __ni::NodeInfo::__quantity(self, __name),
                _ => __ni::None,
            }
        }
    }
    #[automatically_derived]
    impl __ni::NodeInfo for Op {
        #[inline(always)]
        fn __position(&self) -> __ni::usize {
            match self {
                Self::Add { .. } => 0,
                Self::Hash { .. } => 1,
            }
        }
        #[inline(always)]
        fn __summary(&self) -> __ni::Summary {
            const { &__ni::VariantSummaries::<2usize>::of(&Class_of_type, &[]) }
                .get(__ni::NodeInfo::__position(self))
        }
        #[inline(always)]
        fn __tabled_cost(&self, __dimension: __ni::Dimension) -> __ni::Cost {
            const { &__ni::DimensionTable::<2usize, 1usize>::of(&Class_of_type, &[]) }
                .get(__dimension, __ni::NodeInfo::__position(self))
        }
        fn __type_class(&self) -> __ni::Option<&'static __ni::NodeClass> {
            __ni::Some(&Class_of_type)
        }
        #[inline]
        fn __quantity(&self, __name: &__ni::str) -> __ni::Option<__ni::Count> {
            match (self, __name) {
                (Self::Hash { bytes: __field0, .. }, "words") => {
                    let r#bytes = __field0;
                    let _ = r#bytes;
                    __ni::Some(__ni::Dynamic::count(bytes.div_ceil(32)))
                }
                _ => <Self as __ni::Layered>::__layer(self).inner_quantity(__name),
            }
        }
    }
    #[automatically_derived]
    impl __ni::NodeType for Op {
        const TYPE: &'static __ni::NodeClass = &Class_of_type;
        const __POSITIONS: __ni::usize = 2usize;
    }
};
