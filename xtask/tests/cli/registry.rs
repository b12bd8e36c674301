//! `bundle` with crates from a registry, for which a folder stands in.

use crate::scratch::{Scratch, LIMITS};
use rstest::rstest;

const FOLDER_AS_REGISTRY: &str =
    "source.crates-io.replace-with = \"folder\"\nsource.folder.directory = \"../registry\"";

fn publish(scratch: &Scratch, name: &str, version: &str, rest: &str, code: &str) {
    let folder = format!("../registry/{name}-{version}");
    let head = format!("[package]\nname = \"{name}\"\nversion = \"{version}\"\nedition = \"2018\"");
    scratch.write(".cargo/config.toml", FOLDER_AS_REGISTRY);
    scratch.write(format!("{folder}/Cargo.toml"), format!("{head}\n{rest}"));
    scratch.write(format!("{folder}/.cargo-checksum.json"), r#"{"files": {}}"#);
    scratch.write(format!("{folder}/src/lib.rs"), code);
}

fn solve(scratch: &Scratch, dependencies: &str, value: &str) {
    let main = format!("fn main() {{ println!(\"{{}}\", {value}) }}");
    scratch.problem(1, &main, &format!("{LIMITS}\n[dependencies]\n{dependencies}"));
    scratch.case(1, "one", "", "3");
}

const SETS: &str = "#![no_std]
#[macro_use]
extern crate alloc;
pub mod used {
    pub fn size() -> usize { alloc::vec::Vec::len(&vec![0; tiny::THREE]) }
    #[allow(dead_code)]
    pub fn spare() {}
}
pub mod modular {
    pub struct SpareNumber(u8);
    macro_rules! spare_default { ($kind:ty) => { impl Default for $kind { fn default() -> Self { Self(0) } } } }
    spare_default!(SpareNumber);
    impl core::ops::Neg for &SpareNumber { type Output = u8; fn neg(self) -> u8 { SpareNumber::default().0 } }
}";

#[test]
fn a_plain_crate_comes_pruned_and_with_its_licence() {
    let scratch = Scratch::new();
    let rest =
        "license = \"MIT OR Apache-2.0\"\n[lib]\nname = \"sets\"\n[dependencies]\ntiny = \"1\"";
    publish(&scratch, "sets-rs", "0.2.0", rest, SETS);
    publish(&scratch, "tiny", "1.0.0", "license = \"CC0-1.0\"", "pub const THREE: usize = 3;");
    publish(&scratch, "spare", "1.0.0", "license = \"MIT\"", "");
    scratch.write("../registry/sets-rs-0.2.0/LICENSE-MIT", "Copyright Kim\n\n/ Keep this.\n");
    scratch.write("../registry/sets-rs-0.2.0/LICENSE-APACHE", "A spare licence");
    scratch.write("../registry/tiny-1.0.0/LICENSE", "A spare waiver");
    solve(&scratch, "spare = \"1\"\nsets-rs = \"0.2\"", "sets::used::size()");
    let outcome = scratch.run("bundle 1", 0);
    outcome.says("// sets-rs 0.2.0\n// Licence: MIT OR Apache-2.0\n");
    outcome.says("// Copyright Kim\n//\n// / Keep this.\n").says("// Licence: CC0-1.0\n");
    assert!(!outcome.stdout.to_lowercase().contains("spare"), "{}", outcome.stdout);

    solve(&scratch, "mine = { package = \"sets-rs\", version = \"0.2\" }", "mine::used::size()");
    scratch.run("bundle 1", 0);
}

#[rstest]
#[case("build = \"src/lib.rs\"", "fn main() {}", "`deep`, which `top` needs, has a build script")]
#[case("[lib]\nproc-macro = true", "", "`deep`, which `top` needs, is a proc-macro crate")]
#[case("[dependencies]\ntop = \"2\"", "", "`top` is there in two versions")]
#[case("", "pub const A: &str = env!(\"CARGO_CRATE_NAME\");", "`deep`, of edition 2018, does not")]
fn the_rest_is_refused_by_name(#[case] rest: &str, #[case] code: &str, #[case] message: &str) {
    let scratch = Scratch::new();
    publish(&scratch, "deep", "1.0.0", rest, code);
    publish(&scratch, "top", "2.0.0", "", "");
    let top = "pub use deep::*; pub const THREE: u8 = 3;";
    publish(&scratch, "top", "1.0.0", "[dependencies]\ndeep = \"1\"", top);
    solve(&scratch, "top = \"1\"", "top::THREE");
    assert_eq!(scratch.run("bundle 1", 2).says(message).stdout, "");
}
