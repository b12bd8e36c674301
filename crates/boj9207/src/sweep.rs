//! Finds every reachable position of a board of up to 34 holes, 64 positions to a word.
//!
//! A bit for each position of 33 holes would take 1 GiB. But the parity class never changes, so
//! four cells follow from the others and 2^29 bits, 64 MiB, are enough. Each hole gets a role:
//!
//! ```text
//! 23 outer cells    say which word
//!  6 inner cells    say which bit of it
//!  4 implied cells  are not stored
//! ```
//!
//! A given jump changes the same cells wherever it is legal. So it takes all the positions of one
//! word to one other word, each the same distance along: mask, rotate, OR. A word that gains a bit
//! is marked, and the sweep goes over the marked words until none is left.
//!
//! In small: the row `A x y`, where the outer cell `A` says which word and `x y` which of four bits.
//! Take the jump of `A` over `x` into `y`:
//!
//! ```text
//! x y of each bit     oo  o.  .o  ..
//! word A = o           1   1   0   1     ooo, oo. and o.. have been reached
//! mask                 0   1   0   0     the jump needs a peg on x and none on y
//! masked               0   1   0   0     so only oo. can make it
//! rotated              0   0   1   0     x y turn from o. into .o
//! word A = .          |=   that row      A has left: ..o is reached, and this word is marked
//! ```

use crate::board::{Board, Rules};
use crate::parity;
use grid::CellSet;

const INNER: usize = 6;
/// 2^24 words are 128 MiB.
const MOST_OUTER: usize = 24;

/// The longest game, or `None` if the board has too many holes. `best` is the longest known;
/// a game of `goal` jumps ends the search.
pub(crate) fn search(
    board: Board,
    best: &[CellSet],
    goal: usize,
    progress: &mut dyn FnMut(u64),
) -> Option<Vec<CellSet>> {
    let index = Index::of(board)?;
    let jumps = Jumps::of(&index);
    let mut reached = vec![0u64; 1 << index.outer.len()];
    let mut marked = vec![0u64; reached.len().div_ceil(64)];
    let (word, bit) = index.locate(board.pegs);
    reached[word] = 1 << bit;
    marked[word / 64] = 1 << (word % 64);

    let mut fewest = board.pegs.len() - best.len();
    let mut end = None;
    while fewest > board.pegs.len() - goal && marked.iter().any(|&marks| marks != 0) {
        // Downwards, since most jumps take pegs from the outer cells and so lower the word.
        for block in (0..marked.len()).rev() {
            let mut count = 0;
            while let Some(offset) = marked[block].checked_ilog2() {
                marked[block] ^= 1 << offset;
                let word = block * 64 + offset as usize;
                let positions = reached[word];
                let class = jumps.for_each_jump(word, positions, |target, arrivals| {
                    let gained = arrivals & !reached[target];
                    reached[target] |= gained;
                    marked[target / 64] |= u64::from(gained != 0) << (target % 64);
                });
                count += u64::from(positions.count_ones());
                if (word.count_ones() as usize) < fewest {
                    for bit in CellSet::from_bits(positions).iter() {
                        let pegs = unpack(word, &index.outer) | index.rest[class][bit];
                        if pegs.len() < fewest {
                            fewest = pegs.len();
                            end = Some(pegs);
                        }
                    }
                }
            }
            if count > 0 {
                progress(count);
            }
        }
    }
    let was_reached = |pegs| {
        let (word, bit) = index.locate(pegs);
        reached[word] >> bit & 1 == 1
    };
    Some(end.map_or_else(|| best.to_vec(), |end| board.game_to(end, was_reached)))
}

/// Where each position is stored.
struct Index {
    board: Board,
    outer: Vec<usize>,
    inner: Vec<usize>,
    /// The inner and implied pegs, by the class of the outer pegs and the bit.
    rest: [[CellSet; 64]; 16],
}

