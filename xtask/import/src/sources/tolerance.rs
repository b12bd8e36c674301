//! The error that a statement allows in an answer, where it says so plainly.

use xtask::workspace::problem::{is_share, Settings};

/// A statement with one of these may take other answers too, which no tolerance covers.
const WORDS_OF_CHOICE: [&str; 5] = ["아무", "여러", "여럿", " any ", "multiple"];

/// `output` is the section on the output, as Markdown. Only a special judge allows an error.
pub fn set(settings: &mut Settings, output: &str) {
    let output = output.to_lowercase();
    if settings.special_judge != Some(true)
        || WORDS_OF_CHOICE.iter().any(|word| output.contains(word))
    {
        return;
    }
    let sentences = output.lines().flat_map(|line| line.split(". "));
    let about_error: String = sentences
        .filter(|sentence| sentence.contains("오차") || sentence.contains("error"))
        .collect();
    let [amount] = small_numbers(&about_error)[..] else { return };
    let has = |words: [&str; 2]| words.iter().any(|word| about_error.contains(word));
    match (has(["절대", "absolute"]), has(["상대", "relative"])) {
        (true, true) => settings.float_tolerance = Some(amount),
        (false, true) => settings.relative_tolerance = Some(amount),
        (_, false) => settings.absolute_tolerance = Some(amount),
    }
}

/// Each different one, spelt as `10^(-6)`, `10^{-6}`, `1e-6` or `0.000001`.
fn small_numbers(text: &str) -> Vec<f64> {
    let text = text.replace(['(', ')', '{', '}'], "").replace('−', "-").replace("10^-", "1e-");
    let words = text.split(|c: char| !c.is_ascii_digit() && !".e-".contains(c));
    let numbers = words.filter_map(|word| word.trim_end_matches('.').parse().ok());
    let mut numbers: Vec<f64> = numbers.filter(|&number| is_share(number)).collect();
    numbers.dedup();
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    /// The three are both kinds, the absolute and the relative tolerance.
    #[rstest]
    #[case("넓이를 쓴다. 절대/상대 오차 10^(-6)까지 괜찮다.", [Some(1e-6), None, None])]
    #[case(r"상대 오차가 \(10^{-4}\) 이내면 된다.", [None, None, Some(1e-4)])]
    #[case("0.5초마다 쓴다. 오차는 0.001까지다.", [None, Some(1e-3), None])]
    #[case("Stay within an absolute or relative error of 1e-9.", [Some(1e-9), None, None])]
    #[case("절대 오차 0.1, 상대 오차 0.01까지다.", [None; 3])]
    #[case("답이 여러 개면 하나만 쓴다. 오차는 0.1까지다.", [None; 3])]
    #[case("0.5 단위로 쓴다.", [None; 3])]
    fn only_one_plain_figure_counts(#[case] output: &str, #[case] expected: [Option<f64>; 3]) {
        let mut settings = Settings { special_judge: Some(true), ..Settings::default() };
        set(&mut settings, output);
        let found =
            [settings.float_tolerance, settings.absolute_tolerance, settings.relative_tolerance];
        assert_eq!(found, expected);

        let mut exact = Settings::default();
        set(&mut exact, output);
        assert!(!exact.has_tolerance());
    }
}
