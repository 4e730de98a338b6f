use nodeinfo::prelude::*;

struct Value;
struct Type;

#[node_info(inputs = [Value, Type], data = [])] // mistake
struct Listed(Value, Type);

#[node_info(inputs = Value, data = [])]
struct NoHandles(#[node_info(output)] Value); // mistake

#[node_info(inputs = Value, handles = [])]
struct TwoRoles(#[node_info(output, input)] Value); // mistake

#[node_info(handles = [Type])]
struct NoInputs(#[node_info(input)] Value); // mistake

#[node_info(handles = [Type], data = [Vec<Type>])] // mistake
struct AlsoData(Type);

#[node_info(inputs = Value, successors = Value, handles = [])]
struct Both(#[node_info(input, successor)] Value); // mistake

#[node_info(inputs = Value, handles = [])]
struct MarkedData(#[node_info(input)] u8); // mistake

#[node_info(handles = Type)] // mistake
struct NoList(Type);

#[node_info(handles = [str])] // mistake
struct Unsized(Box<str>);

fn main() {
    nodeinfo::Handles::for_each_handle(&AlsoData(Type), |_: &Type, _| {});
}