impl Index {
    fn of(board: Board) -> Option<Index> {
        let class = |pegs| parity::class(board.layout.shape(), pegs);
        // Central cells change most often. Kept inside a word, they fill it best.
        let shape = board.layout.shape();
        let remoteness = |&cell: &usize| -> usize {
            let here = shape.pos(cell);
            let others = board.holes.iter().map(|other| shape.pos(other));
            others
                .map(|pos| pos.row.abs_diff(here.row).pow(2) + pos.col.abs_diff(here.col).pow(2))
                .sum()
        };
        let mut holes: Vec<usize> = board.holes.iter().collect();
        holes.sort_by_key(remoteness);

        // A cell is implied if it makes a class that the implied cells before it cannot.
        let mut fillings = vec![CellSet::EMPTY];
        holes.retain(|&cell| {
            let peg = CellSet::single(cell);
            let is_stored = fillings.iter().any(|&filling| class(filling) == class(peg));
            if !is_stored {
                fillings.extend(fillings.clone().into_iter().map(|filling| filling | peg));
            }
            is_stored
        });
        let outer = holes.split_off(INNER.min(holes.len()));
        let mut rest = [[CellSet::EMPTY; 64]; 16];
        for inner in (0..1 << holes.len()).map(|bit| unpack(bit, &holes)) {
            for pegs in fillings.iter().map(|&filling| filling | inner) {
                rest[class(pegs ^ board.pegs)][pack(inner, &holes)] = pegs;
            }
        }
        (outer.len() <= MOST_OUTER).then_some(Index { board, outer, inner: holes, rest })
    }

    fn locate(&self, pegs: CellSet) -> (usize, usize) {
        (pack(pegs, &self.outer), pack(pegs, &self.inner))
    }
}

/// One jump, as it acts on words.
struct WordJump {
    /// The bits in which it is legal, by the class of the outer pegs.
    legal: [u64; 16],
    rotation: u32,
    outer_flip: usize,
}

struct Jumps {
    all: Vec<WordJump>,
    /// For each byte of a word's number: the jumps that those outer cells allow, and their class.
    /// 34 holes have fewer than 64 lines, so 128 bits hold both directions of each.
    by_byte: [[(u128, usize); 256]; MOST_OUTER / 8],
}

impl Jumps {
    fn of(index: &Index) -> Jumps {
        let outer = unpack(usize::MAX, &index.outer);
        let mut all = Vec::new();
        let mut needs = Vec::new();
        for line in Rules::of(index.board).lines() {
            for landing in line.iter().step_by(2).map(CellSet::single) {
                let before = line - landing;
                let fits = |pegs: CellSet| pegs & line == before - outer;
                let legal = index.rest.map(|rest| (0..64).filter(|&bit| fits(rest[bit])).collect());
                let distance = 64 + pack(landing, &index.inner) - pack(before, &index.inner);
                all.push(WordJump {
                    legal: legal.map(CellSet::bits),
                    rotation: distance as u32 % 64,
                    outer_flip: pack(line, &index.outer),
                });
                needs.push((line, before));
            }
        }
        let entry = |shift: usize, byte: usize| {
            let cells = unpack(255 << shift, &index.outer);
            let pegs = unpack(byte << shift, &index.outer);
            let allows = |&(line, before): &(CellSet, CellSet)| pegs & line == before & cells;
            let allowed =
                needs.iter().rev().fold(0, |set, need| set << 1 | u128::from(allows(need)));
            (allowed, parity::class(index.board.layout.shape(), pegs))
        };
        Jumps {
            all,
            by_byte: [0, 8, 16].map(|shift| std::array::from_fn(|byte| entry(shift, byte))),
        }
    }

    /// Calls `arrive` with each word that these positions jump to. Returns the class of `word`.
    #[inline]
    fn for_each_jump(
        &self,
        word: usize,
        positions: u64,
        mut arrive: impl FnMut(usize, u64),
    ) -> usize {
        let [low, middle, high] = [0, 1, 2].map(|nth| self.by_byte[nth][word >> (8 * nth) & 255]);
        let allowed = low.0 & middle.0 & high.0;
        let class = low.1 ^ middle.1 ^ high.1;
        for (first, half) in [(0, allowed as u64), (64, (allowed >> 64) as u64)] {
            for jump in CellSet::from_bits(half).iter().map(|nth| &self.all[first + nth]) {
                arrive(
                    word ^ jump.outer_flip,
                    (positions & jump.legal[class]).rotate_left(jump.rotation),
                );
            }
        }
        class
    }
}

/// A number whose bit `n` says whether `cells[n]` has a peg.
fn pack(pegs: CellSet, cells: &[usize]) -> usize {
    cells.iter().rev().fold(0, |number, &cell| number << 1 | usize::from(pegs.contains(cell)))
}

fn unpack(number: usize, cells: &[usize]) -> CellSet {
    cells
        .iter()
        .enumerate()
        .filter(|(nth, _)| number >> nth & 1 == 1)
        .map(|(_, &cell)| cell)
        .collect()
}
