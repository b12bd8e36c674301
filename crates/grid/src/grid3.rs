//! A three-dimensional box, as a pile of boards.

use crate::{beside, Dir, Grid, Pos, Search, Shape};
use scan::{Input, Result, Token};
use std::fmt;
use std::ops::{Index, IndexMut};

/// A value for each cell of a box. A place is `(layer, pos)`; indexing is O(1) and panics outside.
///
/// ```
/// use grid::{Grid3, Pos, Shape};
///
/// let mut input = scan::Input::new("1 0  0 0".as_bytes());
/// let crates = Grid3::<u8>::read(&mut input, 2, Shape::new(1, 2))?;
/// let days = crates.distances(crates.positions_of(1), |_| true);
/// assert_eq!(days[(1, Pos::new(0, 1))], Some(2));
/// # Ok::<(), scan::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid3<T> {
    shape: Shape,
    layers: Vec<Grid<T>>,
}

impl<T> Grid3<T> {
    /// Panics unless all layers have one shape.
    #[track_caller]
    pub fn new(layers: impl IntoIterator<Item = Grid<T>>) -> Grid3<T> {
        let layers = Vec::from_iter(layers);
        let shape = layers.first().map_or(Shape::new(0, 0), Grid::shape);
        assert!(
            layers.iter().all(|layer| layer.shape() == shape),
            "each layer must have {shape:?}"
        );
        Grid3 { shape, layers }
    }

    /// A token for each cell, layer after layer. For rows such as `#.#`, take [`Grid3::read_chars`].
    pub fn read(input: &mut Input, layers: usize, shape: Shape) -> Result<Grid3<T>>
    where
        T: Token,
    {
        (0..layers).map(|_| Grid::read(input, shape)).collect::<Result<Vec<_>>>().map(Grid3::new)
    }

    /// The number of layers and the shape of each. A [`Search`] takes this as its states.
    pub fn shape(&self) -> (usize, Shape) {
        (self.layers.len(), self.shape)
    }

    /// Every cell with its place, layer after layer.
    pub fn iter(&self) -> impl Iterator<Item = ((usize, Pos), &T)> {
        let layers = self.layers.iter().enumerate();
        layers.flat_map(|(layer, board)| board.iter().map(move |(pos, cell)| ((layer, pos), cell)))
    }

    /// The places that hold `value`, in that order.
    pub fn positions_of(&self, value: T) -> impl Iterator<Item = (usize, Pos)> + '_
    where
        T: PartialEq,
    {
        self.iter().filter_map(move |(place, cell)| (*cell == value).then_some(place))
    }

    /// The places, at most six, that share a face with this one. O(1).
    #[inline]
    pub fn neighbours(&self, (layer, pos): (usize, Pos)) -> impl Iterator<Item = (usize, Pos)> {
        let level = self.shape.neighbours(pos, &Dir::SIDES).map(move |next| (layer, next));
        level.chain(beside(layer, self.layers.len()).map(move |next| (next, pos)))
    }

    /// As [`Grid::distances`], through the faces. O(cells).
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = (usize, Pos)>,
        mut is_open: impl FnMut(&T) -> bool,
    ) -> Grid3<Option<u32>> {
        let found = Search::new(self.shape(), sources).bfs(|place, steps| {
            self.neighbours(place)
                .filter(|&next| is_open(&self[next]))
                .for_each(|next| steps.to(next));
        });
        let board = |layer| Grid::from_fn(self.shape, |pos| found.distance((layer, pos)));
        Grid3::new((0..self.layers.len()).map(board))
    }
}

impl Grid3<char> {
    /// Each layer as [`Grid::read_chars`] reads it. Blank lines may stand between them.
    pub fn read_chars(
        input: &mut Input,
        layers: usize,
        shape: Shape,
        alphabet: &str,
    ) -> Result<Grid3<char>> {
        let boards = (0..layers).map(|_| Grid::read_chars(input, shape, alphabet));
        boards.collect::<Result<Vec<_>>>().map(Grid3::new)
    }
}

/// Draws each layer as a [`Grid`] does.
impl<T: fmt::Debug> fmt::Debug for Grid3<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Grid3")?;
        for (layer, board) in self.layers.iter().enumerate() {
            write!(f, "\nlayer {layer}: ")?;
            fmt::Debug::fmt(board, f)?;
        }
        Ok(())
    }
}

impl<T> Index<(usize, Pos)> for Grid3<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, (layer, pos): (usize, Pos)) -> &T {
        &self.layers[layer][pos]
    }
}

impl<T> IndexMut<(usize, Pos)> for Grid3<T> {
    #[track_caller]
    fn index_mut(&mut self, (layer, pos): (usize, Pos)) -> &mut T {
        &mut self.layers[layer][pos]
    }
}
