//! Shortest paths over any states, with the caller's moves.

use crate::{Found, States};
use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::mem::swap;

/// A search that is yet to run. Below, V counts the states and E the moves that are offered.
///
/// ```
/// use grid::{Pos, Search, Shape, KNIGHT};
///
/// let (board, corner) = (Shape::new(8, 8), Pos::new(7, 7));
/// let found = Search::new(board, [Pos::new(0, 0)])
///     .until(|&pos| pos == corner)
///     .bfs(|pos, steps| board.jumps(pos, &KNIGHT).for_each(|next| steps.to(next)));
/// assert_eq!(found.goal_distance(), Some(6));
/// ```
pub struct Search<S: States, G> {
    states: S,
    sources: Vec<S::State>,
    is_goal: G,
    keeps_paths: bool,
}

impl<S: States> Search<S, fn(&S::State) -> bool> {
    /// From the nearest of the sources to every state that they reach.
    pub fn new(states: S, sources: impl IntoIterator<Item = S::State>) -> Self {
        Search { states, sources: Vec::from_iter(sources), is_goal: |_| false, keeps_paths: false }
    }
}

impl<S: States, G: FnMut(&S::State) -> bool> Search<S, G> {
    /// Stops at the nearest goal. Only distances up to the goal's can be trusted then.
    pub fn until<H: FnMut(&S::State) -> bool>(self, is_goal: H) -> Search<S, H> {
        Search {
            states: self.states,
            sources: self.sources,
            is_goal,
            keeps_paths: self.keeps_paths,
        }
    }

    /// Remembers the way to each state, for [`Found::path_to`]. It takes O(V) more memory.
    pub fn with_paths(self) -> Self {
        Search { keeps_paths: true, ..self }
    }

    /// Every move costs 1. `moves` calls [`Steps::to`] for each move from a state. O(V + E).
    pub fn bfs(mut self, mut moves: impl FnMut(S::State, &mut Steps<S>)) -> Found<S, u32> {
        let found = Found::new(self.states, u32::MAX, self.keeps_paths);
        let mut steps = Steps { found, distance: 0, next: Vec::new() };
        let mut level = Vec::new();
        self.sources.into_iter().for_each(|source| steps.to(source));
        while !steps.next.is_empty() {
            swap(&mut level, &mut steps.next);
            steps.distance += 1;
            for state in level.drain(..) {
                if steps.found.arrive(&state, &mut self.is_goal) {
                    return steps.found;
                }
                moves(state, &mut steps);
            }
        }
        steps.found
    }

    /// `moves` calls [`ZeroOneCosts::to`] for each move, with a cost of 0 or 1; any other panics. O(V + E).
    pub fn zero_one_bfs(
        mut self,
        mut moves: impl FnMut(S::State, &mut ZeroOneCosts<S>),
    ) -> Found<S, u32> {
        let found = Found::new(self.states, u32::MAX, self.keeps_paths);
        let mut costs = ZeroOneCosts { found, distance: 0, waiting: [Vec::new(), Vec::new()] };
        self.sources.into_iter().for_each(|source| costs.to(source, 0));
        while !costs.waiting[0].is_empty() {
            while let Some(state) = costs.waiting[0].pop() {
                if costs.found.is_still_at(&state, costs.distance) {
                    if costs.found.arrive(&state, &mut self.is_goal) {
                        return costs.found;
                    }
                    moves(state, &mut costs);
                }
            }
            costs.waiting.swap(0, 1);
            costs.distance += 1;
        }
        costs.found
    }

    /// Moves have any cost. `moves` calls [`Costs::to`] for each move from a state. O(V + E log E).
    pub fn dijkstra(mut self, mut moves: impl FnMut(S::State, &mut Costs<S>)) -> Found<S, u64> {
        let found = Found::new(self.states, u64::MAX, self.keeps_paths);
        let mut costs = Costs { found, distance: 0, waiting: BinaryHeap::new() };
        self.sources.into_iter().for_each(|source| costs.to(source, 0));
        while let Some(Waiting(distance, state)) = costs.waiting.pop() {
            if costs.found.is_still_at(&state, distance) {
                if costs.found.arrive(&state, &mut self.is_goal) {
                    break;
                }
                costs.distance = distance;
                moves(state, &mut costs);
            }
        }
        costs.found
    }
}

/// Takes the moves from one state of [`Search::bfs`].
pub struct Steps<S: States> {
    found: Found<S, u32>,
    distance: u32,
    next: Vec<S::State>,
}

impl<S: States> Steps<S> {
    /// Offers a move. A state that has been reached is passed over.
    #[inline(always)]
    pub fn to(&mut self, state: S::State) {
        if self.found.improve(&state, self.distance) {
            self.next.push(state);
        }
    }
}

/// Takes the moves from one state of [`Search::zero_one_bfs`].
pub struct ZeroOneCosts<S: States> {
    found: Found<S, u32>,
    distance: u32,
    /// The states at `distance`, and those one beyond.
    waiting: [Vec<S::State>; 2],
}

impl<S: States> ZeroOneCosts<S> {
    /// Offers a move. A state that has been reached as cheaply is passed over.
    #[inline(always)]
    pub fn to(&mut self, state: S::State, cost: u64) {
        assert!(cost <= 1, "a move costs more than 1: use `dijkstra`");
        if self.found.improve(&state, self.distance + cost as u32) {
            self.waiting[cost as usize].push(state);
        }
    }

    /// As [`ZeroOneCosts::to`], with a cost of any integer type, or a `bool`.
    #[inline(always)]
    pub fn to_with(&mut self, state: S::State, cost: impl TryInto<u64>) {
        self.to(state, widened(cost));
    }
}

/// Takes the moves from one state of [`Search::dijkstra`].
pub struct Costs<S: States> {
    found: Found<S, u64>,
    distance: u64,
    waiting: BinaryHeap<Waiting<S::State>>,
}

impl<S: States> Costs<S> {
    /// Offers a move. A state that has been reached as cheaply is passed over.
    /// So is one at `u64::MAX` or beyond, which lets that cost stand for "no way".
    #[inline(always)]
    pub fn to(&mut self, state: S::State, cost: u64) {
        let distance = self.distance.saturating_add(cost);
        if self.found.improve(&state, distance) {
            self.waiting.push(Waiting(distance, state));
        }
    }

    /// As [`Costs::to`], with a cost of any integer type. A negative one panics.
    #[inline(always)]
    pub fn to_with(&mut self, state: S::State, cost: impl TryInto<u64>) {
        self.to(state, widened(cost));
    }
}

#[inline(always)]
fn widened(cost: impl TryInto<u64>) -> u64 {
    cost.try_into().unwrap_or_else(|_| panic!("a move's cost is negative, or does not fit a u64"))
}

/// Ordered by distance alone, and the nearest is the greatest, as `BinaryHeap` wants it.
struct Waiting<T>(u64, T);

impl<T> Ord for Waiting<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.cmp(&self.0)
    }
}

impl<T> PartialOrd for Waiting<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Waiting<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Waiting<T> {}
