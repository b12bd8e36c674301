//! The twelve starts with one hole empty. The baseline is slow, so each runs once.

use boj9207::{Board, Solver};
use grid::{CellSet, Layout, Shape};
use std::time::{Duration, Instant};

const HOLES: u64 = 0x38 | 0x7ff_ffff << 9 | 0x38 << 36;
const ACROSS: u64 = 0x10 | 0xfe << 9 | 0xfe << 18 | 0xfe << 27 | 0x10 << 36;
const DOWN: u64 = 0x38 << 9 | 0x1ff << 18 | 0x38 << 27;

/// Depth-first with a bit for each of the 2^33 positions. It stops at one peg, which parity
/// allows from all twelve starts.
fn fewest(pegs: u64, visited: &mut [u64]) -> u32 {
    let mut best = pegs.count_ones();
    for (middles, step) in [(ACROSS, 1), (DOWN, 9)] {
        for cell in CellSet::from_bits(pegs & middles & (pegs << step ^ pegs >> step)).iter() {
            let next = pegs ^ 1 << cell ^ 1 << (cell - step) ^ 1 << (cell + step);
            let index = (next >> 3 & 7 | (next >> 9 & 0x7ff_ffff) << 3 | next >> 39 << 30) as usize;
            if visited[index / 64] >> (index % 64) & 1 == 0 {
                visited[index / 64] |= 1 << (index % 64);
                best = best.min(fewest(next, visited));
                if best == 1 {
                    return 1;
                }
            }
        }
    }
    best
}

fn timed(search: impl FnOnce() -> usize) -> (usize, Duration) {
    let start = Instant::now();
    (search(), start.elapsed())
}

fn main() {
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let layout = Layout::new(Shape::new(5, 9));
    let holes = CellSet::from_bits(HOLES);
    let mut ours = Duration::ZERO;
    let mut baseline = Duration::ZERO;
    for empty in holes.iter().filter(|cell| cell / 9 <= 2 && cell % 9 <= 4) {
        let pegs = holes - CellSet::single(empty);
        let board = Board::new(layout, holes, pegs);
        let (left, fast) = timed(|| Solver::default().solve(board).unwrap().pegs_left);
        let (expected, slow) = timed(|| fewest(pegs.bits(), &mut vec![0; 1 << 27]) as usize);
        assert_eq!(left, expected);
        println!(
            "{}: {left} left, ours {fast:.2?}, baseline {slow:.2?}",
            layout.shape().pos(empty)
        );
        ours += fast;
        baseline += slow;
    }
    let ratio = baseline.as_secs_f64() / ours.as_secs_f64();
    println!("all twelve: ours {ours:.2?}, baseline {baseline:.2?}, {ratio:.1} times faster");
}
