//! Each routine against a naive twin, on many tiny random cases.

use fastrand::Rng;
use grid::{
    beside, choices, or_minus_one, Dir, Found, Grid, Grid3, Listed, Pos, PrefixSums, Search, Shape,
    Sparse, States, KNIGHT,
};

fn random_grids() -> impl Iterator<Item = (Grid<u8>, Vec<Vec<u8>>)> {
    let mut rng = Rng::with_seed(1);
    (0..300).map(move |_| {
        let shape = Shape::new(rng.usize(1..6), rng.usize(1..6));
        let rows: Vec<Vec<u8>> =
            (0..shape.rows()).map(|_| (0..shape.cols()).map(|_| rng.u8(..)).collect()).collect();
        (Grid::new(shape, rows.concat()), rows)
    })
}

#[test]
fn turns_and_flips_move_each_cell_where_it_belongs() {
    for (grid, rows) in random_grids() {
        let bottom = rows.len() - 1;
        let right = rows[0].len() - 1;
        for (Pos { row, col }, &cell) in grid.iter() {
            let moved = [
                grid.transposed()[col][row],
                grid.flipped_left_right()[row][right - col],
                grid.flipped_up_down()[bottom - row][col],
                grid.rotated_right()[col][bottom - row],
                grid.rotated_left()[right - col][row],
            ];
            assert_eq!(moved, [cell; 5], "{rows:?}");
        }
    }
    for dir in Dir::ALL {
        let (rows, cols) = dir.delta();
        assert_eq!(
            [dir.turn_right().delta(), dir.turn_left().delta()],
            [(cols, -rows), (-cols, rows)]
        );
    }
}

#[test]
fn rows_columns_and_checked_cells() {
    for (mut grid, mut rows) in random_grids() {
        for pos in Shape::new(7, 7).positions() {
            let expected = rows.get(pos.row).and_then(|row| row.get(pos.col)).copied();
            assert_eq!([grid.get(pos).copied(), grid.get_mut(pos).copied()], [expected; 2]);
        }
        grid.column_mut(0).for_each(|cell| *cell = 7);
        grid.rows_mut().for_each(<[u8]>::reverse);
        for row in &mut rows {
            row[0] = 7;
            row.reverse();
        }
        assert!(grid.rows().eq(&rows));
        assert_eq!(grid.columns().count(), rows[0].len());
        assert!(grid
            .columns()
            .enumerate()
            .all(|(col, cells)| cells.eq(rows.iter().map(|row| &row[col]))));
    }
}

/// Relaxes every step until nothing can change.
fn naive_distances<P: Copy>(
    places: &[P],
    is_source: impl Fn(P) -> bool,
    can_step: impl Fn(P, P) -> bool,
) -> Vec<Option<u32>> {
    let mut distances: Vec<_> = places.iter().map(|&place| is_source(place).then_some(0)).collect();
    for (from, &start) in places.iter().enumerate().cycle().take(places.len().pow(2)) {
        for (to, _) in places.iter().enumerate().filter(|(_, &end)| can_step(start, end)) {
            distances[to] = distances[from].map(|d| d + 1).into_iter().chain(distances[to]).min();
        }
    }
    distances
}

fn steps_between(a: Pos, b: Pos) -> usize {
    a.row.abs_diff(b.row) + a.col.abs_diff(b.col)
}

#[test]
fn a_rule_about_two_cells_gives_distances_and_regions() {
    for (grid, _) in random_grids().take(100) {
        let places = Vec::from_iter(grid.shape().positions());
        let naive = |source: Pos, rule: fn(&u8, &u8) -> bool| {
            naive_distances(
                &places,
                |pos| pos == source,
                |a, b| steps_between(a, b) == 1 && rule(&grid[a], &grid[b]),
            )
        };
        let is_climbable = |from: &u8, to: &u8| to.saturating_sub(*from) < 60;
        let distances = grid.distances_by([places[0]], &Dir::SIDES, is_climbable);
        assert!(distances.values().eq(&naive(places[0], is_climbable)), "{grid:#}");

        let is_near = |a: &u8, b: &u8| a.abs_diff(*b) < 70;
        let mut regions = grid.components_by(&Dir::SIDES, is_near);
        assert_eq!(regions.concat().len(), places.len());
        for region in &mut regions {
            let reached = places.iter().zip(naive(region[0], is_near)).filter(|(_, d)| d.is_some());
            region.sort();
            assert!(reached.map(|(pos, _)| pos).eq(&*region), "{grid:#}");
        }
    }
}

