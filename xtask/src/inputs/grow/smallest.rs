//! The smallest legal input, where loops that never run and empty lists go wrong.

use super::prober::{Candidate, Prober};
use super::shapes::reshape::{changed, Change};
use super::sites::with_cap;
use super::survey::SMALL_BYTES;
use anyhow::Result;
use kit::backwards::{Mode, Policy, Recipe, Rule, SiteId};

/// Tries everything at its least at once, then each size lower and lower, then each read on its own.
pub fn smallest(prober: &mut Prober, small: &Candidate) -> Result<Recipe> {
    let mut best = small.clone();
    let mut all = small.recipe.clone();
    let least = |site: SiteId| Rule {
        policy: Policy::Min,
        of: None,
        least: None,
        ..small.recipe.rule(site)
    };
    all.rules.extend(small.log.sites.iter().map(|site| (site.id, least(site.id))));
    let mut changes = vec![all.rules.into_iter().collect::<Change>()];
    for size in prober.survey.free_sizes(small) {
        changes.extend(
            [4, 3, 2, 1, 0]
                .map(|cap| vec![(size, with_cap(&small.recipe, &[size], Some(cap)).rule(size))]),
        );
    }
    changes.extend(small.log.sites.iter().map(|site| vec![(site.id, least(site.id))]));
    for change in changes {
        let next = prober.run(Mode::Count, changed(&best.recipe, &change), SMALL_BYTES)?;
        if next.log.is_legal() && next.log.bytes <= best.log.bytes {
            best = next;
        }
    }
    Ok(best.recipe)
}

#[cfg(test)]
mod tests {
    use super::super::fake::{values, Fake};

    #[test]
    fn it_goes_down_to_what_the_checks_allow() {
        let fake = Fake { highs: &[100, 100, 100], sizes: 2, holds: |v| v[0] >= 3 };
        let survey = fake.survey();
        let recipe =
            super::smallest(&mut fake.prober(&survey), &fake.candidate(&survey.start)).unwrap();
        assert_eq!(values(&fake.candidate(&recipe).log), [3, 1, 1]);
    }
}
