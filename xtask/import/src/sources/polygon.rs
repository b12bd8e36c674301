//! A package from Codeforces Polygon. Its cases are ordinary pairs, such as `tests/01` and `tests/01.a`.

use super::plan::{Facts, NewFile, Plan};
use super::tree::{file_of, Tree};
use anyhow::{Context, Result};
use roxmltree::{Document, Node};
use xtask::base::files;

const DESCRIPTION: &str = "problem.xml";

pub fn take(tree: &mut Tree, plan: &mut Plan) -> Result<()> {
    let paths = tree.paths();
    let Some(path) = paths.iter().find(|path| file_of(path) == DESCRIPTION) else { return Ok(()) };
    let root = &path[..path.len() - DESCRIPTION.len()];
    let text = files::into_text(tree.take(path)?).context(path.clone())?;
    let document = Document::parse(&text).context(path.clone())?;
    let all = |tag: &'static str| document.descendants().filter(move |node| node.has_tag_name(tag));
    let number = |tag| all(tag).next()?.text()?.trim().parse::<f64>().ok();

    let title = all("name").find_map(|name| name.attribute("value"));
    let mut facts = Facts::new(
        title,
        number("time-limit"),
        number("memory-limit").map(|bytes| bytes / f64::from(1 << 20)),
    );
    facts.unsupported = all("interactor").next().map(|_| "interactive");
    plan.describe(path, facts)?;

    let programs = ["checker", "validator", "interactor"]
        .into_iter()
        .filter_map(|role| Some((all(role).next()?, Some(role.to_owned()))));
    for (node, name) in programs.chain(all("solution").map(|node| (node, name_of_solution(node)))) {
        let Some(source) = source_of(node) else { continue };
        let (file, extension) =
            (format!("{root}{source}"), source.rsplit('.').next().unwrap_or_default());
        match name {
            _ if !tree.has(&file) => plan.notes.push(format!(
                "{DESCRIPTION} names {source}, which the package lacks: verdicts do without it"
            )),
            Some(name) => plan
                .kit
                .push(NewFile { name: format!("{name}.{extension}"), content: tree.take(&file)? }),
            None => {
                tree.forget(&file);
                plan.pass_over(&file, "its tag names no one verdict; no verdict depends on it");
            }
        }
    }
    if let Some(header) = paths.iter().find(|path| file_of(path) == "testlib.h") {
        plan.testlib.push(NewFile { name: "testlib.h".into(), content: tree.take(header)? });
    }
    let present = paths
        .iter()
        .filter_map(|path| path.strip_prefix(root)?.strip_prefix("tests/"))
        .filter(|name| !name.contains('.'));
    let missing =
        number("test-count").map_or(0, |count| (count as usize).saturating_sub(present.count()));
    plan.notes.extend((missing > 0).then(|| {
        format!("{missing} of its tests are left out, since only its scripts make them: import the full package to be judged on those")
    }));
    Ok(())
}

fn source_of<'a>(program: Node<'a, '_>) -> Option<&'a str> {
    program.children().find(|child| child.has_tag_name("source"))?.attribute("path")
}

/// The main solution sorts first, and so gives the answers.
fn name_of_solution(solution: Node) -> Option<String> {
    let stem = files::safe_name(file_of(source_of(solution)?).rsplit_once('.')?.0);
    match solution.attribute("tag")? {
        "main" => Some("correct".into()),
        "accepted" => Some(format!("correct_{stem}")),
        tag if tag.contains("-or-accepted") || tag == "do-not-run" => None,
        _ => Some(format!("rejected_{stem}")),
    }
}
