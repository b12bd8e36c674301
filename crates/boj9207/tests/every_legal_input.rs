//! The solver against a table of all positions of up to 8 pegs, built without it or `grid`.

use boj9207::{Board, Solver};
use grid::{CellSet, Layout, Shape};

/// The sets of `count` holes out of 33, in rising order as numbers.
fn sets_of(count: usize) -> impl Iterator<Item = u64> {
    let next = |&set: &u64| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << count) - 1), next).take_while(|&set| set < 1 << 33)
}

#[test]
#[ignore = "19,548,046 positions: run in release"]
fn every_legal_input() {
    let is_hole = |&(row, col): &(i32, i32)| (1..4).contains(&row) || (3..6).contains(&col);
    let holes: Vec<_> = (0..45).map(|cell| (cell / 9, cell % 9)).filter(is_hole).collect();
    let bit = |row, col| holes.iter().position(|&hole| hole == (row, col)).map(|nth| 1u64 << nth);
    let mut jumps = Vec::new();
    for (from, &(row, col)) in holes.iter().enumerate() {
        for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let ends = bit(row + down, col + right).zip(bit(row + 2 * down, col + 2 * right));
            jumps.extend(ends.map(|(over, to)| (1 << from | over, to)));
        }
    }
    let on_board = |set: u64| -> CellSet {
        let cells = CellSet::from_bits(set).iter().map(|nth| holes[nth].0 * 9 + holes[nth].1);
        cells.map(|cell| cell as usize).collect()
    };
    let layout = Layout::new(Shape::new(5, 9));
    let all = on_board((1 << 33) - 1);

    let mut solver = Solver::default();
    let mut positions = 0;
    let mut sum = 0;
    let mut solvable = Vec::new();
    let (mut smaller, mut smaller_fewest): (Vec<u64>, Vec<u8>) = Default::default();
    for count in 0..=8 {
        let sets: Vec<u64> = sets_of(count).collect();
        let fewest_from = |&set: &u64| {
            let legal = jumps.iter().filter(|&&(taken, to)| set & (taken | to) == taken);
            let after =
                legal.map(|(taken, to)| smaller.binary_search(&(set ^ taken ^ to)).unwrap());
            after.map(|rank| smaller_fewest[rank]).min().unwrap_or(count as u8)
        };
        let fewest: Vec<u8> = sets.iter().map(fewest_from).collect();
        for (&set, &left) in sets.iter().zip(&fewest) {
            let board = Board::new(layout, all, on_board(set));
            let left = usize::from(left);
            let outcome = solver.solve(board).unwrap();
            assert_eq!((outcome.pegs_left, outcome.moves), (left, count - left), "{board:?}");
            positions += 1;
            sum += left;
        }
        solvable.push(fewest.iter().filter(|&&left| left == 1).count());
        smaller = sets;
        smaller_fewest = fewest;
    }
    assert_eq!((positions, sum), (19_548_046, 89_355_287));
    assert_eq!(solvable, [0, 33, 52, 172, 748, 3_398, 14_658, 59_676, 223_666]);
}
