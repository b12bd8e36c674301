//! BOJ's own words for limits, labels and languages, which its pages and their archives share.

use super::plan::{Address, Facts};
use unicode_normalization::UnicodeNormalization;

/// A kind of problem that BOJ marks with a label beside the title.
pub struct Kind {
    name: &'static str,
    pub label: &'static str,
    pub class: &'static str,
}

const SPECIAL_JUDGE: Kind =
    Kind { name: "spj", label: "스페셜 저지", class: "problem-label-spj" };
const UNSUPPORTED: [Kind; 4] = [
    Kind { name: "interactive", label: "인터랙티브", class: "problem-label-interactive" },
    Kind { name: "two-step", label: "투 스텝", class: "problem-label-two-steps" },
    Kind { name: "function", label: "함수 구현", class: "problem-label-func" },
    Kind { name: "class", label: "클래스 구현", class: "problem-label-class" },
];

/// Without blanks. A browser's translator gives the English ones.
const NO_EXTRA_TIME: [&str; 3] = ["추가시간없음", "noextratime", "noadditionaltime"];
const NO_EXTRA_MEMORY: [&str; 3] = ["추가메모리없음", "noextramemory", "noadditionalmemory"];

/// How BOJ's name for a language starts, the judge's tag for it, and its extension.
const LANGUAGES: [(&str, &str, &str); 17] = [
    ("C++98", "cpp98", "cpp"),
    ("C++11", "cpp11", "cpp"),
    ("C++14", "cpp14", "cpp"),
    ("C++17", "cpp17", "cpp"),
    ("C++20", "cpp20", "cpp"),
    ("C++2", "cpp23", "cpp"),
    ("C9", "c99", "c"),
    ("C11", "c11", "c"),
    ("C2x", "c11", "c"),
    ("Python 3", "python3", "py"),
    ("PyPy3", "pypy3", "py"),
    ("Java ", "java", "java"),
    ("node.js", "nodejs", "js"),
    ("Rust 2015", "rust2015", "rs"),
    ("Rust 2018", "rust2018", "rs"),
    ("Rust 2024", "rust2024", "rs"),
    ("Rust", "rust2021", "rs"),
];

/// The judge's tag, and the extension.
pub fn language(name: &str) -> Option<(&'static str, &'static str)> {
    let known = LANGUAGES.iter().find(|(start, ..)| name.starts_with(start));
    known.map(|&(_, tag, extension)| (tag, extension))
}

/// From limits such as `0.5 초 (추가 시간 없음)` and `128 MB`.
pub fn facts(title: Option<&str>, time: &str, memory: &str) -> Facts {
    let mut facts = Facts::new(title, milliseconds(time), megabytes(memory));
    let words = squeezed(&[time, memory].concat());
    let has = |phrases: [&str; 3]| phrases.iter().any(|phrase| words.contains(phrase));
    facts.settings.extra_time = has(NO_EXTRA_TIME).then_some(false);
    facts.settings.extra_memory = has(NO_EXTRA_MEMORY).then_some(false);
    facts
}

/// Whether a limit has words in brackets that `facts` does not know, as after a translation.
pub fn has_unknown_remark(limit: &str) -> bool {
    let known = [&NO_EXTRA_TIME[..], &NO_EXTRA_MEMORY, &["하단참고"]].concat();
    let is_known = |remark: &str| known.iter().any(|phrase| remark.starts_with(phrase));
    !squeezed(limit).split('(').skip(1).all(is_known)
}

fn squeezed(text: &str) -> String {
    text.nfc().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect()
}

/// From a link, whole or from the site's root. Another site's numbers mean nothing here.
pub fn address(link: &str) -> Address {
    let parts: Vec<&str> = link.split(['?', '#']).next().unwrap_or_default().split('/').collect();
    let (["", path @ ..] | [_, "", "acmicpc.net" | "www.acmicpc.net", path @ ..]) = &parts[..]
    else {
        return Address::Unknown;
    };
    let address = match path {
        ["problem" | "submit", number, ..] => number.parse().map(Address::Problem),
        ["contest", "problem" | "submit", number, ..] => number.parse().map(Address::Contest),
        _ => return Address::Unknown,
    };
    address.unwrap_or_default()
}

pub fn set_kind(facts: &mut Facts, is_marked: impl Fn(&Kind) -> bool) {
    facts.unsupported = UNSUPPORTED.iter().find(|kind| is_marked(kind)).map(|kind| kind.name);
    facts.settings.special_judge = is_marked(&SPECIAL_JUDGE).then_some(true);
}

pub fn set_kind_by_tags(facts: &mut Facts, json: &serde_json::Value) {
    let tags = ["tags", "labels"].iter().filter_map(|&key| json[key].as_array()).flatten();
    let tags: Vec<String> = tags.filter_map(|tag| Some(tag.as_str()?.nfc().collect())).collect();
    set_kind(facts, |kind| tags.iter().any(|tag| tag == kind.name || tag == kind.label));
}

pub fn milliseconds(text: &str) -> Option<f64> {
    amount(text, &[("초", 1e3), ("s", 1e3), ("ms", 1.0)])
}

pub fn megabytes(text: &str) -> Option<f64> {
    amount(text, &[("MB", 1.0), ("GB", 1024.0)])
}

/// The number at the start of `text`, times the scale of the unit after it.
fn amount(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text: String = text.trim().nfc().collect();
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    let (_, scale) = units.iter().find(|(unit, _)| rest.trim_start().starts_with(unit))?;
    Some(digits.parse::<f64>().ok()? * scale)
}

#[cfg(test)]
mod tests {
    use super::Address::{self, *};
    use rstest::rstest;

    #[rstest]
    #[case("https://www.acmicpc.net/problem/1000", Problem(1000))]
    #[case("https://acmicpc.net/problem/1000?lang=en#hint", Problem(1000))]
    #[case("/submit/1000", Problem(1000))]
    #[case("https://acmicpc.net/contest/problem/9001/1", Contest(9001))]
    #[case("/problem/status/1000", Unknown)]
    #[case("https://example.org/problem/1000", Unknown)]
    fn only_bojs_own_links_name_a_problem(#[case] link: &str, #[case] expected: Address) {
        assert_eq!(super::address(link), expected);
    }
}
