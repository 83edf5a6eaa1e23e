//! A list that is overwritten again and again, at different lengths.

use std::ops::{Deref, DerefMut};

/// Unlike a `Vec`, it clears nothing when it gets longer. For a batch of a few nodes, that would take as long as the work.
#[derive(Default)]
pub(super) struct Buffer<T> {
    items: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Buffer<T> {
    /// Sets the length. Items up to the old length stay, and the rest have any value.
    #[inline(always)]
    pub fn resize(&mut self, len: usize) -> &mut [T] {
        if self.items.len() < len {
            self.grow(len);
        }
        self.len = len;
        &mut self.items[..len]
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, len: usize) {
        self.items.resize(len, T::default());
    }

    pub fn set(&mut self, items: &[T]) {
        self.resize(items.len()).copy_from_slice(items);
    }

    /// Sets it to `COUNT` items for each of `sources`.
    #[inline(always)]
    pub fn fill_from<S, const COUNT: usize>(
        &mut self,
        sources: &[S],
        items: impl Fn(&S) -> [T; COUNT],
    ) {
        for (chunk, source) in
            self.resize(COUNT * sources.len()).as_chunks_mut().0.iter_mut().zip(sources)
        {
            *chunk = items(source);
        }
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }
}
