//! Tells from a path whether a file is an input or an answer, and of which case.

use unicode_normalization::UnicodeNormalization;

const INPUTS: [&str; 3] = ["in", "input", "inputs"];
const ANSWERS: [&str; 6] = ["out", "output", "outputs", "ans", "answer", "answers"];

#[derive(Debug, PartialEq)]
pub struct CaseFile {
    pub is_input: bool,
    /// The folders and the name, without the words that tell the two sides apart.
    pub key: Vec<String>,
}

pub fn classify(path: &str) -> Option<CaseFile> {
    let path: String = path.nfc().collect();
    let mut key: Vec<String> = path.split('/').map(String::from).collect();
    let file = key.pop()?;
    let by_folder = key.last().and_then(|folder| side(folder));
    if by_folder.is_some() {
        key.pop();
    }
    let (is_input, name) = by_name(&file).or_else(|| {
        let stem = file.strip_suffix(".txt").or((!file.contains('.')).then_some(&file))?;
        // testcase.ac keeps inputs without answers as `testcase_1.txt`.
        Some((by_folder.or(stem.starts_with("testcase").then_some(true))?, stem.into()))
    })?;
    key.extend(Some(name).filter(|name| !name.is_empty()));
    Some(CaseFile { is_input, key })
}

fn side(word: &str) -> Option<bool> {
    let word = word.to_ascii_lowercase();
    INPUTS.contains(&&*word).then_some(true).or(ANSWERS.contains(&&*word).then_some(false))
}

fn by_name(file: &str) -> Option<(bool, String)> {
    let mut parts: Vec<&str> = file.split('.').collect();
    if parts.len() > 1 && parts[parts.len() - 1].eq_ignore_ascii_case("txt") {
        parts.pop();
    }
    // `a.in`, and `a.in.1` or `a.in.1b` but not `a.in.zip`.
    let is_numbered = |part: &str| part.starts_with(|c: char| c.is_ascii_digit()) && part != "7z";
    let marker =
        parts.len() - 1 - usize::from(parts.len() > 2 && is_numbered(parts[parts.len() - 1]));
    if let Some(is_input) = side(parts[marker]).filter(|_| marker > 0) {
        parts.remove(marker);
        return Some((is_input, parts.join(".")));
    }

    let stem = match parts[..] {
        [stem] => stem.to_owned(),
        [word, number] if is_numbered(number) => format!("{word}{number}"),
        _ => return None,
    };
    for (prefix, is_input) in [("예제입력", true), ("예제출력", false)] {
        if let Some(number) = stem.replace([' ', '_'], "").strip_prefix(prefix) {
            return Some((is_input, format!("sample-{number}")));
        }
    }
    // `input`, `input1`, `in_2`
    let (word, rest) =
        stem.split_at(stem.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(stem.len()));
    Some((side(word)?, rest.trim_start_matches(['_', '-', ' ']).into()))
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
    fn both_sides_share_a_key(#[case] input: &str, #[case] answer: &str, #[case] key: &str) {
        let file =
            |is_input| Some(CaseFile { is_input, key: key.split('/').map(String::from).collect() });
        assert_eq!((classify(input), classify(answer)), (file(true), file(false)));
    }

    #[rstest]
    fn other_files_are_no_cases(
        #[values("info.txt", "input.py", "a.in.zip", "main.ini", "in/a.cpp", "README")] path: &str,
    ) {
        assert_eq!(classify(path), None);
    }
}
