//! What the macro writes for three small inputs, kept in `expansions/` so that growth shows in
//! review. `UPDATE_EXPECT=1` rewrites those files.

use expect_test::expect_file;
use proc_macro2::TokenStream;
use quote::quote;

fn expanded(item: TokenStream) -> String {
    prettyplease::unparse(&syn::parse2(crate::expand::derive(item)).unwrap())
}

#[test]
fn a_struct_with_costs_alone() {
    expect_file!["../expansions/costs.rs"].assert_eq(&expanded(quote! {
        #[node_info(cycles = CYCLES_8, size = SIZE_4)]
        struct DivNode {
            #[node_info(parent)]
            base: BinaryNode,
            is_signed: bool,
        }
    }));
}

#[test]
fn an_enum_with_gas() {
    expect_file!["../expansions/gas.rs"].assert_eq(&expanded(quote! {
        #[node_info(dimensions = [GAS])]
        enum Op {
            #[node_info(GAS = 3)]
            Add,
            #[node_info(GAS = 30 + 6 * words, quantity(words = bytes.div_ceil(32)))]
            Hash { bytes: u64 },
        }
    }));
}

#[test]
fn an_enum_with_operands() {
    expect_file!["../expansions/operands.rs"].assert_eq(&expanded(quote! {
        #[node_info(dimensions = [], inputs = Value, successors = Block, data = [Type])]
        enum Inst {
            Cast(Value, Type),
            Branch { condition: Option<Value>, targets: Vec<Target> },
        }
    }));
}
