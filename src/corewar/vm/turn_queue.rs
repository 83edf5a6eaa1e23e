//! A priority queue that puts a cycle's turns in the order of play.

use std::collections::BinaryHeap;

use super::schedule::Turn;

/// A process number and an index, ordered by the number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key(u64);

/// Hands out turns, highest process number first.
#[derive(Default)]
pub(super) struct TurnQueue {
    turns: Vec<Turn>,
    /// Most turns are known at the start, and one sort is cheaper than a heap.
    sorted: Vec<Key>,
    late: BinaryHeap<Key>,
}

impl TurnQueue {
    /// Adds a turn before the queue is [sorted](Self::sort).
    #[inline]
    pub fn enter(&mut self, number: u32, turn: Turn) {
        let key = self.key(number, turn);
        self.sorted.push(key);
    }

    pub fn sort(&mut self) {
        self.sorted.sort_unstable();
    }

    pub fn enter_late(&mut self, number: u32, turn: Turn) {
        let key = self.key(number, turn);
        self.late.push(key);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u32, Turn)> {
        let next =
            if self.late.peek() > self.sorted.last() { self.late.pop() } else { self.sorted.pop() };
        let Some(Key(key)) = next else {
            self.turns.clear();
            return None;
        };
        Some(((key >> 32) as u32, self.turns[key as u32 as usize]))
    }

    #[inline]
    fn key(&mut self, number: u32, turn: Turn) -> Key {
        self.turns.push(turn);
        Key(u64::from(number) << 32 | (self.turns.len() - 1) as u64)
    }
}