#[test]
fn a_box_is_read_by_layers_and_searched_through_faces() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..100 {
        let [layers, rows, cols] = [0; 3].map(|_| rng.usize(1..4));
        let cells: Vec<u8> = (0..layers * rows * cols).map(|_| rng.u8(..5)).collect();
        let text = Vec::from_iter(cells.iter().map(u8::to_string)).join(" ");
        let input = &mut scan::Input::new(text.as_bytes());
        let pile = Grid3::<u8>::read(input, layers, Shape::new(rows, cols)).unwrap();
        let place = |nth: usize| (nth / (rows * cols), Pos::new(nth / cols % rows, nth % cols));
        let can_step = |from: usize, to: usize| {
            let a = place(from);
            let b = place(to);
            a.0.abs_diff(b.0) + steps_between(a.1, b.1) == 1 && cells[to] != 0
        };
        let expected =
            naive_distances(&Vec::from_iter(0..cells.len()), |nth| cells[nth] == 1, can_step);
        let distances = pile.distances(pile.positions_of(1), |&cell| cell != 0);
        assert!(distances.iter().eq((0..).map(place).zip(&expected)), "{pile:?}");
    }
}

#[test]
fn rings_make_a_spiral_and_values_go_round_them() {
    for (grid, _) in random_grids() {
        let shape = grid.shape();
        let mut dir = Dir::Right;
        let mut spiral = vec![Pos::new(0, 0)];
        while spiral.len() < shape.cell_count() {
            match shape.step(spiral[spiral.len() - 1], dir).filter(|next| !spiral.contains(next)) {
                Some(next) => spiral.push(next),
                None => dir = dir.turn_right(),
            }
        }
        assert_eq!(Vec::from_iter(shape.rings().flatten()), spiral);

        let edge = grid::ring(Pos::new(0, 0), shape.last());
        let mut expected = grid.clone();
        for steps in 0..20 {
            let mut shifted = grid.clone();
            shifted.shift_along(&edge, steps);
            assert_eq!(shifted, expected);
            shifted.shift_along(&edge, -steps);
            assert_eq!(shifted, grid);
            let before = expected.clone();
            (0..edge.len())
                .for_each(|nth| expected[edge[(nth + 1) % edge.len()]] = before[edge[nth]]);
        }
    }
}

#[test]
fn a_place_plus_an_offset_is_that_far_on() {
    let board = Shape::new(9, 9);
    let corner = Pos::new(2, 5);
    for offset in Shape::new(3, 4).positions() {
        let expected = board.offset(corner, (offset.row as isize, offset.col as isize)).unwrap();
        assert_eq!([corner + offset, corner + (offset.row, offset.col)], [expected; 2]);
    }
}

#[test]
fn prefix_sums_add_up_every_rectangle() {
    for (grid, rows) in random_grids() {
        let sums = PrefixSums::<u32>::new(&grid);
        for first in grid.shape().positions() {
            for last in
                grid.shape().positions().filter(|p| p.row >= first.row && p.col >= first.col)
            {
                let cells =
                    rows[first.row..=last.row].iter().flat_map(|row| &row[first.col..=last.col]);
                assert_eq!(
                    sums.sum(first, last),
                    cells.map(|&cell| u32::from(cell)).sum(),
                    "{rows:?}"
                );
            }
        }
    }
}

