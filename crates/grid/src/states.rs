use crate::{Pos, Shape};
use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;

/// What a [`Search`](crate::Search) can visit. It numbers the states, so that tables can be arrays.
pub trait States {
    /// One of them.
    type State: Clone;

    /// How many numbers there are so far. A state that is new to it gets the next.
    fn count(&self) -> usize;

    /// The state's own number, from 0 on. O(1). It panics for a state that is out of range.
    fn number(&self, state: &Self::State) -> usize;
}

/// States whose count is known at the start: a [`Shape`] for its positions, a `usize` for the
/// numbers below it, and pairs and triples of these.
pub trait Dense: States {}

impl Dense for Shape {}
impl Dense for usize {}
impl<A: Dense, B: Dense> Dense for (A, B) {}
impl<A: Dense, B: Dense, C: Dense> Dense for (A, B, C) {}

impl States for Shape {
    type State = Pos;

    #[inline]
    fn count(&self) -> usize {
        self.cell_count()
    }

    #[inline]
    fn number(&self, &pos: &Pos) -> usize {
        self.index(pos)
    }
}

impl States for usize {
    type State = usize;

    #[inline]
    fn count(&self) -> usize {
        *self
    }

    #[inline]
    fn number(&self, &state: &usize) -> usize {
        assert!(state < *self, "the state is out of range");
        state
    }
}

impl<A: Dense, B: Dense> States for (A, B) {
    type State = (A::State, B::State);

    fn count(&self) -> usize {
        self.0.count() * self.1.count()
    }

    #[inline]
    fn number(&self, (a, b): &Self::State) -> usize {
        self.0.number(a) * self.1.count() + self.1.number(b)
    }
}

impl<A: Dense, B: Dense, C: Dense> States for (A, B, C) {
    type State = (A::State, B::State, C::State);

    fn count(&self) -> usize {
        self.0.count() * self.1.count() * self.2.count()
    }

    #[inline]
    fn number(&self, (a, b, c): &Self::State) -> usize {
        (self.0.number(a) * self.1.count() + self.1.number(b)) * self.2.count() + self.2.number(c)
    }
}

/// States that are too many to number at the start, such as whole boards. A hash map numbers
/// each as it is met.
#[derive(Clone, Debug)]
pub struct Sparse<T>(RefCell<HashMap<T, usize>>);

impl<T> Default for Sparse<T> {
    fn default() -> Sparse<T> {
        Sparse(RefCell::default())
    }
}

impl<T: Clone + Eq + Hash> States for Sparse<T> {
    type State = T;

    fn count(&self) -> usize {
        self.0.borrow().len()
    }

    fn number(&self, state: &T) -> usize {
        let next = self.count();
        *self.0.borrow_mut().entry(state.clone()).or_insert(next)
    }
}
