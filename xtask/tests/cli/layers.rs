//! The map at the top of `src/lib.rs` is true.

use crate::scratch::repository;
use walkdir::WalkDir;

#[test]
fn each_folder_is_on_the_map_and_imports_only_from_below() {
    let source = repository().join("xtask/src");
    let main = std::fs::read_to_string(source.join("lib.rs")).unwrap();
    let first_words = main.lines().filter_map(|line| line.strip_prefix("//! ")?.split(' ').next());
    let map: Vec<&str> = first_words.filter_map(|word| word.strip_suffix('/')).collect();
    for file in WalkDir::new(&source).into_iter().flatten().filter(|e| e.path().is_file()) {
        let path = file.path().strip_prefix(&source).unwrap();
        if path == "main.rs" || path == "lib.rs" {
            continue;
        }
        let level = map.iter().position(|folder| path.starts_with(folder));
        let text = std::fs::read_to_string(file.path()).unwrap();
        assert!(!text.contains("\nuse crate::{"), "{path:?}: name one folder in each `use`");
        for above in &map[..level.unwrap_or_else(|| panic!("{path:?} is not on the map"))] {
            assert!(!text.contains(&format!("crate::{above}")), "{path:?} imports from {above}");
        }
    }
}
