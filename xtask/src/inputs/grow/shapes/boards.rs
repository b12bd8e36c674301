//! Rules that draw a board, with a guess at which symbol is the floor and which the wall.

use super::Board;
use crate::inputs::grow::proposers::mutate::MOST_SYMBOLS;
use kit::backwards::{Policy, Rule, SiteId, SiteLog};

/// What statements most often take for each, the likeliest first.
const FLOORS: &str = ".0L";
const WALLS: &str = "#*XW1";
/// Any of the first so many sizes may be the number of rows.
const MOST_ROW_GUESSES: usize = 3;

/// The best first. `None` if the site has too many symbols to be a board.
pub fn rules(
    board: Board,
    site: &SiteLog,
    old: Rule,
    sizes: impl Iterator<Item = SiteId>,
) -> Option<Vec<Rule>> {
    let plain = |policy| Rule {
        policy,
        letters: old.letters.clone(),
        closing: old.closing.clone(),
        ..Rule::default()
    };
    if board == Board::Repetitive {
        return site.alphabet.as_ref().map(|_| vec![Rule { last: Some(1), ..plain(Policy::Min) }]);
    }
    let span = site
        .high
        .checked_sub(site.low)
        .filter(|&span| span < MOST_SYMBOLS && old.words.is_empty())?;
    let count = span as i64 + 1;
    let (mut floor, mut wall) = floor_and_wall(site, count);
    // Other symbols are taken for a start, a goal and the like, of which a board has one each.
    let mut marks: Vec<i64> = (0..count).filter(|symbol| ![floor, wall].contains(symbol)).collect();
    if board == (Board::Maze { is_inverse: true }) {
        (floor, wall) = (wall, floor);
    }
    let policy = match board {
        Board::Open => Policy::Mix { base: floor, other: wall, permille: 0 },
        _ => Policy::Snake { open: floor, wall },
    };
    let goal = if marks.len() > 1 { marks.pop() } else { None };
    if marks.is_empty() {
        marks.push(floor);
    }
    let with_rows = |rows| Rule {
        first: marks.clone(),
        last: goal.or(Some(floor)),
        of: Some(rows),
        ..plain(policy)
    };
    let mut rules: Vec<Rule> = sizes.take(MOST_ROW_GUESSES).map(with_rows).collect();
    rules.extend([
        Rule { first: marks.iter().copied().chain(goal).collect(), ..plain(policy) },
        Rule { policy, ..old },
    ]);
    Some(rules)
}

/// As offsets from the lowest symbol. Among numbers, 0 is the floor.
fn floor_and_wall(site: &SiteLog, count: i64) -> (i64, i64) {
    let letters = site.alphabet.as_deref().unwrap_or_default();
    let find =
        |wanted: &str| wanted.chars().find_map(|letter| letters.find(letter)).map(|at| at as i64);
    let zero = if site.low < 0 { (-site.low as i64).min(count - 1) } else { 0 };
    let floor = find(FLOORS).unwrap_or(zero);
    (floor, find(WALLS).filter(|&wall| wall != floor).unwrap_or(i64::from(floor == 0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_maze_runs_from_its_start_to_its_goal_on_the_usual_floor() {
        let site = SiteLog { high: 3, alphabet: Some("#.ES".into()), ..SiteLog::default() };
        let rows = SiteId { line: 2, ..SiteId::default() };
        let best = |is_inverse| {
            rules(Board::Maze { is_inverse }, &site, Rule::default(), [rows].into_iter()).unwrap()
                [0]
            .to_string()
        };
        assert_eq!(
            [best(false), best(true)],
            ["snake:1:0 @2 first=2 last=3", "snake:0:1 @2 first=2 last=3"]
        );
    }

    #[test]
    fn among_numbers_zero_is_the_floor() {
        assert_eq!(floor_and_wall(&SiteLog { low: -1, high: 1, ..SiteLog::default() }, 3), (1, 0));
    }
}
