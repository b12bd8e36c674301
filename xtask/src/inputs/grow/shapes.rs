//! The shapes that tend to break solutions, each as rules to swap into a legal recipe.

use super::mutate::MOST_SYMBOLS;
use super::prober::{Candidate, Prober};
use super::sites::with_cap;
use super::survey::{Survey, SMALL_BYTES};
use anyhow::Result;
use kit::backwards::{Mode, Part, Policy, Recipe, Rule, SiteId, SiteLog};
use kit::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    Edges,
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

fn groups<'a>(survey: &Survey, candidate: &'a Candidate) -> Vec<Group<'a>> {
    let has_choice =
        |site: &SiteLog| site.low < site.high || candidate.recipe.rule(site.id).words.len() > 1;
    let mut sites = candidate
        .log
        .sites
        .iter()
        .filter(|site| !survey.sizes.contains(&site.id) && has_choice(site))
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
    /// In the order in which they are grown, in case not all can be.
    pub const ALL: [Shape; 13] = {
        use Shape::*;
        [
            Largest,
            Least,
            Path,
            Star,
            Maze,
            Falling,
            Rising,
            Open,
            Edges,
            Equal,
            MazeInverse,
            Crowded,
            Repetitive,
        ]
    };

    pub fn name(self) -> String {
        match self {
            Shape::MazeInverse => "maze-inverse".into(),
            _ => format!("{self:?}").to_lowercase(),
        }
    }

    /// Some of its groups in this shape, whether or not that is legal.
    pub fn at_random(self, survey: &Survey, random: &mut Random, candidate: &Candidate) -> Recipe {
        let mut recipe = candidate.recipe.clone();
        for group in groups(survey, candidate) {
            let changes = self.changes(&group, &candidate.recipe, survey);
            if !changes.is_empty() && random.below(4) > 0 {
                recipe = changed(&recipe, random.pick(&changes));
            }
        }
        recipe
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
            Shape::Edges => &[Edge],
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
            Shape::Edges => &[[Edge, Edge]],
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

impl Prober<'_> {
    /// `large` in this shape, group by group as far as `small` stays legal; `None` if nothing changes.
    pub fn shaped(
        &mut self,
        shape: Shape,
        small: &Candidate,
        large: &Candidate,
    ) -> Result<Option<Recipe>> {
        let mut trial = self.survey.with_sizes_of(&large.recipe, &small.recipe);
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
            let recipe = kept.iter().fold(large.recipe.clone(), |r, c| changed(&r, c));
            let log = match self.suite.grow(self.runner, &recipe)? {
                Ok(input) => {
                    return Ok(Some(
                        self.with_shorter_pattern(shape, Candidate { recipe, log: input.log }),
                    ))
                }
                Err(log) => log,
            };
            let distance = |change: &Change| {
                change
                    .iter()
                    .filter_map(|(site, _)| log.site(*site)?.distance_to_refusal)
                    .min()
                    .unwrap_or(u64::MAX)
            };
            let nearest = (0..kept.len()).min_by_key(|&nth| distance(&kept[nth])).unwrap_or(0);
            kept.remove(nearest);
        }
        Ok(None)
    }

    /// A search for a text in another is slowest when the second is half as long.
    fn with_shorter_pattern(&self, shape: Shape, candidate: Candidate) -> Recipe {
        let lengths: Vec<SiteId> = self
            .survey
            .free_sizes(&candidate)
            .into_iter()
            .filter(|id| id.part == Part::Length)
            .collect();
        match (shape, &lengths[..]) {
            (Shape::Repetitive, &[text, pattern]) => {
                let half = candidate.log.site(text).map_or(1, |site| site.largest / 2);
                let own = candidate.log.site(pattern).map_or(1, |site| site.largest);
                with_cap(&candidate.recipe, &[pattern], Some(half.min(own).max(1)))
            }
            _ => candidate.recipe,
        }
    }

    pub fn smallest(&mut self, small: &Candidate) -> Result<Recipe> {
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
        for size in self.survey.free_sizes(small) {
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
