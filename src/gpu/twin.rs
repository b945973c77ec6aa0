//! Checks that a Rust struct has the layout of its WGSL twin.

/// The size of a WGSL struct, and the name and offset of each member.
pub fn reflect(wgsl: &str, name: &str) -> (usize, Vec<(String, usize)>) {
    let module = naga::front::wgsl::parse_str(wgsl).expect("the WGSL parses");
    let (_, found) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).unwrap();
    let naga::TypeInner::Struct { members, span } = &found.inner else {
        panic!("{name} is not a struct");
    };
    let offsets = members.iter().map(|m| (m.name.clone().unwrap(), m.offset as usize));
    (*span as usize, offsets.collect())
}

macro_rules! assert_twin {
    ($wgsl:expr, $name:literal, $rust:ty { $($field:ident),* }) => {
        let offsets = vec![$((stringify!($field).to_owned(), std::mem::offset_of!($rust, $field))),*];
        assert_eq!($crate::gpu::twin::reflect($wgsl, $name), (size_of::<$rust>(), offsets));
    };
}
pub(crate) use assert_twin;
