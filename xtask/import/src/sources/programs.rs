//! A contest package's program as one of a kit: a file, or a folder of files.

use super::plan::{NewFile, Plan};
use std::collections::BTreeMap;

/// By path within the program.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn add_folder(plan: &mut Plan, folder: &str, files: Files) {
    let file = |(path, content)| NewFile { name: format!("{folder}/{path}"), content };
    plan.kit.extend(files.into_iter().map(file));
}

/// Contests let a Java program start in any class, and BOJ only in `Main`, so one may be added.
pub fn add_java_main(files: &mut Files) {
    let starts = |(_, content): &(&String, &Vec<u8>)| {
        let code = String::from_utf8_lossy(content);
        let words: Vec<&str> = code.split(|c: char| c.is_whitespace() || c == '{').collect();
        code.contains("void main") && !words.windows(2).any(|pair| pair == ["class", "Main"])
    };
    let class = files.iter().filter(starts).find_map(|(path, _)| path.strip_suffix(".java"));
    if let Some(class) = class.filter(|_| !files.contains_key("Main.java")) {
        let call = format!(
            "public static void main(String[] words) throws Throwable {{ {class}.main(words); }}"
        );
        files.insert("Main.java".into(), format!("public class Main {{\n    {call}\n}}\n").into());
    }
}
