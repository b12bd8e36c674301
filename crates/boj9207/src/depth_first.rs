//! The search for boards with few pegs.
//!
//! Many orders of the same jumps meet in one position, which needs searching only once. The
//! record of seen positions is a small table in which a newcomer simply overwrites its slot:
//! forgetting costs time, never the answer. Entries carry their board's number, so nothing is
//! cleared between boards.

use crate::board::Rules;
use grid::CellSet;

const SLOT_BITS: u32 = 11;
/// Past this many positions the table forgets too much, and the other searches do better.
const BUDGET: usize = 20_000;

pub(crate) struct DepthFirst {
    seen: Box<[(CellSet, u64); 1 << SLOT_BITS]>,
    board_number: u64,
    budget: usize,
    goal: usize,
    game: [CellSet; 64],
    best: [CellSet; 64],
    longest: usize,
}

impl DepthFirst {
    pub fn new() -> DepthFirst {
        let seen = Box::new([(CellSet::EMPTY, 0); 1 << SLOT_BITS]);
        let game = [CellSet::EMPTY; 64];
        DepthFirst { seen, board_number: 0, budget: 0, goal: 0, game, best: game, longest: 0 }
    }

    /// Puts the longest game that it finds in `best`, and tells whether there is none longer.
    /// A game of `goal` jumps ends the search.
    pub fn search(
        &mut self,
        rules: Rules,
        pegs: CellSet,
        goal: usize,
        best: &mut Vec<CellSet>,
    ) -> bool {
        self.board_number += 1;
        self.budget = BUDGET;
        self.goal = goal;
        self.longest = 0;
        let stopped = self.visit(&rules, pegs, 0);
        best.clear();
        best.extend(&self.best[..self.longest]);
        !stopped || self.longest == goal
    }

    /// Returns whether to stop: the goal is reached or the budget spent.
    fn visit(&mut self, rules: &Rules, pegs: CellSet, made: usize) -> bool {
        self.budget -= 1;
        if self.budget == 0 {
            return true;
        }
        for axis in rules.jumps_by_axis(pegs) {
            for line in axis {
                self.game[made] = line;
                if made == self.longest {
                    self.longest += 1;
                    self.best[..=made].copy_from_slice(&self.game[..=made]);
                    if self.longest == self.goal {
                        return true;
                    }
                }
                // `&`, not `&&`: one branch that is hard to predict costs less than two.
                let next = pegs ^ line;
                if (rules.can_jump(next) & self.is_new(next)) && self.visit(rules, next, made + 1) {
                    return true;
                }
            }
        }
        false
    }

    fn is_new(&mut self, pegs: CellSet) -> bool {
        // The top bits of a product with a large odd number depend on every peg.
        let slot = pegs.bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS);
        let old = std::mem::replace(&mut self.seen[slot as usize], (pegs, self.board_number));
        (old.0 != pegs) | (old.1 != self.board_number)
    }
}
