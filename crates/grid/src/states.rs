use crate::table::off_the_board;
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

/// States that can be listed, for [`Found::reached`](crate::Found::reached).
pub trait Listed: States {
    /// Every state, in the order of their numbers. O(their count).
    fn list(&self) -> Vec<Self::State>;
}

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
        if !self.contains(pos) {
            off_the_board(pos, *self);
        }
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
        if state >= *self {
            out_of_range(state, *self);
        }
        state
    }
}

/// Apart, so that a search's loop stays small.
#[cold]
#[inline(never)]
fn out_of_range(state: usize, count: usize) -> ! {
    panic!(
        "the state is out of range: {} is not below {}, the count that `Search::new` was given",
        state, count
    )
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

impl Listed for Shape {
    fn list(&self) -> Vec<Pos> {
        self.positions().collect()
    }
}

impl Listed for usize {
    fn list(&self) -> Vec<usize> {
        (0..*self).collect()
    }
}

impl<A: Dense + Listed, B: Dense + Listed> Listed for (A, B) {
    fn list(&self) -> Vec<Self::State> {
        pairs(&self.0.list(), &self.1.list())
    }
}

impl<A: Dense + Listed, B: Dense + Listed, C: Dense + Listed> Listed for (A, B, C) {
    fn list(&self) -> Vec<Self::State> {
        let nested = pairs(&self.0.list(), &pairs(&self.1.list(), &self.2.list()));
        nested.into_iter().map(|(a, (b, c))| (a, b, c)).collect()
    }
}

impl<T: Clone + Eq + Hash> Listed for Sparse<T> {
    fn list(&self) -> Vec<T> {
        let mut states = vec![None; self.count()];
        self.0.borrow().iter().for_each(|(state, &number)| states[number] = Some(state.clone()));
        states.into_iter().flatten().collect()
    }
}

fn pairs<A: Clone, B: Clone>(firsts: &[A], seconds: &[B]) -> Vec<(A, B)> {
    firsts.iter().flat_map(|a| seconds.iter().map(move |b| (a.clone(), b.clone()))).collect()
}
