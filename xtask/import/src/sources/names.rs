//! Tells from a path whether a file is an input or an answer, and of which case.
//!
//! One rule: a word in the path names the side, and what is left of the path names the case.

use unicode_normalization::UnicodeNormalization;

/// Of two answers to a case, the earlier kind is the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Input,
    /// It is an input only if an answer goes with it, as Polygon's `01` with `01.a`.
    Unmarked,
    Expected,
    /// Beside an `Expected`, this is some program's attempt.
    Output,
}

impl Side {
    pub fn is_answer(self) -> bool {
        self >= Side::Expected
    }

    fn of(word: &str) -> Option<Side> {
        match word.to_lowercase().as_str() {
            "in" | "input" | "inputs" | "입력" => Some(Side::Input),
            "ans" | "answer" | "answers" | "expected" | "정답" => Some(Side::Expected),
            "out" | "output" | "outputs" | "출력" => Some(Side::Output),
            _ => None,
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct CaseFile {
    pub side: Side,
    /// The folders and the name, without the words that tell the two sides apart.
    pub key: Vec<String>,
}

pub fn classify(path: &str) -> Option<CaseFile> {
    let path: String = path.nfc().collect();
    let mut key: Vec<String> = path.split('/').map(String::from).collect();
    let file = key.pop()?;
    let by_folder =
        key.pop_if(|folder| Side::of(folder).is_some()).and_then(|folder| Side::of(&folder));
    let stem = match file.rsplit_once('.') {
        Some((stem, extension)) if extension.eq_ignore_ascii_case("txt") => stem,
        _ => &file,
    };
    let (side, name) = by_extension(stem).or_else(|| is_bare(stem).then(|| by_words(stem)))?;
    // testcase.ac keeps inputs without answers as `testcase_1.txt`.
    let by_prefix = name.starts_with("testcase").then_some(Side::Input);
    let side = if side == Side::Unmarked { by_folder.or(by_prefix).unwrap_or(side) } else { side };
    key.extend(Some(name).filter(|name| !name.is_empty()));
    Some(CaseFile { side, key })
}

/// With a side as its extension, the rest of a name is the user's own: `fade-out.in`.
fn by_extension(file: &str) -> Option<(Side, String)> {
    let (stem, extension) = file.rsplit_once('.')?;
    let side =
        Side::of(extension).or(extension.eq_ignore_ascii_case("a").then_some(Side::Expected))?;
    match by_extension(stem) {
        // `1.expected.out`
        Some((inner, name))
            if side.is_answer() && inner.is_answer() && inner != side && !stem.ends_with(".a") =>
        {
            Some((Side::Expected, name))
        }
        _ => Some((side, stem.into())),
    }
}

/// Whether it has no extension, or a number as one: `a.in.1b`, but not `a.in.zip`.
fn is_bare(file: &str) -> bool {
    file.rsplit_once('.')
        .is_none_or(|(_, last)| last.starts_with(|c: char| c.is_ascii_digit()) && last != "7z")
}

fn by_words(stem: &str) -> (Side, String) {
    let is_separator = |symbol| " _-.".contains(symbol);
    let stem = ["입력", "출력", "정답"]
        .iter()
        .fold(stem.replace("예제", "sample"), |s, w| s.replace(w, &format!(" {w} ")));
    let words = words(stem.trim());
    let mut side = Side::Unmarked;
    for (nth, word) in words.iter().enumerate() {
        side = match (side, Side::of(word)) {
            // In the middle of `notes_in_english`, it is only a word.
            (_, Some(Side::Input)) if word.len() == 2 && nth > 0 && words[nth - 1] != "." => side,
            (Side::Expected, Some(Side::Output)) | (_, None) => side,
            (_, Some(next)) => next,
        };
    }
    let parts = words.split(|word| Side::of(word).is_some()).map(|part| part.concat());
    let parts: Vec<String> = parts.map(|part| part.trim_matches(is_separator).into()).collect();
    let parts: Vec<&str> =
        parts.iter().map(String::as_str).filter(|part| !part.is_empty()).collect();
    (side, parts.join(if stem.contains('.') { "." } else { "-" }))
}

/// Runs of letters, which also end before the capital in `sampleInput`, and what stands between them.
fn words(text: &str) -> Vec<String> {
    let symbols: Vec<char> = text.chars().collect();
    let belong = |a: &char, b: &char| {
        a.is_alphabetic() == b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    symbols.chunk_by(belong).map(String::from_iter).collect()
}

/// A name for each key. The folders that all share are dropped, unless they say what kind of case.
pub fn case_names(keys: &[&Vec<String>]) -> Vec<String> {
    let is_shared = |&depth: &usize| {
        let is_droppable =
            |key: &&Vec<String>| key.len() > depth + 1 && key[depth] == keys[0][depth];
        !keys.is_empty()
            && keys.iter().all(is_droppable)
            && !["sample", "secret"].contains(&&*keys[0][depth])
    };
    let shared = (0..).take_while(is_shared).count();
    keys.iter().map(|key| key[shared..].join("-")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case("t/a.b.in", "t/a.b.ans", "t/a.b")]
    #[case("A.IN", "A.OUT", "A")]
    #[case("x.dummy.in.1b", "x.dummy.out.1b", "x.dummy.1b")]
    #[case("testcase_1.in.txt", "testcase_1.out.txt", "testcase_1")]
    #[case("input12.txt", "output12.txt", "12")]
    #[case("input.3", "output.3", "3")]
    #[case("2/input.txt", "2/output.txt", "2")]
    #[case("in/01.txt", "out/01.txt", "01")]
    #[case("input/input00.txt", "output/output00.txt", "00")]
    #[case("예제 입력 1.txt", "예제 출력 1.txt", "sample-1")]
    #[case("sample_input.txt", "sample_output.txt", "sample")]
    #[case("sampleInput2.txt", "sampleOutput2.txt", "sample-2")]
    #[case("1_input.txt", "1_expected_output.txt", "1")]
    #[case("1_in.txt", "1_out.txt", "1")]
    #[case("입력1.txt", "출력1.txt", "1")]
    #[case("예제입력1.txt", "예제출력1.txt", "sample-1")]
    #[case("IN/1.TXT", "OUT/1.TXT", "1")]
    #[case("tests/01", "tests/01.a", "tests/01")]
    #[case("fade-out.in", "fade-out.expected.out", "fade-out")]
    fn both_sides_share_a_key(#[case] input: &str, #[case] answer: &str, #[case] key: &str) {
        let [input, answer] = [input, answer].map(|path| classify(path).unwrap());
        assert_eq!((input.side.is_answer(), answer.side.is_answer()), (false, true));
        assert_eq!([input.key.join("/"), answer.key.join("/")], [key, key]);
    }

    #[rstest]
    fn other_files_are_no_cases(
        #[values(
            "info.txt",
            "input.py",
            "a.in.zip",
            "main.ini",
            "in/a.cpp",
            "README",
            "notes_in_english.txt"
        )]
        path: &str,
    ) {
        assert!(classify(path).is_none_or(|file| file.side == Side::Unmarked));
    }
}
