//! The shapes that tend to break solutions, each as rules to swap into a legal recipe.

use super::mutate::MOST_SYMBOLS;
use super::scale::with_cap;
use super::survey::{Survey, SMALL_BYTES};
use super::{Bench, Draft, Grower};
use crate::judging::grown::MOST_BYTES;
use anyhow::Result;
use clap::ValueEnum;
use judge::Runner;
use kit::backwards::{Mode, Part, Policy, Recipe, Rule, SiteId, SiteLog};
use std::time::{Duration, Instant};

/// In the order in which they are grown, in case the time runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Shape {
    Largest,
    Least,
    Path,
    Star,
    Maze,
    Falling,
    Rising,
    Open,
    Equal,
    MazeInverse,
    Crowded,
    Repetitive,
}

/// New rules for one site, or for two that must change together.
type Change = Vec<(SiteId, Rule)>;

/// What some sites stand for, as far as their bounds tell.
enum Group<'a> {
    /// A number that an input, or a test, has only one of.
    Lone(&'a SiteLog),
    Values(&'a SiteLog),
    /// Two numbers with the same bounds, read in turn: an edge, a range or a point.
    Pair(&'a SiteLog, &'a SiteLog),
    Length(&'a SiteLog),
}

fn groups<'a>(survey: &Survey, draft: &'a Draft) -> Vec<Group<'a>> {
    let mut sites = draft
        .log
        .sites
        .iter()
        .filter(|site| !survey.sizes.contains(&site.id) && site.low < site.high)
        .peekable();
    let mut groups = Vec::new();
    while let Some(site) = sites.next() {
        let is_number = site.alphabet.is_none() && site.id.part == Part::Value;
        let is_twin = |next: &&SiteLog| {
            let is_alike = next.reads == site.reads
                && next.high.abs_diff(site.high) <= 1
                && next.low.abs_diff(site.low) <= 1;
            is_alike && is_number && next.alphabet.is_none() && site.reads > 1
        };
        groups.push(match sites.next_if(is_twin) {
            Some(twin) => Group::Pair(site, twin),
            None if site.id.part == Part::Length => Group::Length(site),
            None if is_number && site.reads == 1 => Group::Lone(site),
            None => Group::Values(site),
        });
    }
    groups
}

impl Shape {
    pub fn name(self) -> String {
        self.to_possible_value().unwrap_or_default().get_name().into()
    }

    /// The ways to give a group this shape, the best first. `recipe` has its present rules.
    fn changes(self, group: &Group, recipe: &Recipe, survey: &Survey) -> Vec<Change> {
        use Policy::*;
        let rule =
            |site: &SiteLog, policy| (site.id, Rule { policy, of: None, ..recipe.rule(site.id) });
        let each = |site, policies: &[Policy]| {
            policies.iter().map(|&policy| vec![rule(site, policy)]).collect()
        };
        match *group {
            Group::Lone(site) if self == Shape::Least => each(site, &[Min]),
            Group::Lone(site) if self == Shape::Equal => each(site, &[Middle]),
            // An index such as a start node, which is best at an end of a path.
            Group::Lone(site)
                if matches!(self, Shape::Path | Shape::Star) && survey.sizes.len() > 1 =>
            {
                each(site, &[Min])
            }
            Group::Lone(site) | Group::Length(site) => each(site, &[Max, High]),
            Group::Values(site) if site.id.part == Part::Parent => each(site, self.parents()),
            Group::Values(site) => match self.board(site, recipe, survey) {
                Some(rules) => rules.into_iter().map(|rule| vec![(site.id, rule)]).collect(),
                None => each(site, self.values()),
            },
            Group::Pair(first, second) => {
                let change = |&[a, b]: &[Policy; 2]| {
                    let (id, own) = rule(second, b);
                    vec![
                        rule(first, a),
                        (id, Rule { of: matches!(b, Plus(_)).then_some(first.id), ..own }),
                    ]
                };
                self.pairs().iter().map(change).collect()
            }
        }
    }

