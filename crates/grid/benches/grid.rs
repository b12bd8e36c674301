use criterion::{criterion_group, criterion_main, Criterion};
use grid::{Dir, Grid, Layout, Pos, Shape};
use std::collections::VecDeque;
use std::hint::black_box;

const SIDE: usize = 1000;

fn by_hand(open: &[Vec<bool>]) -> Vec<Vec<i32>> {
    let mut distances = vec![vec![-1; SIDE]; SIDE];
    distances[0][0] = 0;
    let mut queue = VecDeque::from([(0usize, 0usize)]);
    while let Some((row, col)) = queue.pop_front() {
        let (above, before) = (row.wrapping_sub(1), col.wrapping_sub(1));
        for (r, c) in [(above, col), (row, col + 1), (row + 1, col), (row, before)] {
            if r < SIDE && c < SIDE && distances[r][c] < 0 && open[r][c] {
                distances[r][c] = distances[row][col] + 1;
                queue.push_back((r, c));
            }
        }
    }
    distances
}

fn benches(criterion: &mut Criterion) {
    let mut rng = fastrand::Rng::with_seed(1);
    let rows: Vec<Vec<bool>> =
        (0..SIDE).map(|row| (0..SIDE).map(|_| row == 0 || rng.u8(..5) > 0).collect()).collect();
    let maze = Grid::new(Shape::new(SIDE, SIDE), rows.concat());
    criterion
        .benchmark_group("maze")
        .bench_function("grid", |b| {
            b.iter(|| maze.distances([Pos::new(0, 0)], &Dir::SIDES, |&open| open))
        })
        .bench_function("nested vectors", |b| b.iter(|| by_hand(black_box(&rows))));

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

criterion_group!(all, benches);
criterion_main!(all);
