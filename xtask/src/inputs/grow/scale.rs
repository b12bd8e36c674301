//! Lifts the caps on a recipe's sizes as far as the validator allows, and lowers them again.

use super::survey::{is_open, SMALL_CAP};
use super::{Bench, Draft};
use anyhow::Result;
use kit::backwards::{Ending, Mode, Part, Policy, Recipe, Rule, SiteId, SiteLog, OPEN};

/// For an input with all its sizes at their bounds.
const FULL_BYTES: u64 = 64 << 20;
/// Where that is too much, the bounds were never meant to be reached together.
const MODEST_BYTES: u64 = 4 << 20;
/// What a repair may make in all.
const REPAIR_BYTES: u64 = 24 << 20;

pub fn with_cap(recipe: &Recipe, sizes: &[SiteId], cap: Option<i128>) -> Recipe {
    let mut recipe = recipe.clone();
    sizes.iter().for_each(|&size| recipe.rules.entry(size).or_default().most = cap);
    recipe
}

/// 1, 2, 3, 5, 10, 20 and so on: what statements like to choose.
fn round_numbers() -> impl Iterator<Item = i128> {
    (0..19).flat_map(|digits| [1, 2, 3, 5].map(|lead| lead * 10i128.pow(digits)))
}

impl Bench<'_> {
    /// The sizes that this draft reads and that follow no other site.
    pub fn free_sizes(&self, draft: &Draft) -> Vec<SiteId> {
        let is_free =
            |id: &SiteId| self.survey.sizes.contains(id) && draft.recipe.rule(*id).of.is_none();
        draft.log.sites.iter().map(|site| site.id).filter(is_free).collect()
    }

    /// The number of tests, in an input of several.
    pub fn outer_size(&self, draft: &Draft) -> Option<SiteId> {
        let reads = |id: &SiteId| draft.log.site(*id).map_or(0, |site| site.reads);
        let sizes = self.free_sizes(draft);
        let outer = sizes.iter().copied().find(|id| reads(id) == 1)?;
        sizes.iter().any(|id| reads(id) > 1).then_some(outer)
    }

    /// The free sizes that have a stated bound, and that the draft has not brought to it.
    pub fn short_sizes(&self, draft: &Draft) -> Vec<SiteId> {
        let is_short = |id: &SiteId| {
            draft.log.site(*id).is_some_and(|site| !is_open(site) && site.largest < site.high)
        };
        self.free_sizes(draft).into_iter().filter(is_short).collect()
    }

    /// All the sizes at once, or else one huge test.
    pub fn largest(&mut self, small: &Draft) -> Result<Draft> {
        let mut draft = small.clone();
        for size in self.free_sizes(small) {
            draft = self.find_unstated_bound(draft, size)?;
        }
        let sizes = self.bounded_sizes(&draft);
        let Some(outer) = self.outer_size(&draft) else { return self.raise_in_turn(draft, &sizes) };
        let full = self.run(Mode::Count, with_cap(&draft.recipe, &sizes, None), FULL_BYTES)?;
        if full.log.is_legal() {
            return Ok(full);
        }
        let inner: Vec<SiteId> = sizes.iter().copied().filter(|&size| size != outer).collect();
        let one = self.run(Mode::Count, with_cap(&draft.recipe, &[outer], Some(1)), FULL_BYTES)?;
        let huge = self.raise_in_turn(if one.log.is_legal() { one } else { draft }, &inner)?;
        let all = self.run(Mode::Count, with_cap(&huge.recipe, &[outer], None), FULL_BYTES / 4)?;
        Ok(if all.log.is_legal() && sizes.contains(&outer) { all } else { huge })
    }

    /// `first` as large as it goes, and then the others.
    pub fn favouring(
        &mut self,
        largest: &Draft,
        first: SiteId,
        raises_others: bool,
    ) -> Result<Option<Draft>> {
        let mut others = self.free_sizes(largest);
        others.retain(|&size| size != first);
        let mut best = None;
        // Where no count is given, a size of 0 tends to be what ends the input.
        let least = i128::from(first.part == Part::Repeats);
        for cap in [SMALL_CAP, 2, 1, 0].into_iter().filter(|&cap| cap >= least) {
            let start =
                with_cap(&with_cap(&largest.recipe, &others, Some(cap)), &[first], Some(SMALL_CAP));
            let start = self.run(Mode::Count, start, MODEST_BYTES)?;
            if start.log.is_legal() {
                let top = with_cap(&start.recipe, &[first], None);
                let top = self.run(Mode::Count, top, 4 * MODEST_BYTES)?;
                if top.log.is_legal() {
                    best = Some(top);
                    break;
                }
                best = Some(start);
            }
        }
        let Some(mut draft) = best else { return Ok(None) };
        if draft.recipe.rule(first).most.is_some() {
            draft = self.raise(draft, &[first], MODEST_BYTES)?;
        }
        others.retain(|size| raises_others && self.bounded_sizes(&draft).contains(size));
        self.raise(draft, &others, MODEST_BYTES).map(Some)
    }

    fn bounded_sizes(&self, draft: &Draft) -> Vec<SiteId> {
        let is_bounded = |id: &SiteId| draft.log.site(*id).is_some_and(|site| !is_open(site));
        self.free_sizes(draft).into_iter().filter(is_bounded).collect()
    }

    /// A check may bound what the read does not. If none does, the statement gave no bound, and a
    /// solution may fairly assume a small one.
    fn find_unstated_bound(&mut self, draft: Draft, size: SiteId) -> Result<Draft> {
        if !draft.log.site(size).is_some_and(is_open) {
            return Ok(draft);
        }
        let beyond =
            self.run(Mode::Count, with_cap(&draft.recipe, &[size], Some(OPEN)), FULL_BYTES / 2)?;
        if beyond.log.refusals > 0 {
            return self.bisect(draft, &[size], OPEN, FULL_BYTES / 2);
        }
        let habit = self
            .survey
            .habits
            .sites
            .get(&size.part(Part::Value))
            .filter(|_| size.part == Part::Length);
        let longest = habit.and_then(|habit| habit.texts.iter().map(String::len).max());
        let cap = longest
            .map_or(if size.part == Part::Length { SMALL_CAP } else { 20 }, |length| {
                length as i128
            });
        let modest =
            self.run(Mode::Count, with_cap(&draft.recipe, &[size], Some(cap)), MODEST_BYTES)?;
        Ok(if modest.log.is_legal() { modest } else { draft })
    }

    fn raise_in_turn(&mut self, draft: Draft, sizes: &[SiteId]) -> Result<Draft> {
        let mut draft = self.raise(draft, sizes, FULL_BYTES)?;
        for size in self
            .short_sizes(&draft)
            .into_iter()
            .filter(|size| sizes.len() > 1 && sizes.contains(size))
        {
            draft = self.raise(draft, &[size], MODEST_BYTES)?;
        }
        // A size that was halved to suit a small input may not need that now.
        for size in self.short_sizes(&draft) {
            let rule = draft.recipe.rule(size);
            if rule.policy != Policy::Max && sizes.contains(&size) {
                let whole = draft.recipe.with(size, Rule { policy: Policy::Max, ..rule });
                let whole = self.run(Mode::Count, whole, FULL_BYTES)?;
                draft = if whole.log.is_legal() { whole } else { draft };
            }
        }
        Ok(draft)
    }

    /// Gives `sizes` one cap, as high as it goes. Rules that held by luck are repaired on the way.
    fn raise(&mut self, mut draft: Draft, sizes: &[SiteId], top_bytes: u64) -> Result<Draft> {
        let most_bytes = MODEST_BYTES.max(draft.log.bytes * 3 / 2);
        let mut is_top_worth_a_try = true;
        while !sizes.is_empty() && self.has_time() {
            if std::mem::take(&mut is_top_worth_a_try) {
                let top = with_cap(&draft.recipe, sizes, None);
                if let Some(top) = self.without_repeats(top, top_bytes.max(most_bytes))? {
                    return Ok(top);
                }
            }
            let bound = sizes
                .iter()
                .filter_map(|&size| draft.log.site(size))
                .map(|site| site.high)
                .max()
                .unwrap_or(0);
            let cap = (cap_of(&draft, sizes).max(1) * 8).min(bound);
            if cap <= cap_of(&draft, sizes) {
                break;
            }
            let Some(next) = self.at_cap(&draft, sizes, cap, most_bytes)? else {
                return self.bisect(draft, sizes, cap, most_bytes);
            };
            is_top_worth_a_try =
                with_cap(&next.recipe, sizes, None) != with_cap(&draft.recipe, sizes, None);
            let is_stuck = cap_of(&next, sizes) <= cap_of(&draft, sizes);
            draft = next;
            if is_stuck {
                break;
            }
        }
        Ok(draft)
    }

    /// The recipe if it is legal, or with up to three sites made distinct: that no value comes twice
    /// is what most often holds only by luck.
    fn without_repeats(&mut self, recipe: Recipe, most_bytes: u64) -> Result<Option<Draft>> {
        let mut draft = self.run(Mode::Count, recipe, most_bytes)?;
        for _ in 0..3 {
            let may_repeat = |site: &&SiteLog| {
                let rule = draft.recipe.rule(site.id);
                let is_free = rule.policy != Policy::Distinct && rule.of.is_none();
                let has_room = site.alphabet.is_some()
                    || site.high.saturating_sub(site.low) >= i128::from(site.reads - 1);
                let is_value = site.id.part == Part::Value && !self.survey.sizes.contains(&site.id);
                is_value && is_free && has_room && site.reads > 1
            };
            let suspects = draft.log.sites.iter().filter(may_repeat);
            let nearest = suspects.filter_map(|site| Some((site.distance_to_refusal?, site.id)));
            let Some((_, site)) = nearest.min().filter(|_| self.has_time()) else { break };
            let rule = Rule { policy: Policy::Distinct, ..draft.recipe.rule(site) };
            draft = self.run(Mode::Count, draft.recipe.with(site, rule), most_bytes)?;
        }
        Ok(Some(draft).filter(|draft| draft.log.is_legal()))
    }

    fn at_cap(
        &mut self,
        draft: &Draft,
        sizes: &[SiteId],
        cap: i128,
        most_bytes: u64,
    ) -> Result<Option<Draft>> {
        // A size may have to be odd, or even.
        for cap in [cap, cap - 1] {
            let next =
                self.run(Mode::Count, with_cap(&draft.recipe, sizes, Some(cap)), most_bytes)?;
            if next.log.is_legal() || next.log.ending == Ending::TooLarge {
                return Ok(Some(next).filter(|next| next.log.is_legal()));
            }
        }
        let recipe = with_cap(&draft.recipe, sizes, Some(cap));
        let whole = self.run(Mode::Probe, recipe.clone(), most_bytes)?.log;
        let bytes = if whole.ending == Ending::Stopped { draft.log.bytes * 8 } else { whole.bytes };
        let tries = if whole.ending == Ending::TooLarge {
            0
        } else {
            (REPAIR_BYTES / bytes.max(1)).min(500)
        };
        self.repair(recipe, (bytes * 4).min(most_bytes), tries, false)
    }

    /// The highest legal cap below `too_high`: among the round numbers, then roughly between two.
    fn bisect(
        &mut self,
        mut draft: Draft,
        sizes: &[SiteId],
        mut too_high: i128,
        most_bytes: u64,
    ) -> Result<Draft> {
        let (mut legal, mut rough_steps) = (cap_of(&draft, sizes), 0);
        while legal + 1 < too_high && rough_steps < 7 && self.has_time() {
            let round: Vec<i128> =
                round_numbers().filter(|&cap| legal < cap && cap < too_high).collect();
            rough_steps += usize::from(round.is_empty());
            let cap = round.get(round.len() / 2).copied().unwrap_or(legal + (too_high - legal) / 2);
            let next =
                self.run(Mode::Count, with_cap(&draft.recipe, sizes, Some(cap)), most_bytes)?;
            if next.log.is_legal() {
                (draft, legal) = (next, cap);
            } else {
                too_high = cap;
                // No bound lies here, only our own budget.
                rough_steps +=
                    if next.log.ending == Ending::TooLarge && round.len() <= 1 { 7 } else { 0 };
            }
        }
        Ok(draft)
    }

    /// With each size that is over 10 divided by `divisor`. It may not be legal.
    pub fn divided(&self, draft: &Draft, divisor: i128) -> Recipe {
        let mut recipe = draft.recipe.clone();
        for site in draft
            .log
            .sites
            .iter()
            .filter(|site| self.free_sizes(draft).contains(&site.id) && site.largest > 10)
        {
            let rule = recipe.rules.entry(site.id).or_default();
            let cap = if rule.policy == Policy::Max {
                site.largest
            } else {
                rule.most.unwrap_or(site.high)
            };
            // Keeps the size odd, or even.
            rule.most = Some((cap / divisor).max(8) / 2 * 2 + cap % 2);
        }
        recipe
    }
}

fn cap_of(draft: &Draft, sizes: &[SiteId]) -> i128 {
    let cap =
        |size: &SiteId| draft.recipe.rule(*size).most.or(Some(draft.log.site(*size)?.largest));
    sizes.iter().filter_map(cap).min().unwrap_or(0)
}