    fn values(self) -> &'static [Policy] {
        use Policy::*;
        match self {
            Shape::Largest => &[Max, Falling, High],
            Shape::Least => &[Min, Rising],
            Shape::Equal => &[Middle],
            Shape::Rising => &[Rising, Sorted],
            Shape::Falling => &[Falling],
            _ => &[],
        }
    }

    fn parents(self) -> &'static [Policy] {
        match self {
            Shape::Path | Shape::Rising | Shape::Falling => &[Policy::Max],
            Shape::Star => &[Policy::Min],
            Shape::Equal => &[Policy::Middle],
            _ => &[],
        }
    }

    fn pairs(self) -> &'static [[Policy; 2]] {
        use Policy::*;
        match self {
            Shape::Largest => &[[Min, Max], [Max, Max]],
            Shape::Least => &[[Min, Min]],
            Shape::Equal => &[[Middle, Middle], [Max, Max]],
            Shape::Path => &[[From, To], [To, From]],
            Shape::Star => &[[Min, Falling], [Falling, Min]],
            Shape::Rising => &[[Rising, Rising], [To, From], [Rising, Max]],
            Shape::Falling => &[[Falling, Min], [Falling, Falling], [Falling, Plus(-1)]],
            _ => &[],
        }
    }

    /// For cells and letters. Which symbol is the open one is a guess, which is why there are two mazes.
    fn board(self, site: &SiteLog, recipe: &Recipe, survey: &Survey) -> Option<Vec<Rule>> {
        let old = recipe.rule(site.id);
        let plain = |policy| Rule {
            policy,
            letters: old.letters.clone(),
            closing: old.closing.clone(),
            ..Rule::default()
        };
        if self == Shape::Repetitive {
            return site
                .alphabet
                .as_ref()
                .map(|_| vec![Rule { last: Some(1), ..plain(Policy::Min) }]);
        }
        let count =
            site.high
                .checked_sub(site.low)
                .filter(|&span| span < MOST_SYMBOLS && old.words.is_empty())? as i64
                + 1;
        let letters = site.alphabet.as_deref().unwrap_or_default();
        let find = |wanted: &str| {
            wanted.chars().find_map(|letter| letters.find(letter)).map(|at| at as i64)
        };
        let open =
            find(".0L").unwrap_or(if site.low < 0 { (-site.low as i64).min(count - 1) } else { 0 });
        let wall = find("#*XW1").filter(|&wall| wall != open).unwrap_or(i64::from(open == 0));
        let policy = match self {
            Shape::Maze => Policy::Snake { open, wall },
            Shape::MazeInverse => Policy::Snake { open: wall, wall: open },
            Shape::Open => Policy::Mix { base: open, other: wall, permille: 0 },
            Shape::Crowded => Policy::Mix { base: open, other: wall, permille: 350 },
            _ => return None,
        };
        let floor = if self == Shape::MazeInverse { wall } else { open };
        let mut marks: Vec<i64> =
            (0..count).filter(|symbol| ![open, wall].contains(symbol)).collect();
        let goal = if marks.len() > 1 { marks.pop() } else { None };
        marks.extend(marks.is_empty().then_some(floor));
        let with_rows = |&rows: &SiteId| Rule {
            first: marks.clone(),
            last: goal.or(Some(floor)),
            of: Some(rows),
            ..plain(policy)
        };
        let mut rules: Vec<Rule> = survey.sizes.iter().take(3).map(with_rows).collect();
        rules.extend([
            Rule { first: marks.iter().copied().chain(goal).collect(), ..plain(policy) },
            Rule { policy, ..old },
        ]);
        Some(rules)
    }
}

fn changed(recipe: &Recipe, change: &Change) -> Recipe {
    change.iter().fold(recipe.clone(), |recipe, (site, rule)| recipe.with(*site, rule.clone()))
}

