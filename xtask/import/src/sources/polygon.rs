//! A package from Codeforces Polygon. Its cases are ordinary pairs, such as `tests/01` and `tests/01.a`.

use super::plan::{Facts, NewFile, Plan};
use super::programs::{add_folder, add_java_main, Files};
use super::tree::{file_of, folder_of, Tree};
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
    let problem = document.root();
    // The checker and the validator have test sets too, which are no cases.
    let sets: Vec<Node> = all(problem, "judging").flat_map(|node| all(node, "testset")).collect();
    tree.leave_out(&format!("{root}files/tests/"), "tests of the checker and the validator");
    sets.iter().for_each(|&set| mark_inputs(set, root, tree, plan));

    let main_set = sets.iter().find(|set| set.attribute("name") == Some("tests"));
    let limit = |tag| number(*main_set.unwrap_or(&problem), tag);
    let title = all(problem, "name").find_map(|name| name.attribute("value"));
    let megabytes = limit("memory-limit").map(|bytes| bytes / f64::from(1 << 20));
    let mut facts = Facts::new(title, limit("time-limit"), megabytes);
    facts.unsupported = all(problem, "interactor").next().map(|_| "interactive");
    plan.describe(path, facts)?;

    let mut headers = Files::new();
    let is_header = |path: &&String| path.ends_with(".h") || path.ends_with(".hpp");
    for path in tree.paths().iter().filter(is_header) {
        headers.entry(file_of(path).into()).or_insert(tree.read(path)?);
    }
    let testlib = headers.remove_entry("testlib.h");
    plan.testlib.extend(testlib.map(|(name, content)| NewFile { name, content }));
    take_programs(problem, root, &headers, tree, plan)?;
    let is_taken = |path: &&String| {
        let mut taken = plan.kit.iter().chain(&plan.testlib);
        is_header(path) && taken.any(|file| file_of(&file.name) == file_of(path))
    };
    paths.iter().filter(is_taken).for_each(|path| tree.forget(path));
    Ok(())
}

fn all<'a, 't>(top: Node<'a, 't>, tag: &'static str) -> impl Iterator<Item = Node<'a, 't>> {
    top.descendants().filter(move |node| node.has_tag_name(tag))
}

fn number(top: Node, tag: &'static str) -> Option<f64> {
    all(top, tag).next()?.text()?.trim().parse().ok()
}

/// A standard package holds the tests that were written by hand, and no answers.
fn mark_inputs(set: Node, root: &str, tree: &mut Tree, plan: &mut Plan) {
    let pattern = all(set, "input-path-pattern").find_map(|node| node.text());
    let name = pattern.map(folder_of).or(set.attribute("name")).unwrap_or("tests").trim();
    let folder = format!("{root}{name}");
    let is_test = |path: &String| folder_of(path) == folder && file_of(path).parse::<u32>().is_ok();
    let present: Vec<String> = tree.paths().into_iter().filter(is_test).collect();
    let missing = (number(set, "test-count").unwrap_or(0.0) as usize).saturating_sub(present.len());
    if missing > 0 {
        plan.notes.push(format!("{missing} of its tests are left out of {name}/, since only its scripts make them: import the full package to be judged on those"));
    }
    tree.inputs.extend(present);
}

fn take_programs(
    problem: Node,
    root: &str,
    headers: &Files,
    tree: &mut Tree,
    plan: &mut Plan,
) -> Result<()> {
    let streams = all(problem, "judging")
        .flat_map(|node| ["input-file", "output-file"].map(|key| node.attribute(key)));
    let used: Vec<&str> =
        streams.flatten().filter(|file| !["", "stdin", "stdout"].contains(file)).collect();
    if !used.is_empty() {
        plan.notes.push(format!(
            "the package's solutions use {}; yours must read stdin and write stdout",
            used.join(" and ")
        ));
    }
    let referees = ["checker", "validator", "interactor"]
        .into_iter()
        .filter_map(|role| Some((all(problem, role).next()?, Ok(role.to_owned()))));
    let solutions = all(problem, "solution").map(|node| {
        if used.is_empty() {
            (
                node,
                name_of_solution(node)
                    .ok_or("its tag names no one verdict; no verdict depends on it"),
            )
        } else {
            (node, Err("it uses files, and here it would print nothing"))
        }
    });
    for (node, name) in referees.chain(solutions) {
        let Some(source) = source_of(node) else { continue };
        let file = format!("{root}{source}");
        if !tree.has(&file) {
            plan.notes.push(format!(
                "{DESCRIPTION} names {source}, which the package lacks: verdicts do without it"
            ));
            continue;
        }
        match name {
            Ok(name) => add_program(&name, file_of(source), tree.take(&file)?, headers, plan),
            Err(reason) => {
                tree.forget(&file);
                plan.pass_over(&file, reason);
            }
        }
    }
    Ok(())
}

/// One that needs other files becomes a folder.
fn add_program(name: &str, file: &str, content: Vec<u8>, headers: &Files, plan: &mut Plan) {
    let code = String::from_utf8_lossy(&content);
    let includes = code.lines().filter(|line| line.contains("include"));
    let names: Vec<&str> = includes.flat_map(|line| line.split(['"', '<', '>'])).collect();
    let is_included = |header: &String| names.contains(&header.as_str());
    // All of them, since one may include another.
    let mut files = if headers.keys().any(is_included) { headers.clone() } else { Files::new() };
    files.insert(file.into(), content.clone());
    add_java_main(&mut files);
    if files.len() > 1 {
        return add_folder(plan, name, files);
    }
    let extension = file.rsplit('.').next().unwrap_or_default();
    plan.kit.push(NewFile { name: format!("{name}.{extension}"), content });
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
