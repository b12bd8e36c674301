//! What a search has found.

use crate::{Listed, States};

/// The distance, or the −1 that most statements want where there is no way. Panics past `i64::MAX`.
pub fn or_minus_one(distance: Option<impl TryInto<i64>>) -> i64 {
    let signed = distance.map(|distance| distance.try_into().ok());
    signed.unwrap_or(Some(-1)).expect("the distance does not fit an i64")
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
    pub(crate) fn new(states: S, far: D, keeps_paths: bool) -> Self {
        let distances = vec![far; states.count()];
        let parents = keeps_paths.then(Vec::new);
        Found { states, distances, far, parents, current: None, goal: None }
    }

    /// `None` if it was not reached. O(1).
    pub fn distance(&self, state: S::State) -> Option<D> {
        self.distances.get(self.states.number(&state)).copied().filter(|&d| d != self.far)
    }

    /// The distance of every state that was reached. O(V).
    pub fn distances(&self) -> impl Iterator<Item = D> + '_ {
        self.distances.iter().copied().filter(move |&d| d != self.far)
    }

    /// Every state that was reached, with its distance. O(V).
    pub fn reached(&self) -> impl Iterator<Item = (S::State, D)> + '_
    where
        S: Listed,
    {
        self.states
            .list()
            .into_iter()
            .zip(self.distances.iter().copied())
            .filter(move |(_, d)| *d != self.far)
    }

    /// The goal that [`until`](crate::Search::until) stopped at, if one was reached.
    pub fn goal(&self) -> Option<S::State> {
        self.goal.clone()
    }

    /// Its distance.
    pub fn goal_distance(&self) -> Option<D> {
        self.distance(self.goal()?)
    }

    /// A shortest path from a source, with both ends, in O(its length); `None` if the state was not
    /// reached. Panics without [`with_paths`](crate::Search::with_paths).
    #[track_caller]
    pub fn path_to(&self, state: S::State) -> Option<Vec<S::State>> {
        let parents = self.parents.as_ref().expect("call `with_paths` before the search");
        self.distance(state.clone())?;
        let parent = |state: &S::State| parents[self.states.number(state)].clone();
        let mut path = Vec::from_iter(std::iter::successors(Some(state), parent));
        path.reverse();
        Some(path)
    }

    /// The names of the moves along [`Found::path_to`]. `moves` lists each move from a state as its
    /// name and where it leads; of several that lead to one state, the first is named.
    ///
    /// ```
    /// let moves = |&n: &usize| [('D', n * 2 % 10), ('S', (n + 9) % 10)];
    /// let search = grid::Search::new(10, [1]).with_paths();
    /// let found = search.bfs(|n, steps| moves(&n).into_iter().for_each(|(_, next)| steps.to(next)));
    /// assert_eq!(found.moves_to(3, moves), Some(vec!['D', 'D', 'S']));
    /// ```
    #[track_caller]
    pub fn moves_to<M, I>(
        &self,
        state: S::State,
        mut moves: impl FnMut(&S::State) -> I,
    ) -> Option<Vec<M>>
    where
        S::State: PartialEq,
        I: IntoIterator<Item = (M, S::State)>,
    {
        let name = |pair: &[S::State]| {
            let taken = moves(&pair[0]).into_iter().find(|(_, next)| *next == pair[1]);
            taken.expect("`moves` lacks a move that the search was offered").0
        };
        Some(self.path_to(state)?.windows(2).map(name).collect())
    }

    /// A state waits once for each time that a shorter way to it was found; only the last counts.
    #[inline(always)]
    pub(crate) fn is_still_at(&self, state: &S::State, distance: D) -> bool {
        self.distances[self.states.number(state)] == distance
    }

    /// Tells whether the search is over.
    #[inline(always)]
    pub(crate) fn arrive(
        &mut self,
        state: &S::State,
        is_goal: impl FnOnce(&S::State) -> bool,
    ) -> bool {
        if self.parents.is_some() {
            self.current = Some(state.clone());
        }
        let is_over = is_goal(state);
        if is_over {
            self.goal = Some(state.clone());
        }
        is_over
    }

    /// Takes the way from the current state if it is the shortest so far, and tells whether it is.
    #[inline(always)]
    pub(crate) fn improve(&mut self, state: &S::State, distance: D) -> bool {
        let number = self.states.number(state);
        match self.distances.get_mut(number) {
            Some(known) if *known <= distance => return false,
            Some(known) if self.parents.is_none() => *known = distance,
            None if distance == self.far => return false,
            _ => self.record(number, distance),
        }
        true
    }

    /// Out of line, so that the caller's loop over its moves is small enough to be unrolled.
    #[cold]
    #[inline(never)]
    fn record(&mut self, number: usize, distance: D) {
        *slot(&mut self.distances, number, self.far) = distance;
        if let Some(parents) = &mut self.parents {
            *slot(parents, number, None) = self.current.clone();
        }
    }
}

/// The tables of sparse states grow as the states are met.
fn slot<T: Clone>(table: &mut Vec<T>, number: usize, blank: T) -> &mut T {
    if number >= table.len() {
        table.resize(number + 1, blank);
    }
    &mut table[number]
}
