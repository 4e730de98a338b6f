use nodeinfo::prelude::*;

struct Value;
struct Type;

type Alias = Type;

#[node_info(handles = [&'a Type])] // mistake
struct Borrowed<'a>(&'a Type);

#[node_info(inputs = V, handles = [Type])] // mistake
struct Open<V>(V, Type);

#[node_info(inputs = Value, handles = [Type, Alias])] // mistake
struct Twice(Value, Type, Alias);

fn main() {}
