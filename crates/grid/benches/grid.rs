use criterion::{criterion_group, criterion_main, Criterion};
use grid::{Dir, Grid, Layout, Pos, Search, Shape};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hint::black_box;

const SIDE: usize = 1000;

fn by_hand(open: &[Vec<bool>]) -> Vec<Vec<i32>> {
    let mut distances = vec![vec![-1; SIDE]; SIDE];
    distances[0][0] = 0;
    let mut queue = VecDeque::from([(0usize, 0usize)]);
    while let Some((row, col)) = queue.pop_front() {
        let above = row.wrapping_sub(1);
        let before = col.wrapping_sub(1);
        for (r, c) in [(above, col), (row, col + 1), (row + 1, col), (row, before)] {
            if r < SIDE && c < SIDE && distances[r][c] < 0 && open[r][c] {
                distances[r][c] = distances[row][col] + 1;
                queue.push_back((r, c));
            }
        }
    }
    distances
}

/// The least cost to each cell, where entering a cell costs what it holds.
macro_rules! weighted_by_hand {
    ($costs:expr, $queue:ident, $pop:expr, $push:expr) => {{
        let mut distances = vec![vec![u64::MAX; SIDE]; SIDE];
        distances[0][0] = 0;
        $push(&mut $queue, 0, (0u64, 0usize, 0usize));
        while let Some((distance, row, col)) = $pop(&mut $queue) {
            let (distance, row, col): (u64, usize, usize) = (distance, row, col);
            if distance > distances[row][col] {
                continue;
            }
            let above = row.wrapping_sub(1);
            let before = col.wrapping_sub(1);
            for (r, c) in [(above, col), (row, col + 1), (row + 1, col), (row, before)] {
                if r < SIDE && c < SIDE && distance + u64::from($costs[r][c]) < distances[r][c] {
                    distances[r][c] = distance + u64::from($costs[r][c]);
                    $push(&mut $queue, $costs[r][c], (distances[r][c], r, c));
                }
            }
        }
        distances[SIDE - 1][SIDE - 1]
    }};
}

type Entry = (u64, usize, usize);

fn zero_one_by_hand(costs: &[Vec<u8>]) -> u64 {
    let push = |queue: &mut VecDeque<Entry>, cost, entry| match cost {
        0 => queue.push_front(entry),
        _ => queue.push_back(entry),
    };
    let mut queue = VecDeque::new();
    weighted_by_hand!(costs, queue, VecDeque::pop_front, push)
}

fn dijkstra_by_hand(costs: &[Vec<u8>]) -> u64 {
    let push = |queue: &mut BinaryHeap<Reverse<Entry>>, _, entry| queue.push(Reverse(entry));
    let pop = |queue: &mut BinaryHeap<Reverse<Entry>>| queue.pop().map(|entry| entry.0);
    let mut queue = BinaryHeap::new();
    weighted_by_hand!(costs, queue, pop, push)
}

fn weighted(criterion: &mut Criterion) {
    let mut rng = fastrand::Rng::with_seed(1);
    let shape = black_box(Shape::new(SIDE, SIDE));
    let [bits, digits] = [2, 10].map(|bound| Grid::from_fn(shape, |_| rng.u8(..bound)));
    let [bit_rows, digit_rows] =
        [&bits, &digits].map(|grid| grid.rows().map(Vec::from).collect::<Vec<_>>());
    let zero_one = || {
        let found = Search::new(shape, [Pos::new(0, 0)]).zero_one_bfs(|pos, costs| {
            shape.neighbours(pos, &Dir::SIDES).for_each(|next| {
                costs.to(next, bits[next].into());
            });
        });
        u64::from(found.distance(shape.last()).unwrap())
    };
    let dijkstra = || {
        let found = Search::new(shape, [Pos::new(0, 0)]).dijkstra(|pos, costs| {
            shape.neighbours(pos, &Dir::SIDES).for_each(|next| {
                costs.to(next, digits[next].into());
            });
        });
        found.distance(shape.last()).unwrap()
    };
    assert_eq!(
        [zero_one(), dijkstra()],
        [zero_one_by_hand(&bit_rows), dijkstra_by_hand(&digit_rows)]
    );
    criterion
        .benchmark_group("0-1 BFS")
        .bench_function("grid", |b| b.iter(zero_one))
        .bench_function("by hand", |b| b.iter(|| zero_one_by_hand(black_box(&bit_rows))));
    criterion
        .benchmark_group("Dijkstra")
        .bench_function("grid", |b| b.iter(dijkstra))
        .bench_function("by hand", |b| b.iter(|| dijkstra_by_hand(black_box(&digit_rows))));
}

fn benches(criterion: &mut Criterion) {
    let mut rng = fastrand::Rng::with_seed(1);
    let rows: Vec<Vec<bool>> =
        (0..SIDE).map(|row| (0..SIDE).map(|_| row == 0 || rng.u8(..5) > 0).collect()).collect();
    let maze = Grid::new(Shape::new(SIDE, SIDE), rows.concat());
    criterion
        .benchmark_group("maze")
        .bench_function("Search::bfs", |b| {
            b.iter(|| {
                Search::new(maze.shape(), [Pos::new(0, 0)]).bfs(|pos, steps| {
                    maze.shape().neighbours(pos, &Dir::SIDES).for_each(|next| {
                        if maze[next] {
                            steps.to(next);
                        }
                    });
                })
            })
        })
        .bench_function("Search::bfs with for", |b| {
            b.iter(|| {
                Search::new(maze.shape(), [Pos::new(0, 0)]).bfs(|pos, steps| {
                    for next in maze.shape().neighbours(pos, &Dir::SIDES) {
                        if maze[next] {
                            steps.to(next);
                        }
                    }
                })
            })
        })
        .bench_function("distances", |b| {
            b.iter(|| maze.distances([Pos::new(0, 0)], &Dir::SIDES, |&open| open))
        })
        .bench_function("by hand", |b| b.iter(|| by_hand(black_box(&rows))));

    let layout = Layout::new(Shape::new(4, 4));
    let is_group = |bits: &u32| {
        let cells = || Grid::new(layout.shape(), (0..16).map(|cell| bits >> cell & 1 == 1));
        bits.count_ones() == 7 && cells().components(&Dir::SIDES, |&chosen| chosen).len() == 1
    };
    criterion
        .benchmark_group("7 of 4x4")
        .bench_function("grid", |b| b.iter(|| black_box(layout).connected_subsets(7).count()))
        .bench_function("choose and test", |b| b.iter(|| (0..1 << 16).filter(is_group).count()));
}

criterion_group!(all, benches, weighted);
criterion_main!(all);
