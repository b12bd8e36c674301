use grid::{CellSet, Dir, Grid, Layout, Shape};
use rstest::rstest;
use std::collections::BTreeSet;

#[test]
fn operators_match_those_of_a_tree_set() {
    let mut rng = fastrand::Rng::with_seed(2);
    let tree = |set: CellSet| (0..70).filter(|&i| set.contains(i)).collect::<BTreeSet<_>>();
    for _ in 0..100 {
        let [a, b] = [(); 2].map(|()| CellSet::from_bits(rng.u64(..)));
        assert_eq!(tree(a & b), &tree(a) & &tree(b));
        assert_eq!(tree(a | b), &tree(a) | &tree(b));
        assert_eq!(tree(a ^ b), &tree(a) ^ &tree(b));
        assert_eq!(tree(a - b), &tree(a) - &tree(b));
        assert!(a.iter().eq(tree(a)) && a.len() == tree(a).len(), "{a:?}");
    }
}

#[test]
fn a_shift_steps_every_cell_on_every_shape() {
    let mut rng = fastrand::Rng::with_seed(3);
    for shape in (1..=64).flat_map(|rows| (1..=64 / rows).map(move |cols| Shape::new(rows, cols))) {
        let layout = Layout::new(shape);
        for set in [layout.all(), CellSet::from_bits(rng.u64(..)) & layout.all()] {
            for dir in Dir::ALL {
                let stepped = set.iter().filter_map(|cell| shape.step(shape.pos(cell), dir));
                let expected: CellSet = stepped.map(|pos| shape.index(pos)).collect();
                assert_eq!(layout.shift(set, dir), expected, "{set:?} {dir:?} on {shape:?}");
            }
        }
    }
}

fn count_in_square(side: usize, size: usize) -> usize {
    Layout::new(Shape::new(side, side)).connected_subsets(size).count()
}

#[test]
fn n_cells_of_a_square_match_oeis_a272435() {
    let counts: Vec<_> = (1..=7).map(|n| count_in_square(n, n)).collect();
    assert_eq!(counts, [1, 4, 22, 113, 571, 2816, 13616]);
}

#[test]
fn all_subsets_of_a_square_match_oeis_a059525() {
    let total = |n| (1..=n * n).map(|size| count_in_square(n, size)).sum::<usize>();
    assert_eq!([1, 2, 3, 4, 5].map(total), [1, 13, 218, 11506, 2301877]);
}

#[test]
fn subsets_are_those_with_one_component() {
    let shape = Shape::new(3, 4);
    let is_connected = |set: &CellSet| {
        let cells = Grid::new(shape, (0..12).map(|cell| set.contains(cell)));
        cells.components(&Dir::SIDES, |&chosen| chosen).len() == 1
    };
    let mut listed: Vec<_> =
        (0..14).flat_map(|n| Layout::new(shape).connected_subsets(n)).collect();
    listed.sort();
    assert_eq!(
        listed,
        (0..1 << 12).map(CellSet::from_bits).filter(is_connected).collect::<Vec<_>>()
    );
}

#[rstest]
#[case(0, 0)]
#[case(64, 1)]
#[case(65, 0)]
fn extreme_sizes_fit_a_full_word(#[case] size: usize, #[case] count: usize) {
    assert_eq!(Layout::new(Shape::new(1, 64)).connected_subsets(size).count(), count);
}
