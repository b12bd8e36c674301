//! Shortest paths over any states, with the caller's moves.

use crate::States;
use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::mem::{replace, swap};

/// Moves are looked up this many at a time, so that their waits for memory overlap.
const BATCH: usize = 1024;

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
    pub fn bfs(mut self, mut moves: impl FnMut(S::State, &mut Steps<S::State>)) -> Found<S, u32> {
        let mut found = Found::new(self.states, u32::MAX, self.keeps_paths);
        let mut is_seen = vec![false; found.distances.len()];
        let (mut steps, mut level, mut next) = (Steps(self.sources), Vec::new(), Vec::new());
        let mut take =
            |found: &mut Found<S, u32>, steps: &mut Steps<S::State>, next: &mut Vec<_>| {
                keep(&mut steps.0, |state| {
                    !replace(slot(&mut is_seen, found.states.number(state), false), true)
                });
                found.note_parent_of(steps.0.iter());
                next.append(&mut steps.0);
            };
        for distance in 0.. {
            take(&mut found, &mut steps, &mut next);
            if next.is_empty() {
                break;
            }
            swap(&mut level, &mut next);
            for state in level.drain(..) {
                if found.arrive(&state, distance, &mut self.is_goal) {
                    return found;
                }
                moves(state, &mut steps);
                if self.keeps_paths || steps.0.len() > BATCH {
                    take(&mut found, &mut steps, &mut next);
                }
            }
        }
        found
    }

    /// Every move costs 0 or 1, and any other cost panics. O(V + E).
    pub fn zero_one_bfs(
        mut self,
        mut moves: impl FnMut(S::State, &mut Costs<S::State>),
    ) -> Found<S, u32> {
        const UNSEEN: u8 = 2;
        let mut found = Found::new(self.states, u32::MAX, self.keeps_paths);
        // Only two distances ever wait, so a byte tells how far beyond the present one a state is.
        let mut beyond = vec![UNSEEN; found.distances.len()];
        let mut costs = Costs(self.sources.into_iter().map(|source| (source, 0)).collect());
        let (mut distance, mut now, mut next) = (0, Vec::new(), Vec::new());
        loop {
            keep(&mut costs.0, |(state, cost)| {
                assert!(*cost <= 1, "a move costs more than 1: use `dijkstra`");
                let known = slot(&mut beyond, found.states.number(state), UNSEEN);
                (*cost as u8) < replace(known, (*known).min(*cost as u8))
            });
            found.note_parent_of(costs.0.iter().map(|(state, _)| state));
            for (state, cost) in costs.0.drain(..) {
                [&mut now, &mut next][usize::from(cost > 0)].push(state);
            }
            if now.is_empty() {
                keep(&mut next, |state| replace(&mut beyond[found.states.number(state)], 0) == 1);
                swap(&mut now, &mut next);
                distance += 1;
            }
            if now.is_empty() {
                return found;
            }
            while let Some(state) = now.pop() {
                if found.arrive(&state, distance, &mut self.is_goal) {
                    return found;
                }
                moves(state, &mut costs);
                if self.keeps_paths || costs.0.len() > BATCH {
                    break;
                }
            }
        }
    }

    /// Moves have any cost. `moves` calls [`Costs::to`] for each move from a state. O(V + E log E).
    pub fn dijkstra(
        mut self,
        mut moves: impl FnMut(S::State, &mut Costs<S::State>),
    ) -> Found<S, u64> {
        let mut found = Found::new(self.states, u64::MAX, self.keeps_paths);
        let mut costs = Costs(self.sources.into_iter().map(|source| (source, 0)).collect());
        let (mut distance, mut heap) = (0, BinaryHeap::new());
        loop {
            for (state, cost) in costs.0.drain(..) {
                let known = slot(&mut found.distances, found.states.number(&state), u64::MAX);
                if distance + cost < *known {
                    *known = distance + cost;
                    found.note_parent_of([&state].into_iter());
                    heap.push(Waiting(distance + cost, state));
                }
            }
            let Some(Waiting(nearest, state)) = heap.pop() else { return found };
            distance = nearest;
            // A state waits once for each time that a shorter way to it was found.
            if found.distances[found.states.number(&state)] == distance {
                if found.arrive(&state, distance, &mut self.is_goal) {
                    return found;
                }
                moves(state, &mut costs);
            }
        }
    }
}

