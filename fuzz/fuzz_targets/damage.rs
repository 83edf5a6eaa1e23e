//! Random bytes seldom get past a header, so some targets take them as damage to a true file.

/// `file` with a stretch replaced. The first bytes of `damage` say where, and the rest with what.
pub fn damaged(file: &[u8], damage: &[u8]) -> Vec<u8> {
    let &[high, low, removed, ref inserted @ ..] = damage else { return file.to_vec() };
    let start = usize::from(u16::from_be_bytes([high, low])).min(file.len());
    let removed = match removed {
        0..128 => usize::from(removed),
        128..255 => inserted.len(),
        255 => file.len(),
    };
    [&file[..start], inserted, file.get(start + removed..).unwrap_or_default()].concat()
}
