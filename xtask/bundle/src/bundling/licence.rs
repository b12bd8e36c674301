//! The comment that credits a library and carries its licence.

use anyhow::Result;
use toml::Value;
use xtask::base::files::{list, read_text};
use xtask::workspace::packages::{lookup, Package};

/// These ask for no copy of their text.
const PUBLIC_DOMAIN: [&str; 4] = ["CC0-1.0", "Unlicense", "0BSD", "MIT-0"];
const FILE_STARTS: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

/// Empty for a package that states no licence.
pub fn notice(package: &Package) -> Result<String> {
    let field = |key| package.text(&["package", key]);
    let files = licence_files(package)?;
    if field("license").is_none() && files.is_empty() {
        return Ok(String::new());
    }
    let mut text = format!("{} {}\n", package.name(), field("version").unwrap_or_default());
    let authors = lookup(&package.manifest, &["package", "authors"]).and_then(Value::as_array);
    let authors = authors.into_iter().flatten().filter_map(Value::as_str);
    text.extend(authors.map(|author| format!("By {author}\n")));
    text.extend(field("repository").map(|address| format!("From {address}\n")));
    text.extend(field("license").map(|licence| format!("Licence: {licence}\n")));
    text += "Changed: joined into one file, without its unused items.\n";
    for file in files {
        text += &format!("\n{}\n", read_text(&package.folder.join(file))?.trim_end());
    }
    let comment = |line: &str| format!("// {}", judge::visible(&line.replace('\t', " ")));
    Ok(text.lines().map(|line| comment(line).trim_end().to_owned() + "\n").collect())
}

/// Where there is a choice of licences, those of the one that asks for the least text.
fn licence_files(package: &Package) -> Result<Vec<String>> {
    let expression = package.text(&["package", "license"]).unwrap_or_default().replace('/', " OR ");
    let offers = |licence: &str| {
        !expression.contains(" AND ") && expression.split(" OR ").any(|one| one.trim() == licence)
    };
    let mut files = list(&package.folder)?;
    files.retain(|file| {
        FILE_STARTS.iter().any(|start| file.to_uppercase().starts_with(start))
            && package.folder.join(file).is_file()
    });
    let named = package.text(&["package", "license-file"]).map(String::from);
    files.extend(named.filter(|file| !files.contains(file)));
    let is_mit = |file: &String| file.to_uppercase().contains("MIT");
    if PUBLIC_DOMAIN.into_iter().any(offers) {
        files.clear();
    } else if offers("MIT") && files.iter().any(is_mit) {
        files.retain(is_mit);
    }
    Ok(files)
}
