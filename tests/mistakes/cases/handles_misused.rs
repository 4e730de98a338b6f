use nodeinfo::prelude::*;

struct Value;
struct Type;

#[node_info(inputs = [Value, Type])] // mistake
struct Listed(Value, Type);

#[node_info(successors = Value)]
struct TwoRoles(#[node_info(output, successor)] Value); // mistake

#[node_info(handles = [Type], data = [Vec<Type>])] // mistake
struct AlsoData(Type);

#[node_info(inputs = Value, successors = Value)]
struct NoRole(Value); // mistake

#[node_info(inputs = Value)]
struct MarkedData(#[node_info(input)] u8); // mistake

#[node_info(handles = Type)] // mistake
struct NoList(Type);

#[node_info(handles = [str])] // mistake
struct Unsized(Box<str>);

#[node_info(handles = [&'a Type])] // mistake
struct Borrowed<'a>(&'a Type);

fn main() {
    AlsoData(Type).for_each_handle(|_: &Type, _| {});
}