impl Bench<'_> {
    /// `large` in this shape, group by group as far as `small` stays legal; `None` if nothing changes.
    pub fn shaped(&mut self, shape: Shape, small: &Draft, large: &Draft) -> Result<Option<Recipe>> {
        let mut trial = large.recipe.clone();
        for &size in &self.survey.sizes {
            trial.rules.entry(size).or_default().most = small.recipe.rule(size).most;
        }
        let mut kept: Vec<Change> = Vec::new();
        for group in groups(self.survey, large) {
            for change in shape.changes(&group, &large.recipe, self.survey) {
                let next = self.run(Mode::Count, changed(&trial, &change), SMALL_BYTES)?;
                if next.log.is_legal() {
                    trial = next.recipe;
                    kept.push(change);
                    break;
                }
            }
        }
        let lone: Vec<SiteId> = large
            .log
            .sites
            .iter()
            .filter(|s| s.reads == 1 && s.alphabet.is_none())
            .map(|s| s.id)
            .collect();
        let is_telling = |change: &Change| {
            matches!(shape, Shape::Largest | Shape::Least | Shape::Equal)
                || !lone.contains(&change[0].0)
        };
        // What held for a small input may not for a large one: undo the change nearest to the refusal.
        while kept.iter().any(is_telling) && self.has_time() {
            let draft = self.run(
                Mode::Count,
                kept.iter().fold(large.recipe.clone(), |r, c| changed(&r, c)),
                MOST_BYTES,
            )?;
            if draft.log.is_legal() {
                return Ok(Some(self.with_shorter_pattern(shape, draft)));
            }
            let distance = |change: &Change| {
                change
                    .iter()
                    .filter_map(|(site, _)| draft.log.site(*site)?.distance_to_refusal)
                    .min()
                    .unwrap_or(u64::MAX)
            };
            let nearest = (0..kept.len()).min_by_key(|&nth| distance(&kept[nth])).unwrap_or(0);
            kept.remove(nearest);
        }
        Ok(None)
    }

    /// A search for a text in another is slowest when the second is half as long.
    fn with_shorter_pattern(&self, shape: Shape, draft: Draft) -> Recipe {
        let lengths: Vec<SiteId> =
            self.free_sizes(&draft).into_iter().filter(|id| id.part == Part::Length).collect();
        match (shape, &lengths[..]) {
            (Shape::Repetitive, &[text, pattern]) => {
                let half = draft.log.site(text).map_or(1, |site| site.largest / 2);
                let own = draft.log.site(pattern).map_or(1, |site| site.largest);
                with_cap(&draft.recipe, &[pattern], Some(half.min(own).max(1)))
            }
            _ => draft.recipe,
        }
    }

    pub fn smallest(&mut self, small: &Draft) -> Result<Recipe> {
        let mut best = small.clone();
        let mut all = small.recipe.clone();
        let least = |site: SiteId| Rule {
            policy: Policy::Min,
            of: None,
            least: None,
            ..small.recipe.rule(site)
        };
        all.rules.extend(small.log.sites.iter().map(|site| (site.id, least(site.id))));
        let mut candidates = vec![all.rules.into_iter().collect::<Change>()];
        for size in self.free_sizes(small) {
            candidates.extend(
                [4, 3, 2, 1, 0].map(|cap| {
                    vec![(size, with_cap(&small.recipe, &[size], Some(cap)).rule(size))]
                }),
            );
        }
        candidates.extend(small.log.sites.iter().map(|site| vec![(site.id, least(site.id))]));
        for change in candidates {
            let next = self.run(Mode::Count, changed(&best.recipe, &change), SMALL_BYTES)?;
            if next.log.is_legal() && next.log.bytes <= best.log.bytes {
                best = next;
            }
        }
        Ok(best.recipe)
    }
}

impl Grower<'_> {
    /// A small input for `stress`, the same for the same seed. `None` if the validator refuses it.
    pub fn small_input(&self, runner: &mut Runner, seed: u64) -> Result<Option<String>> {
        let mut bench = self.bench(runner, seed, Instant::now() + Duration::from_secs(60));
        for _ in 0..8 {
            let mut draft = Draft {
                recipe: Recipe { seed, ..self.small.recipe.clone() },
                ..self.small.clone()
            };
            for _ in 0..bench.random.below(3) {
                draft.recipe = bench.mutate(&draft, false);
            }
            let sizes = bench.free_sizes(&draft);
            // A brute force may take as long as the values are large, so those are often small too.
            let value_cap = *bench.random.pick(&[Some(5), Some(20), Some(100), None]);
            for site in &draft.log.sites {
                let rule = draft.recipe.rules.entry(site.id).or_default();
                if sizes.contains(&site.id) {
                    rule.most = Some(bench.random.int(1..=10));
                } else if site.alphabet.is_none() {
                    rule.most = value_cap.or(rule.most).or((site.reads == 1).then_some(1000));
                }
            }
            let made = self.suite.print(bench.runner, &draft.recipe)?;
            if made.log.is_legal() {
                return Ok(String::from_utf8(made.stdout).ok());
            }
        }
        Ok(None)
    }
}
