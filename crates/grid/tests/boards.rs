//! Shapes, grids and searches, each against a naive twin or a worked example.

use grid::{CellSet, Dir, Gallery, Grid, Pos, Shape};
use rstest::rstest;

#[rstest]
#[case(5, 7, Pos::new(1, 2))]
#[case(9, 44, Pos::new(4, 8))]
#[case(1, 3, Pos::new(3, 0))]
fn an_index_is_a_position(#[case] cols: usize, #[case] index: usize, #[case] pos: Pos) {
    let shape = Shape::new(5, cols);
    assert_eq!((shape.pos(index), shape.index(pos)), (pos, index));
}

#[test]
#[should_panic(expected = "off the board")]
fn a_column_past_the_edge_is_not_the_next_row() {
    Shape::new(3, 3).index(Pos::new(0, 3));
}

#[test]
#[should_panic(expected = "(2, 1) is off the board: Shape { rows: 2, cols: 3 }")]
fn a_bad_index_shows_position_and_shape() {
    Grid::filled(Shape::new(2, 3), 0)[Pos::new(2, 1)] = 1;
}

#[test]
fn a_row_is_a_slice() {
    let mut grid = Grid::new(Shape::new(2, 3), 1..=6);
    grid[1][0] = 0;
    assert_eq!(grid[1], [0, 5, 6]);
    assert!(grid.values().eq(&[1, 2, 3, 0, 5, 6]));
}

#[test]
fn neighbours_are_the_cells_at_distance_one() {
    for shape in [Shape::new(1, 1), Shape::new(1, 4), Shape::new(4, 1), Shape::new(3, 5)] {
        for pos in shape.positions() {
            let gaps = |other: &Pos| (pos.row.abs_diff(other.row), pos.col.abs_diff(other.col));
            let sorted = |dirs| {
                let mut cells: Vec<_> = shape.neighbours(pos, dirs).collect();
                cells.sort();
                cells
            };
            let sides = shape.positions().filter(|p| matches!(gaps(p), (0, 1) | (1, 0)));
            let all = shape.positions().filter(|p| matches!(gaps(p), (0 | 1, 1) | (1, 0)));
            assert_eq!(sorted(&Dir::SIDES), sides.collect::<Vec<_>>());
            assert_eq!(sorted(&Dir::ALL), all.collect::<Vec<_>>());
        }
    }
}

#[test]
fn opposite_directions_cancel() {
    for dir in Dir::ALL {
        let (rows, cols) = dir.delta();
        assert_eq!(dir.opposite().delta(), (-rows, -cols));
    }
}

#[test]
fn a_grid_is_read_and_printed() {
    let digits: Grid<u8> = "123\r\n456\r\n".parse().unwrap();
    assert_eq!(digits[Pos::new(1, 0)], 4);
    assert_eq!(format!("{digits}|{digits:#}"), "123\n456|1 2 3\n4 5 6");
    assert_eq!("".parse::<Grid<char>>().unwrap().shape(), Shape::new(0, 0));
}

#[rstest]
#[case("12\n3", "line 2, column 2: expected 2 cells as in the first row, found 1")]
#[case("12\n345", "line 2, column 3: expected 2 cells as in the first row, found 3")]
#[case("12\n3가", "line 2, column 2: '가' is no u8")]
fn bad_text_names_its_place(#[case] text: &str, #[case] message: &str) {
    assert_eq!(text.parse::<Grid<u8>>().unwrap_err().to_string(), message);
}

/// Bellman-Ford: no queue to get wrong.
fn relaxed(open: &Grid<bool>, sources: &[Pos], dirs: &[Dir]) -> Grid<Option<u32>> {
    let shape = open.shape();
    let mut best = Grid::new(shape, shape.positions().map(|p| sources.contains(&p).then_some(0)));
    for _ in 0..shape.cell_count() {
        for pos in open.positions_of(true) {
            let offers = shape.neighbours(pos, dirs).filter_map(|p| best[p]).map(|d| d + 1);
            best[pos] = offers.chain(best[pos]).min();
        }
    }
    best
}

#[test]
fn searches_agree_with_relaxation() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let shape = Shape::new(rng.usize(1..7), rng.usize(1..7));
        let open = Grid::new(shape, shape.positions().map(|_| rng.u8(..3) > 0));
        let dirs: &[Dir] = if rng.bool() { &Dir::SIDES } else { &Dir::ALL };
        let sources: Vec<_> = shape.positions().filter(|_| rng.u8(..8) == 0).collect();
        let distances = open.distances(sources.clone(), dirs, |&cell| cell);
        assert_eq!(distances, relaxed(&open, &sources, dirs), "from {sources:?} on\n{open:#}");

        let regions = open.components(dirs, |&cell| cell);
        assert_eq!(regions.concat().len(), open.positions_of(true).count(), "\n{open:#}");
        for mut region in regions {
            let reached = relaxed(&open, &region[..1], dirs).map(Option::is_some);
            region.sort();
            assert_eq!(region, reached.positions_of(true).collect::<Vec<_>>(), "\n{open:#}");
        }
    }
}

#[rstest]
#[case(0, false, "one\nab\n\ntwo\nab\n\n")]
#[case(8, false, "one\nab\n\ntwo\nab\n\n")]
#[case(9, true, "one   two\na\x1b[1;33mb\x1b[0m    a\x1b[1;33mb\x1b[0m\n\n")]
fn frames_share_a_band_when_they_fit(#[case] width: usize, #[case] on: bool, #[case] text: &str) {
    let frames =
        ["one", "two"].map(|name| (name.into(), "ab".parse().unwrap(), CellSet::single(1)));
    let mut out = Vec::new();
    Gallery::new(width, on).draw(&mut out, &frames).unwrap();
    assert_eq!(String::from_utf8(out).unwrap(), text);
}

#[test]
fn debug_draws_a_line_a_row() {
    let numbers = Grid::new(Shape::new(2, 2), [1, -20, 300, 4]);
    assert_eq!(format!("{numbers:#?}"), "Grid 2x2\n    1 -20\n  300   4");
    let steps = Grid::new(Shape::new(1, 2), [Some(0.25), None]);
    assert_eq!(format!("{steps:#.3?}"), "Grid 1x2\n  Some(0.250)        None");
    assert_eq!(format!("{:?}", Grid::filled(Shape::new(3, 0), 0)), "Grid 3x0");
}

#[test]
fn a_box_of_characters_is_read_and_drawn() {
    let input = || scan::Input::new("S.\n\n#E\n".as_bytes());
    let shape = Shape::new(1, 2);
    let tower = grid::Grid3::read_chars(&mut input(), 2, shape, "S.#E").unwrap();
    let drawn = "Grid3\nlayer 0: Grid 1x2\n  'S' '.'\nlayer 1: Grid 1x2\n  '#' 'E'";
    assert_eq!(format!("{tower:#?}"), drawn);
    let error = grid::Grid3::<char>::read(&mut input(), 2, shape).unwrap_err();
    assert!(error.to_string().contains("`read_chars`"), "{error}");
}
