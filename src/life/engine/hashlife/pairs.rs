//! StreamLife's pairs: a node from each of two layers, stored as one node so that it has memos.

use super::buffer::Buffer;
use super::joiner::Joiner;
use crate::life::store::{Id, Nodes, Plane, Quad};

/// Turns a list of first-layer nodes, followed by as many of the second, into pairs. `quads` is scratch space.
#[inline(never)]
pub(super) fn zip(
    store: &mut impl Nodes,
    joiner: &mut Joiner,
    ids: &mut Buffer<Id>,
    quads: &mut Buffer<Quad>,
) {
    // No real node has both a plane and branches as children, so this mark keeps a pair's memos apart from any node's.
    let mark = store.intern::<Plane>(&[1; 16]);
    let (first, second) = ids.split_at(ids.len() / 2);
    for (quad, (&a, &b)) in quads.resize(first.len()).iter_mut().zip(first.iter().zip(second)) {
        *quad = [a, b, if a.max(b).is_empty() { a } else { mark }, Id::EMPTY];
    }
    joiner.join_all(store, quads, ids);
}

/// The reverse of `zip`.
#[inline(never)]
pub(super) fn unzip(store: &impl Nodes, ids: &mut Buffer<Id>) {
    let half = ids.len();
    let (first, second) = ids.resize(2 * half).split_at_mut(half);
    for (a, b) in first.iter_mut().zip(second) {
        [*a, *b, ..] = store.children(*a);
    }
}
