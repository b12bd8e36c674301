//! The two headers that C++ programs share: where they come from, and their precompiled forms.

use super::{build, CacheEntry, Compiler};
use crate::{digest, Runner};
use anyhow::{anyhow, Result};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

pub(super) const TESTLIB: &str = "testlib.h";
pub(super) const ALL_OF_STD: &str = "bits/stdc++.h";

impl Compiler {
    /// A folder in which GCC finds the header precompiled for these flags. Parsing it is most of the
    /// work. `testlib.h` moves there from `files`, since a copy beside the source would be found first.
    pub(super) fn precompiled(
        &self,
        runner: &mut Runner,
        command: &[OsString],
        version: &str,
        header: &str,
        files: &mut BTreeMap<String, Vec<u8>>,
    ) -> Option<PathBuf> {
        let text = match header {
            TESTLIB => files.get(TESTLIB)?.clone(),
            _ => format!("#include_next <{header}>\n").into(),
        };
        let is_option = |word: &&OsString| {
            word.to_str().is_some_and(|word| {
                ["-std", "-O", "-D", "-m"].iter().any(|start| word.starts_with(start))
            })
        };
        let compiler =
            command.iter().take_while(|word| !word.to_string_lossy().starts_with("-std="));
        let mut command: Vec<OsString> =
            compiler.chain(command.iter().filter(is_option)).cloned().collect();
        command.extend(["-x", "c++-header", header].map(OsString::from));
        let key = format!("{command:?} {version} {}", digest(&text));
        let entry = CacheEntry::new(&self.cache, &key);
        let header_files = [(header.into(), text)].into();
        let make = || {
            entry.is_intact() || matches!(build(runner, command, &header_files, &entry), Ok(None))
        };
        if !self.headers.get(entry.folder.clone(), make) {
            return None;
        }
        files.remove(header);
        Some(entry.folder)
    }

    pub(super) fn testlib_for(&self, source: &Path) -> Result<Vec<u8>> {
        fs::read(source.with_file_name(TESTLIB)).or_else(|_| fs::read(&self.testlib)).map_err(
            |_| {
                let source = source.display();
                let place = self.testlib.display();
                anyhow!(
                    "{source} includes testlib.h, which is missing: copy it to {place} \
                 (a copy of testcase.ac has it in third_party/testlib)"
                )
            },
        )
    }
}

/// If it is one that is worth precompiling. GCC can use that only before any other.
pub(super) fn first_include(command: &[OsString], code: &str) -> Option<&'static str> {
    let first = match command.iter().skip_while(|word| *word != "-include").nth(1) {
        Some(forced) => forced.to_str()?,
        None => code.lines().find(is_include)?,
    };
    [TESTLIB, ALL_OF_STD].into_iter().find(|header| first.contains(header))
}

fn is_include(line: &&str) -> bool {
    line.trim_start().starts_with('#') && line.contains("include")
}

pub(super) fn includes_testlib(code: &str) -> bool {
    code.lines().filter(is_include).any(|line| line.contains(TESTLIB))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rstest::rstest]
    #[case("g++", "#include <bits/stdc++.h>", Some(ALL_OF_STD))]
    #[case("g++", "#include <map>\n#include <bits/stdc++.h>", None)]
    #[case("g++ -include testlib.h -include own.h", "#include <map>", Some(TESTLIB))]
    #[case("g++ -include own.h", "#include <bits/stdc++.h>", None)]
    fn only_the_first_header_is_precompiled(
        #[case] command: &str,
        #[case] code: &str,
        #[case] header: Option<&str>,
    ) {
        let command = Vec::from_iter(command.split(' ').map(OsString::from));
        assert_eq!(first_include(&command, code), header);
    }
}
