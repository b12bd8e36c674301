//! Cases that are two files, an input and its answer, in folders of any depth.

use super::names::{self, CaseFile, Side};
use super::plan::{NewCase, Plan};
use super::tree::{folder_of, Tree};
use anyhow::{bail, Context, Result};
use std::collections::{BTreeMap, HashMap, HashSet};
use xtask::base::files::natural_order;

/// The files whose names point to one case.
#[derive(Default)]
struct Group {
    key: Vec<String>,
    inputs: Vec<String>,
    /// Those that claim most strongly to be the answer.
    answers: Vec<String>,
    /// Some program's attempts.
    outputs: Vec<String>,
}

pub fn take(tree: &mut Tree, plan: &mut Plan) -> Result<()> {
    for path in tree.paths().iter().filter(|path| is_invalid_example(path)) {
        tree.forget(path);
        plan.pass_over(path, "an example of invalid data");
    }
    let (mut cases, strays): (Vec<Group>, Vec<Group>) =
        group(&tree.paths(), &tree.inputs).into_iter().partition(|group| !group.inputs.is_empty());
    for answer in strays.iter().flat_map(|group| group.answers.iter().chain(&group.outputs)) {
        tree.forget(answer);
        plan.pass_over(answer, "an answer without an input");
    }
    // Of two equal cases the first is kept, and the sample's name is the better one.
    cases.sort_by(|a, b| {
        let a = &a.inputs[0];
        let b = &b.inputs[0];
        b.contains("sample").cmp(&a.contains("sample")).then(natural_order(a, b))
    });
    let names = names::case_names(&cases.iter().map(|group| &group.key).collect::<Vec<_>>());
    cases.iter().zip(names).try_for_each(|(group, name)| take_case(tree, group, name, plan))
}

fn is_invalid_example(path: &str) -> bool {
    folder_of(path).split('/').any(|part| part.starts_with("invalid_"))
}

fn group(paths: &[String], inputs: &HashSet<String>) -> Vec<Group> {
    let mut files: Vec<(CaseFile, &String)> =
        paths.iter().filter_map(|path| Some((names::classify(path)?, path))).collect();
    files.sort_by_key(|(file, _)| file.side);
    let mut groups: BTreeMap<Vec<String>, Group> = BTreeMap::new();
    let mut spellings = HashMap::new();
    let mut unmarked = HashMap::new();
    for (CaseFile { side, mut key }, path) in files {
        // `Sample.in` goes with `sample.out`, unless there is a `sample.in` too.
        let spelling = spellings.entry(key.join("/").to_lowercase()).or_insert(key.clone());
        if side.is_answer() && !groups.contains_key(&key) && !unmarked.contains_key(&key) {
            key = spelling.clone();
        }
        if side == Side::Unmarked && !inputs.contains(path) {
            unmarked.insert(key, path.clone());
            continue;
        }
        let group = groups.entry(key.clone()).or_insert(Group { key, ..Group::default() });
        match side {
            Side::Expected => group.answers.push(path.clone()),
            Side::Output => group.outputs.push(path.clone()),
            _ => group.inputs.push(path.clone()),
        }
    }
    for group in groups.values_mut() {
        if group.inputs.is_empty() {
            group.inputs.extend(unmarked.remove(&group.key));
        }
        if group.answers.is_empty() {
            group.answers.append(&mut group.outputs);
        }
    }
    groups.into_values().collect()
}

fn take_case(tree: &mut Tree, group: &Group, name: String, plan: &mut Plan) -> Result<()> {
    let Group { inputs, answers, outputs, .. } = group;
    if let [first, second, ..] = &inputs[..] {
        bail!("{first} and {second} are inputs of the same case: rename one");
    }
    for other in answers.iter().skip(1) {
        if tree.read(other)? != tree.read(&answers[0])? {
            bail!("{} and {other} are different answers to one case: remove one", answers[0]);
        }
    }
    for other in answers.iter().skip(1).chain(outputs) {
        tree.forget(other);
        plan.pass_over(other, format!("{} is taken as the answer", answers[0]));
    }
    let origin = inputs[0].clone();
    let input = text_of(&origin, &tree.take(&origin)?);
    let answer = match answers.first() {
        Some(path) => text_of(path, &tree.take(path)?).map(Some),
        None => Ok(None),
    };
    match (input, answer) {
        (Ok(input), Ok(answer)) => plan.cases.push(NewCase { name, origin, input, answer }),
        (Err(error), _) | (_, Err(error)) => {
            for path in inputs.iter().chain(answers.first()) {
                plan.pass_over(path, format!("{error:#}"));
            }
        }
    }
    Ok(())
}

fn text_of(path: &str, bytes: &[u8]) -> Result<String> {
    Ok(judge::decode(bytes).context(path.to_owned())?.into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `{}` stands for the case's own name.
    const LAYOUTS: [[&str; 2]; 7] = [
        ["{}.in", "{}.out"],
        ["data/{}.IN", "data/{}.ans"],
        ["x.in.{}", "x.out.{}"],
        ["input{}.txt", "output{}.txt"],
        ["{}/input.txt", "{}/output.txt"],
        ["in/{}.txt", "out/{}.txt"],
        ["예제 입력 {}.txt", "예제 출력 {}.txt"],
    ];

    #[test]
    fn each_input_meets_its_own_answer_in_any_order() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let layout = rng.choice(LAYOUTS).unwrap();
            let names = ["1", "01", "2", "10", "11", "1b", "2b", "100"];
            let count = rng.usize(1..=names.len());
            let pair = |name| layout.map(|pattern| pattern.replace("{}", name));
            let mut expected: Vec<[String; 2]> =
                rng.choose_multiple(names, count).into_iter().map(pair).collect();
            let mut paths =
                [expected.concat(), vec!["README.md".into(), "main.cpp".into()]].concat();
            rng.shuffle(&mut paths);
            let joined = |group: Group| [group.inputs.join(" "), group.answers.join(" ")];
            let mut found: Vec<[String; 2]> =
                group(&paths, &HashSet::new()).into_iter().map(joined).collect();
            expected.sort();
            found.sort();
            assert_eq!(found, expected);
        }
    }
}