/// The result of a search, with distances of type `D`.
pub struct Found<S: States, D> {
    states: S,
    /// By each state's number; `far` for one that was not reached.
    distances: Vec<D>,
    far: D,
    /// By each state's number, if paths are kept.
    parents: Option<Vec<Option<S::State>>>,
    /// The state whose moves are being offered, if paths are kept.
    current: Option<S::State>,
    goal: Option<S::State>,
}

impl<S: States, D: Copy + Ord> Found<S, D> {
    fn new(states: S, far: D, keeps_paths: bool) -> Self {
        let (distances, parents) = (vec![far; states.count()], keeps_paths.then(Vec::new));
        Found { states, distances, far, parents, current: None, goal: None }
    }

    /// `None` if it was not reached. O(1).
    pub fn distance(&self, state: S::State) -> Option<D> {
        self.distances.get(self.states.number(&state)).copied().filter(|&d| d != self.far)
    }

    /// The distance of every state that was reached. O(V).
    pub fn distances(&self) -> impl Iterator<Item = D> + '_ {
        self.distances.iter().copied().filter(|&d| d != self.far)
    }

    /// The goal that [`Search::until`] stopped at, if one was reached.
    pub fn goal(&self) -> Option<S::State> {
        self.goal.clone()
    }

    /// Its distance.
    pub fn goal_distance(&self) -> Option<D> {
        self.distance(self.goal()?)
    }

    /// A shortest path from a source, with both ends, in O(its length); `None` if the state was not
    /// reached. Panics without [`Search::with_paths`].
    #[track_caller]
    pub fn path_to(&self, state: S::State) -> Option<Vec<S::State>> {
        let parents = self.parents.as_ref().expect("call `with_paths` before the search");
        self.distance(state.clone())?;
        let parent = |state: &S::State| parents[self.states.number(state)].clone();
        let mut path = Vec::from_iter(std::iter::successors(Some(state), parent));
        path.reverse();
        Some(path)
    }

    /// Tells whether the search is over.
    #[inline(always)]
    fn arrive(
        &mut self,
        state: &S::State,
        distance: D,
        is_goal: impl FnOnce(&S::State) -> bool,
    ) -> bool {
        *slot(&mut self.distances, self.states.number(state), self.far) = distance;
        if self.parents.is_some() {
            self.current = Some(state.clone());
        }
        if is_goal(state) {
            self.goal = Some(state.clone());
        }
        self.goal.is_some()
    }

    /// The shortest way so far to each of these comes from the current state.
    #[inline]
    fn note_parent_of<'a>(&mut self, states: impl Iterator<Item = &'a S::State>)
    where
        S::State: 'a,
    {
        if let Some(parents) = &mut self.parents {
            for state in states {
                *slot(parents, self.states.number(state), None) = self.current.clone();
            }
        }
    }
}

/// The tables of sparse states grow as the states are met.
#[inline(always)]
fn slot<T: Clone>(table: &mut Vec<T>, number: usize, blank: T) -> &mut T {
    if number >= table.len() {
        table.resize(number + 1, blank);
    }
    &mut table[number]
}

/// Takes the moves from one state of [`Search::bfs`].
pub struct Steps<T>(Vec<T>);

impl<T> Steps<T> {
    /// Offers a move. A state that has been reached is passed over.
    #[inline]
    pub fn to(&mut self, state: T) {
        self.0.push(state);
    }
}

/// `retain` without a branch, which the processor would often guess wrongly.
#[inline(always)]
fn keep<T: Clone>(list: &mut Vec<T>, mut is_wanted: impl FnMut(&T) -> bool) {
    let (items, mut count) = (&mut list[..], 0);
    for index in 0..items.len() {
        let item = items[index].clone();
        let step = usize::from(is_wanted(&item));
        items[count] = item;
        count += step;
    }
    list.truncate(count);
}

/// Takes the moves from one state of a search with costs.
pub struct Costs<T>(Vec<(T, u64)>);

impl<T> Costs<T> {
    /// Offers a move. A state that has been reached as cheaply is passed over.
    #[inline]
    pub fn to(&mut self, state: T, cost: u64) {
        self.0.push((state, cost));
    }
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
