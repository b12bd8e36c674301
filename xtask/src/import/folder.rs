//! Sorts the files of a source into cases, kit, facts and the rest.

use super::pairs::{self, CaseFile};
use super::tree::Tree;
use super::{documents, Facts, Import, NewCase};
use crate::files::{self, into_text};
use crate::kit::{self, Role};
use anyhow::{ensure, Context, Result};
use std::collections::BTreeMap;
use std::path::Path;

const KATTIS_METADATA: &str = "problem.yaml";

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub fn read(mut tree: Tree) -> Result<Import> {
    let mut import =
        Import { passed_over: std::mem::take(&mut tree.passed_over), ..Import::default() };
    let paths = tree.paths();
    // A kit is where its metadata is, or failing that its reference.
    let holding =
        |is_it: fn(&str) -> bool| paths.iter().map(|p| split(p)).find(|(_, name)| is_it(name));
    let kit_folder = holding(|name| name == kit::METADATA)
        .or(holding(|name| Role::of(name) == Some(Role::Correct)));
    let kit_folder = kit_folder.map(|(folder, _)| folder);

    let mut descriptions = Vec::new();
    let mut sides: BTreeMap<Vec<String>, [Vec<&str>; 2]> = BTreeMap::new();
    for path in &paths {
        let (folder, name) = split(path);
        if name == kit::METADATA || name == KATTIS_METADATA {
            let bytes = tree.read(path)?;
            let yaml = kit::parse_yaml(&judge::decode(&bytes).context(path.clone())?)
                .context(path.clone())?;
            descriptions.push(path);
            import.facts = match name {
                KATTIS_METADATA => Facts::from_kattis(&yaml),
                _ => Facts::from_testcase_ac(&yaml),
            };
            import.kit.extend((name == kit::METADATA).then(|| (name.into(), bytes)));
        } else if kit_folder == Some(folder)
            && (Role::of(name).is_some() || is_singlegen_answer(name))
        {
            import.kit.push((name.into(), tree.read(path)?));
        } else if folder.split('/').any(|part| part.starts_with("invalid_")) {
            import.pass_over(path, "an example of invalid data");
        } else if let Some(CaseFile { is_input, key }) = pairs::classify(path) {
            sides.entry(key).or_default()[usize::from(!is_input)].push(path);
        } else if paths.len() == 1 || documents::may_be_one(name) {
            let document =
                into_text(tree.read(path)?).and_then(|text| documents::read(path, &text));
            match document {
                Ok((facts, cases)) => {
                    descriptions.push(path);
                    import.facts = facts;
                    import.cases.extend(cases);
                }
                Err(error) => import.pass_over(path, format!("{error:#}")),
            }
        } else {
            import.pass_over(path, "not named like an input or an answer");
        }
        if let [first, second] = descriptions[..] {
            anyhow::bail!(
                "both {first} and {second} describe a problem: name one file or subfolder"
            );
        }
    }
    let is_interactor =
        |path: &String| path.ends_with(".interaction") || split(path).1.starts_with("interactor.");
    import.facts.is_interactive |= paths.iter().any(is_interactor);
    read_pairs(&mut tree, &sides, &mut import)?;
    if import.facts.has_no_input {
        let [name, origin] = ["no-input", kit::METADATA].map(String::from);
        import.cases.push(NewCase { name, origin, input: String::new(), answer: None });
    }
    if import.kit.iter().all(|(name, _)| name == kit::METADATA) && import.cases.is_empty() {
        import.kit.clear();
    }
    if let Some(folder) = tree.folder.as_deref().filter(|_| !import.kit.is_empty()) {
        take_from_repository(folder, &mut import)?;
    }
    Ok(import)
}

fn is_singlegen_answer(name: &str) -> bool {
    name.strip_suffix(".out").and_then(Role::of) == Some(Role::Singlegen)
}

fn read_pairs(
    tree: &mut Tree,
    sides: &BTreeMap<Vec<String>, [Vec<&str>; 2]>,
    import: &mut Import,
) -> Result<()> {
    let (mut paired, unpaired): (Vec<_>, Vec<_>) =
        sides.iter().partition(|(_, [inputs, _])| !inputs.is_empty());
    for answer in unpaired.iter().flat_map(|(_, [_, answers])| answers) {
        import.pass_over(answer, "an answer without an input");
    }
    // Of two equal cases the first is kept, and the sample's name is the better one.
    let is_sample = |path: &str| path.contains("sample");
    paired.sort_by(|(_, [a, _]), (_, [b, _])| {
        is_sample(b[0]).cmp(&is_sample(a[0])).then(natord::compare(a[0], b[0]))
    });
    let names = pairs::names(&paired.iter().map(|(key, _)| *key).collect::<Vec<_>>());
    for ((_, [inputs, answers]), name) in paired.into_iter().zip(names) {
        ensure!(
            inputs.len() == 1,
            "{} and {} are inputs of the same case: rename one",
            inputs[0],
            inputs[1]
        );
        // `.ans` sorts first, and beside it a `.out` is some program's attempt.
        for other in answers.iter().skip(1) {
            import.pass_over(other, format!("{} is taken as the answer", answers[0]));
        }
        let input = into_text(tree.read(inputs[0])?).context(inputs[0].to_owned());
        let answer = answers.first().map(|path| tree.read(path)).transpose()?;
        let answer =
            answer.map(|bytes| into_text(bytes).context(answers[0].to_owned())).transpose();
        match (input, answer) {
            (Ok(input), Ok(answer)) => {
                import.cases.push(NewCase { name, origin: inputs[0].into(), input, answer })
            }
            (Err(error), _) | (_, Err(error)) => {
                inputs
                    .iter()
                    .chain(answers.first())
                    .for_each(|path| import.pass_over(path, format!("{error:#}")));
            }
        }
    }
    Ok(())
}

/// A testcase.ac folder lies in a copy of the repository, whose root has the licence and testlib.
fn take_from_repository(folder: &Path, import: &mut Import) -> Result<()> {
    let is_root = |above: &&Path| {
        above.join("third_party/testlib").is_dir() || folder.starts_with(above.join("testcase"))
    };
    let root = folder.ancestors().find(is_root).unwrap_or(folder);
    let present = |folder: &Path, names: &[&str]| -> Result<Vec<(String, Vec<u8>)>> {
        let found = names.iter().filter(|name| folder.join(name).is_file());
        found.map(|&name| Ok((name.into(), files::read(&folder.join(name))?))).collect()
    };
    import.kit.extend(present(root, &["LICENSE"])?);
    let places = [root.join("third_party/testlib"), folder.into()];
    if let Some(place) = places.iter().find(|place| place.join("testlib.h").is_file()) {
        import.testlib = present(place, &["testlib.h", "LICENSE"])?;
    }
    let is_taken = |file: &str| root == folder && file == "LICENSE" || file == "testlib.h";
    import.passed_over.retain(|(file, _)| !is_taken(file));
    Ok(())
}