#[test]
fn choices_are_the_subsets_of_that_size_in_order() {
    for (size, count) in (0..8).flat_map(|size| (0..10).map(move |count| (size, count))) {
        let items: Vec<u32> = (0..size).collect();
        let subset = |bits: u32| {
            items.iter().copied().filter(|item| bits >> item & 1 == 1).collect::<Vec<_>>()
        };
        let mut expected: Vec<_> =
            (0..1 << size).map(subset).filter(|subset| subset.len() == count).collect();
        expected.sort();
        assert_eq!(choices(&items, count).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn jumps_and_layers_stay_in_range() {
    let shape = Shape::new(4, 5);
    for pos in shape.positions() {
        let is_leap = |other: &Pos| other.row.abs_diff(pos.row) * other.col.abs_diff(pos.col) == 2;
        assert!(shape.jumps(pos, &KNIGHT).eq(shape.positions().filter(is_leap)), "{pos}");
        assert!(beside(pos.row, 4).eq((0..4).filter(|&row| pos.row.abs_diff(row) == 1)));
    }
}

#[test]
fn a_board_is_read_with_its_size_stated_once() {
    let input = &mut scan::Input::new(&b"2 3\n.#.\n#..\n1 2 3\n4 5 6\n2 3 0 1"[..]);
    let shape: Shape = input.get().unwrap();
    assert_eq!(Grid::read_chars(input, shape, ".#").unwrap().to_string(), ".#.\n#..");
    let numbers = Grid::<u8>::read(input, shape).unwrap();
    assert_eq!(format!("{numbers}/{}", numbers.spaced()), "123\n456/1 2 3\n4 5 6");
    assert_eq!(
        [Pos::read_one_based(input).unwrap(), Pos::read(input).unwrap()],
        [shape.last(), Pos::new(0, 1)]
    );
}

/// A random directed graph, with distances by relaxing every edge until nothing changes.
#[derive(Debug)]
struct Graph {
    edges: Vec<(usize, usize, u64)>,
    sources: Vec<usize>,
    distances: Vec<Option<u64>>,
}

const NODES: usize = 12;

impl Graph {
    fn random(rng: &mut Rng, costs: std::ops::Range<u64>) -> Graph {
        let edges: Vec<_> = (0..rng.usize(..30))
            .map(|_| (rng.usize(..NODES), rng.usize(..NODES), rng.u64(costs.clone())))
            .collect();
        let sources: Vec<usize> = (0..rng.usize(..4)).map(|_| rng.usize(..NODES)).collect();
        let mut distances: Vec<_> =
            (0..NODES).map(|node| sources.contains(&node).then_some(0)).collect();
        for &(from, to, cost) in edges.iter().cycle().take(NODES * edges.len()) {
            distances[to] =
                distances[from].map(|d: u64| d + cost).into_iter().chain(distances[to]).min();
        }
        Graph { edges, sources, distances }
    }

    fn moves(&self, node: usize) -> impl Iterator<Item = (usize, u64)> + '_ {
        self.edges.iter().filter(move |edge| edge.0 == node).map(|&(_, to, cost)| (to, cost))
    }

    /// `states` lists the search's state for each node.
    fn check<S: Listed, D: Copy + Ord + Into<u64>>(
        &self,
        found: Found<S, D>,
        states: &[S::State],
        goal: usize,
    ) where
        S::State: PartialEq,
    {
        let nearest = self.distances[goal..].iter().flatten().min().copied();
        assert_eq!(found.goal_distance().map(D::into), nearest, "{self:?}");
        let listed = |state| found.reached().find(|(other, _)| other == state).map(|(_, d)| d);
        assert!(
            states.iter().all(|state| listed(state) == found.distance(state.clone())),
            "{self:?}"
        );
        let is_settled = |node: &usize| {
            nearest.is_none() || self.distances[*node].is_some_and(|d| Some(d) < nearest)
        };
        for node in (0..NODES).filter(is_settled) {
            assert_eq!(
                found.distance(states[node].clone()).map(D::into),
                self.distances[node],
                "{self:?}"
            );
            let Some(path) = found.path_to(states[node].clone()) else { continue };
            let path: Vec<usize> =
                path.iter().map(|state| states.iter().position(|s| s == state).unwrap()).collect();
            let named = |state: &S::State| {
                let from = states.iter().position(|other| other == state).unwrap();
                self.moves(from).map(|(to, _)| (to, states[to].clone()))
            };
            assert_eq!(found.moves_to(states[node].clone(), named).unwrap(), path[1..]);
            let cost =
                |pair: &[usize]| self.moves(pair[0]).filter(|m| m.0 == pair[1]).map(|m| m.1).min();
            assert!(self.sources.contains(&path[0]) && path.ends_with(&[node]), "{self:?}");
            assert_eq!(
                path.windows(2).map(cost).sum::<Option<u64>>(),
                self.distances[node],
                "{self:?}"
            );
        }
    }
}

fn check_searches<S: Listed + Clone>(all: S, state_of: impl Fn(usize) -> S::State)
where
    S::State: PartialEq,
{
    let states: Vec<S::State> = (0..NODES).map(&state_of).collect();
    let node_of = |state: &S::State| states.iter().position(|other| other == state).unwrap();
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let goal = rng.usize(9..=NODES);
        let search = |graph: &Graph| {
            let sources = graph.sources.iter().map(|&node| state_of(node));
            Search::new(all.clone(), sources).with_paths().until(|state| node_of(state) >= goal)
        };
        let [unit, bits, any] = [1..2, 0..2, 0..50].map(|costs| Graph::random(&mut rng, costs));
        let found = search(&unit)
            .bfs(|s, steps| unit.moves(node_of(&s)).for_each(|m| steps.to(state_of(m.0))));
        unit.check(found, &states, goal);
        let found = search(&bits).zero_one_bfs(|s, costs| {
            bits.moves(node_of(&s)).for_each(|m| costs.to_with(state_of(m.0), m.1 == 1))
        });
        bits.check(found, &states, goal);
        let found = search(&any).dijkstra(|s, costs| {
            any.moves(node_of(&s)).for_each(|m| costs.to_with(state_of(m.0), m.1 as i32))
        });
        any.check(found, &states, goal);
    }
}

#[test]
fn each_search_finds_shortest_paths_over_each_kind_of_state() {
    check_searches(NODES, |node| node);
    check_searches((Shape::new(2, 3), 2), |node| (Pos::new(node / 6, node % 3), node / 3 % 2));
    check_searches((2, 3, 2), |node| (node % 2, node / 2 % 3, node / 6));
    check_searches(Sparse::default(), |node| node.to_string());
}

#[test]
fn a_distance_past_the_largest_is_no_way_and_does_not_wrap_round() {
    fn distances<S: States<State = usize>>(states: S) -> [Option<u64>; 4] {
        let costs = [5, u64::MAX, 1];
        let found = Search::new(states, [0]).dijkstra(|node, next| {
            costs.get(node).into_iter().for_each(|&cost| next.to(node + 1, cost))
        });
        [0, 1, 2, 3].map(|node| found.distance(node))
    }
    assert_eq!([distances(4), distances(Sparse::default())], [[Some(0), Some(5), None, None]; 2]);
}

#[test]
fn no_way_is_minus_one() {
    assert_eq!(
        [or_minus_one(None::<u32>), or_minus_one(Some(u32::MAX)), or_minus_one(Some(5_u64))],
        [-1, (1 << 32) - 1, 5]
    );
}

#[rstest::rstest]
#[should_panic(expected = "7 is not below 2")]
#[case((Pos::new(0, 0), 7), 1)]
#[should_panic(expected = "(3, 0) is off the board")]
#[case((Pos::new(3, 0), 0), 1)]
#[should_panic(expected = "cost is negative")]
#[case((Pos::new(0, 0), 1), -1)]
fn a_bad_move_says_what_is_wrong(#[case] state: (Pos, usize), #[case] cost: i32) {
    Search::new((Shape::new(3, 3), 2), [(Pos::new(0, 0), 0)])
        .dijkstra(|_, costs| costs.to_with(state, cost));
}
